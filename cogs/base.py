"""What every cog stands on: the services, and marking methods as the handlers of controls."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from discord.ext import commands

from cogs.controls import Control
from cogs.delivery.courier import Courier
from cogs.presenter import Presenter
from cogs.reply import Reply
from host import Host, Match, Refusal

Handler = Callable[["Press"], Awaitable[None]]
Method = TypeVar("Method", bound=Callable[[Any, "Press"], Awaitable[None]])

UNKNOWN_CONTROL = "That control no longer does anything. `/matches` lists your matches."


@dataclass(frozen=True, slots=True)
class Services:
    host: Host
    courier: Courier
    presenters: Mapping[str, Presenter]


@dataclass(frozen=True, slots=True)
class Press:
    """A control that was used, already acknowledged. All of it is untrusted input."""

    reply: Reply
    control: Control
    values: tuple[str, ...]
    """What was chosen in a menu."""
    found: Match | None

    @property
    def match(self) -> Match:
        """The match that the control was drawn for, as it stood at the press."""
        if self.found is None:
            raise Refusal(UNKNOWN_CONTROL)
        return self.found

    @property
    def user_id(self) -> int:
        return self.reply.user.id

    @property
    def choice(self) -> str:
        """A menu's chosen value, or a button's argument."""
        return self.values[0] if self.values else self.control.argument


def number(text: str) -> int:
    """A whole number from a control."""
    if not (text.isascii() and text.isdigit()):
        raise Refusal(UNKNOWN_CONTROL)
    return int(text)


def control(action: str) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["action"] = action
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.host = services.host
        self.courier = services.courier
        self.presenters = services.presenters

    def handlers(self) -> dict[str, Handler]:
        members = {name: m for kind in type(self).__mro__ for name, m in vars(kind).items()}
        return {
            m.action: getattr(self, name) for name, m in members.items() if hasattr(m, "action")
        }
