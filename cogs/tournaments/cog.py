"""`/tournament`, and the buttons on its messages."""

from cogs.core.base import Cog


class TournamentCog(Cog):
    pass
