"""`/help`, and the rules behind every Rules button."""

from cogs.app.base import UNKNOWN_CONTROL, Cog, Press, command, control
from cogs.core.reply import Reply
from cogs.core.screen import panel
from host import Refusal
from render.language import phrase, tr


class HelpCog(Cog):
    @command(name="help", description=phrase("What this bot does, and how to start"))
    async def help_(self, reply: Reply) -> None:
        games = (part for game in self.presenters.values() for part in game.introduction())
        shared = tr(
            "### And also\n"
            "- `/matches` shows whose move it is in each of yours, and who wants a game.\n"
            "- `/leaderboard` and `/profile` show who is ahead.\n"
            "- `/replay` looks back at a match.\n"
            "- `/tournament create` lets an organiser hold a tournament.\n"
            "- `/preferences` and `/privacy` are your settings and your data; "
            "`/server` is for admins."
        )
        await reply.send(panel(*games, shared))

    @control("rules")
    async def rules(self, press: Press) -> None:
        if press.choice not in self.presenters:
            raise Refusal(UNKNOWN_CONTROL)
        await press.reply.send(self.presenters[press.choice].rules())
