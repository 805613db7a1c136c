"""A player's own things: `/matches`, `/preferences` and `/privacy`."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle, Interaction

from cogs.core.base import UNKNOWN_CONTROL, Cog, Press, command, control
from cogs.core.controls import Button, Control
from cogs.core.presenter import clock_note
from cogs.core.reply import Reply
from cogs.core.screen import Document, Screen, panel
from host import Preferences, Refusal, Summary
from render.text import escaped, lines, listed

_ROOM_FOR_TEXT = 3800  # of the 4000 characters that a message holds

_SWITCHES = {
    "dms": ("DMs", "Your hand and nudges come by DM. Without them, play from **My hand**."),
    "nudges": ("Nudges", "One note when a match has been waiting for you, and one reminder."),
    "routine": ("Auto-drive", "In a race, your rickshaw drives on when the road is clear."),
}

_PRIVACY = panel(
    "## Your data\n"
    "This bot stores your Discord id, the name you had in each match, your moves, results and "
    "ratings, your preferences, and the ids of the channels and messages it uses for your "
    "matches. It does not read your messages. A server's data is deleted 30 days after the bot "
    "leaves it.",
    [
        Button("Export my data", Control("privacy.export"), ButtonStyle.primary),
        Button("Delete my data", Control("privacy.delete"), ButtonStyle.danger),
    ],
)
_CONFIRM_DELETION = panel(
    "## Delete your data?\n"
    "You resign every running match, and your seals, ratings and preferences go, on every "
    "server. Your opponents keep their results, against an anonymous player. Messages already "
    "posted in channels stay. **This cannot be undone.**",
    [
        Button("Delete everything", Control("privacy.erase"), ButtonStyle.danger),
        Button("Keep my data", Control("dismiss")),
    ],
)


class AccountCog(Cog):
    @command(description="Your matches, those waiting for you first")
    async def matches(self, interaction: Interaction) -> None:
        reply = Reply.to(interaction)
        me = reply.user.id
        mine = await self.host.summaries.playing(me) + await self.host.summaries.inviting(me)
        mine.sort(key=lambda match: (not _waits_for(match, me), match.deadline or float("inf")))
        rows = [await self._line(match, me) for match in mine]
        while len(lines(*rows)) > _ROOM_FOR_TEXT:
            rows.pop()
        more = f"-# And {len(mine) - len(rows)} more." if len(rows) < len(mine) else None
        none = "You have none. `/jaipur challenge`, `/jaipur practice` or `/jodhpur race`?"
        await reply.send(panel("## Your matches", lines(*rows, more) or none))

    @command(description="Turn DMs, nudges or automatic driving on or off")
    async def preferences(self, interaction: Interaction) -> None:
        chosen = await self.host.players.preferences(interaction.user.id)
        await Reply.to(interaction).send(_preferences(chosen))

    @control("prefer")
    async def switch(self, press: Press) -> None:
        name, _, state = press.choice.partition(" ")
        if name not in _SWITCHES:
            raise Refusal(UNKNOWN_CONTROL)
        chosen = await self.host.players.preferences(press.user_id)
        change: dict[str, Any] = {name: state == "on"}
        chosen = replace(chosen, **change)
        await self.host.players.prefer(press.user_id, chosen)
        await self.courier.retry_dms(press.user_id)
        await press.reply.update(_preferences(chosen))

    @command(description="See, export or delete what is stored about you")
    async def privacy(self, interaction: Interaction) -> None:
        await Reply.to(interaction).send(_PRIVACY)

    @control("privacy.export")
    async def export(self, press: Press) -> None:
        document = Document("my-data.json", await self.host.privacy.export(press.user_id))
        await press.reply.send(panel("Everything that is stored about you:", document))

    @control("privacy.delete")
    async def ask_to_delete(self, press: Press) -> None:
        await press.reply.update(_CONFIRM_DELETION)

    @control("privacy.erase")
    async def erase(self, press: Press) -> None:
        await self.host.privacy.erase(press.user_id)
        await press.reply.update(panel("Your data is deleted. You are welcome back any time."))

    async def _line(self, match: Summary, me: int) -> str:
        if _waits_for(match, me):
            state = "**your move**" if match.running else "**challenges you**"
        else:
            state = "their move" if match.running else "waiting to start"
        others = listed([escaped(seat.name) for seat in match.seats if seat.user_id != me])
        link = await self.courier.link(match)
        facts = (self.presenters[match.game.name].title, others, state)
        clock = clock_note(match) if match.running else ""
        return f"- [{match.name}]({link}) · {' · '.join(filter(None, facts))}{clock}"


def _waits_for(match: Summary, user_id: int) -> bool:
    return (
        match.seat_of(user_id) in match.awaited
        if match.running
        else match.terms.invited_id == user_id
    )


def _preferences(chosen: Preferences) -> Screen:
    states = {name: getattr(chosen, name) for name in _SWITCHES}
    return panel(
        "## Your preferences",
        lines(*(f"- **{label}**: {about}" for label, about in _SWITCHES.values())),
        [
            Button(
                f"{_SWITCHES[name][0]}: {'on' if on else 'off'}",
                Control("prefer", f"{name} {'off' if on else 'on'}"),
                ButtonStyle.success if on else ButtonStyle.secondary,
            )
            for name, on in states.items()
        ],
    )
