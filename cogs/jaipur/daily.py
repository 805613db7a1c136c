"""The daily deal."""

from cogs.core.base import Cog
from cogs.core.reply import Reply


class DailyCog(Cog):
    async def play(self, reply: Reply) -> None:
        raise NotImplementedError
