"""Swiss tournaments, from sign-up to podium."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from host.host import Host


class Tournaments:
    def __init__(self, host: "Host") -> None:
        self._host = host
