"""One deal a day, the same for everyone."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from host.host import Host


class DailyDeals:
    def __init__(self, host: "Host") -> None:
        self._host = host
