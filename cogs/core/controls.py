"""Buttons and menus. Each carries its whole meaning in its `custom_id`, so none needs memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import discord
from discord import ButtonStyle, ui

from host import Gathering, Match, Snapshot

_CUSTOM_ID = re.compile(r"([a-z.-]+):([0-9]{1,18}):([0-9]{1,9}):(.*?)(?:#[0-9]+)?")

# Discord refuses a whole message for one that is longer, as a name or a translation may be.
LONGEST_LABEL, LONGEST_OPTION, LONGEST_PLACEHOLDER = 80, 100, 150


@dataclass(frozen=True, slots=True)
class Control:
    action: str
    argument: str = ""
    match_id: int = 0
    turn: int = 0
    tag: int = 0
    """Tells apart buttons that do the same, since Discord refuses equal ids in one message."""

    @classmethod
    def on(cls, match: Gathering, action: str, argument: object = "") -> Self:
        """A control for this match as it stands now."""
        turn = match.turn if isinstance(match, Match | Snapshot) else 0
        return cls(action, str(argument), match.id, turn)

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        found = _CUSTOM_ID.fullmatch(custom_id)
        return cls(found[1], found[4], int(found[2]), int(found[3])) if found else None

    def __str__(self) -> str:
        tag = f"#{self.tag}" if self.tag else ""
        return f"{self.action}:{self.match_id}:{self.turn}:{self.argument}{tag}"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    control: Control
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    enabled: bool = True

    def item(self) -> ui.Item[Any]:
        return ui.Button(
            label=self.label[:LONGEST_LABEL],
            custom_id=str(self.control),
            style=self.style,
            emoji=self.emoji,
            disabled=not self.enabled,
        )


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    emoji: str | None = None
    description: str | None = None
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """With no options it is drawn disabled."""

    placeholder: str
    control: Control
    options: Sequence[Option]

    def item(self) -> ui.Item[Any]:
        return ui.Select(
            placeholder=self.placeholder[:LONGEST_PLACEHOLDER],
            custom_id=str(self.control),
            options=[
                discord.SelectOption(
                    label=o.label[:LONGEST_OPTION],
                    value=o.value,
                    emoji=o.emoji,
                    description=o.description and o.description[:LONGEST_OPTION],
                    default=o.chosen,
                )
                for o in self.options or [Option("—", "nothing")]
            ],
            disabled=not self.options,
        )


@dataclass(frozen=True, slots=True)
class ChannelMenu:
    placeholder: str
    control: Control
    chosen: Sequence[int]
    most: int = 25
    forums: bool = True

    def item(self) -> ui.Item[Any]:
        kind = discord.ChannelType
        return ui.ChannelSelect(
            placeholder=self.placeholder[:LONGEST_PLACEHOLDER],
            custom_id=str(self.control),
            channel_types=[kind.text, kind.news, kind.voice, *[kind.forum] * self.forums],
            default_values=[discord.Object(id_) for id_ in self.chosen],
            min_values=0,
            max_values=self.most,
        )


@dataclass(frozen=True, slots=True)
class RoleMenu:
    placeholder: str
    control: Control
    chosen: Sequence[int]

    def item(self) -> ui.Item[Any]:
        return ui.RoleSelect(
            placeholder=self.placeholder[:LONGEST_PLACEHOLDER],
            custom_id=str(self.control),
            default_values=[discord.Object(id_) for id_ in self.chosen],
            min_values=0,
        )


Row = Sequence[Button | Menu | ChannelMenu | RoleMenu]


def yes_or_no(yes: str, deed: Control, no: str) -> list[Button]:
    """Under a question about something that cannot be undone."""
    return [Button(yes, deed, ButtonStyle.danger), Button(no, Control("dismiss"))]


def controls_on(message: discord.Message) -> list[Control]:
    """Those of ours that a message holds."""
    items = ui.LayoutView.from_message(message).walk_children()
    parsed = (Control.parse(getattr(item, "custom_id", None) or "") for item in items)
    return list(filter(None, parsed))
