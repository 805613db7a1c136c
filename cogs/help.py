"""`/help`, and the rules behind every Rules button."""

from discord import ButtonStyle, Interaction

from cogs.base import UNKNOWN_CONTROL, Cog, Press, command, control
from cogs.controls import Button, Control
from cogs.reply import Reply
from cogs.screen import card
from host import Refusal

_HELP = card(
    "## 🐪 Jaipur\n"
    "A trading duel: gather goods, sell them at the right moment, and win two seals.\n"
    "- `/jaipur tutorial` teaches it in three minutes.\n"
    "- `/jaipur practice` plays the computer, with hints.\n"
    "- `/jaipur challenge` plays a friend. Your hand comes by DM, or press **My hand** on the "
    "table. Tap to move, or type `/jaipur take`, `camels`, `exchange` or `sell`.",
    [
        Button("Tutorial", Control("jaipur.tutorial"), ButtonStyle.primary),
        Button("Jaipur rules", Control("rules", "jaipur")),
    ],
    "## 🛺 OK OK OK Jodhpur!\n"
    "A quick rickshaw race for one to four: guess the higher card and dodge through the traffic. "
    "`/jodhpur race` opens one.",
    [Button("Jodhpur rules", Control("rules", "jodhpur"))],
    "### And also\n"
    "- `/matches` shows whose move it is in each of yours.\n"
    "- `/leaderboard` and `/profile` show who is ahead.\n"
    "- `/replay` and `/jaipur review` look back at a match.\n"
    "- `/preferences` and `/privacy` are your settings and your data; `/server` is for admins.",
)


class HelpCog(Cog):
    @command(name="help", description="What this bot does, and how to start")
    async def help_(self, interaction: Interaction) -> None:
        await Reply.to(interaction).send(_HELP)

    @control("rules")
    async def rules(self, press: Press) -> None:
        if press.choice not in self.presenters:
            raise Refusal(UNKNOWN_CONTROL)
        await press.reply.send(self.presenters[press.choice].rules())
