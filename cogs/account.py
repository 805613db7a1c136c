"""A player's own things: `/preferences` and `/privacy`."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from discord import ButtonStyle

from cogs.app.base import Cog, Press, command, control
from cogs.core.controls import Button, Control, Menu, Option, yes_or_no
from cogs.core.paging import pages_of
from cogs.core.presenter import Switch
from cogs.core.reply import Reply
from cogs.core.screen import Document, Screen, panel
from host import Preferences, UnknownControl
from render.language import languages, phrase, speaking, tr, trn
from render.text import lines

LARGEST_PLAIN_EXPORT = 8_000_000  # Discord takes 10 MiB
SWITCHES_A_ROW = 2  # all that fit across a phone
AS_DISCORD_SAYS = "auto"

_SWITCHES = (
    Switch(
        "dms",
        phrase("DMs"),
        phrase("Your hand and nudges come by DM. Without them, play from **My hand**."),
    ),
    Switch(
        "nudges",
        phrase("Nudges"),
        phrase("A note when it is your move, when time runs short, and when a match ends."),
    ),
    Switch(
        "text_board",
        phrase("Text board"),
        phrase("Words in place of pictures, for screen readers and slow connections."),
    ),
)


class AccountCog(Cog):
    @command(description=phrase("Your language, DMs, nudges, the text board and more"))
    async def preferences(self, reply: Reply) -> None:
        chosen = await self.host.players.preferences(reply.user.id)
        await reply.send(self._preferences(chosen))

    @control("prefer")
    async def switch(self, press: Press) -> None:
        name, _, state = press.choice.partition(" ")
        if name not in (switch.name for switch in self._switches):
            raise UnknownControl
        await self._prefer(press.reply, lambda was: was.switched(name, on=state == "on"))

    @control("prefer.language")
    async def choose_language(self, press: Press) -> None:
        language = press.one_of({AS_DISCORD_SAYS: None} | {code: code for code in languages()})
        await self._prefer(press.reply, lambda was: replace(was, language=language))

    @command(description=phrase("See, export or delete what is stored about you"))
    async def privacy(self, reply: Reply) -> None:
        stored = tr(
            "This bot stores your Discord id, the name you had in each match, your moves, results "
            "and ratings, your tournaments, daily deals and puzzles, your preferences and "
            "language, and the ids of the channels and messages it uses for your matches. It does "
            "not read your messages. A server's data is deleted 30 days after the bot leaves it."
        )
        buttons = [
            Button(tr("Export my data"), Control("privacy.export"), ButtonStyle.primary),
            Button(tr("Delete my data"), Control("privacy.delete"), ButtonStyle.danger),
        ]
        await reply.send(panel(f"## {tr('Your data')}\n{stored}", buttons))

    @control("privacy.export")
    async def export(self, press: Press) -> None:
        number = 0
        async for content in self.host.privacy.export(press.user_id):
            number += 1
            name = f"my-data-{number}" if number > 1 else "my-data"
            document = await asyncio.to_thread(_packed, name, content)
            text = tr("And more:") if number > 1 else tr("Everything that is stored about you:")
            await self.hand_over(press.reply, panel(text, document))

    @control("privacy.delete")
    async def ask_to_delete(self, press: Press) -> None:
        warning = [
            tr(
                "You resign every running match and leave every tournament. Your seals, ratings, "
                "trophies, daily deals, puzzles and preferences go, on every server."
            ),
            tr(
                "Your opponents and your tournaments keep their results, with an anonymous player "
                "in your place. Messages already posted in channels stay."
            ),
        ]
        if days := self.host.privacy.backups_kept:
            warning.append(
                trn(
                    "The bot's daily backups keep a copy for about {count} more day.",
                    "The bot's daily backups keep a copy for about {count} more days.",
                    days,
                )
            )
        buttons = yes_or_no(tr("Delete everything"), Control("privacy.erase"), tr("Keep my data"))
        text = lines(f"## {tr('Delete your data?')}", *(f"- {each}" for each in warning))
        await press.reply.update(panel(text, f"**{tr('This cannot be undone.')}**", buttons))

    @control("privacy.erase")
    async def erase(self, press: Press) -> None:
        if await self.host.privacy.erase(press.user_id):
            text = tr("Your data is deleted. You are welcome back any time.")
        else:
            text = tr("Your data is being deleted. The bot will finish as soon as it can save.")
        await press.reply.update(panel(text))

    @property
    def _switches(self) -> list[Switch]:
        return [*_SWITCHES, *(each for game in self.presenters.values() for each in game.switches)]

    async def _prefer(self, reply: Reply, change: Callable[[Preferences], Preferences]) -> None:
        chosen = await self.host.players.preferences(reply.user.id)
        reply.preferences = chosen = replace(change(chosen), locale=reply.user.locale)
        await self.host.players.prefer(reply.user.id, chosen)
        await self.courier.retry_dms(reply.user.id)
        with speaking(reply.language):
            await reply.update(self._preferences(chosen))

    def _preferences(self, chosen: Preferences) -> Screen:
        buttons = [_button(each, on=chosen.is_on(each.name)) for each in self._switches]
        names = {AS_DISCORD_SAYS: tr("As Discord says")} | languages()
        options = [
            Option(name, code, "🌐", chosen=code == (chosen.language or AS_DISCORD_SAYS))
            for code, name in names.items()
        ]
        return panel(
            "## " + tr("Your preferences"),
            lines(*map(_explained, self._switches)),
            *pages_of(buttons, SWITCHES_A_ROW),
            f"**{tr('Language')}**",
            [Menu(tr("Language"), Control("prefer.language"), options)],
            framed=False,
        )


def _explained(switch: Switch) -> str:
    return "-# " + tr("**{name}**: {text}", name=tr(switch.label), text=tr(switch.about))


def _button(switch: Switch, *, on: bool) -> Button:
    label = phrase("{setting}: on") if on else phrase("{setting}: off")
    return Button(
        tr(label, setting=tr(switch.label)),
        Control("prefer", f"{switch.name} {'off' if on else 'on'}"),
        ButtonStyle.success if on else ButtonStyle.secondary,
    )


def _packed(name: str, content: bytes) -> Document:
    if len(content) <= LARGEST_PLAIN_EXPORT:
        return Document(f"{name}.json", content)
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return Document(f"{name}.zip", packed.getvalue())
