"""What every cog stands on: the services, and marking methods as commands or controls."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from inspect import getmembers
from secrets import token_hex
from typing import Any, TypeVar

from discord import HTTPException, Interaction, app_commands
from discord.ext import commands

from cogs.app.router import Handler, Router
from cogs.app.router import Press as Press
from cogs.core.faults import is_transient
from cogs.core.presenter import Presenters
from cogs.core.reply import Reply
from cogs.core.screen import Screen
from cogs.delivery.courier import Courier
from host import Host, Match, Snapshot, UnknownControl
from render.language import tr
from render.text import url

CogT = TypeVar("CogT", bound="Cog")
Method = TypeVar("Method", bound=Callable[[Any, Press], Awaitable[None]])
Completer = Callable[..., Coroutine[Any, Any, list[app_commands.Choice[Any]]]]
Callback = Callable[..., Coroutine[Any, Any, None]]


@dataclass(frozen=True, slots=True)
class Services:
    client: commands.AutoShardedBot
    host: Host
    courier: Courier
    router: Router
    presenters: Presenters
    command_ids: dict[str, int] = field(default_factory=dict)
    """By top-level name, once Discord has told them."""


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.client = services.client
        self.host = services.host
        self.courier = services.courier
        self.router = services.router
        self.presenters = services.presenters
        self.command_ids = services.command_ids

    def cog(self, kind: type[CogT]) -> CogT:
        return next(cog for cog in self.client.cogs.values() if isinstance(cog, kind))

    async def profile_lines(self, guild_id: int, user_id: int) -> list[str]:
        """What this cog has to add to a player's `/profile`."""
        return []

    def snapshot_for(self, reply: Reply, match: Match, seat: int | None = None) -> Snapshot[Any]:
        """For a private answer, which follows the asker's choice of pictures or text."""
        return replace(self.host.snapshot(match, seat), text_board=reply.preferences.text_board)

    async def show_table(self, reply: Reply, match: Match) -> None:
        """Answer privately with the table as a spectator sees it."""
        table = self.presenters[match.game.name].table(self.snapshot_for(reply, match))
        await reply.send(table.without_controls())

    async def hand_over(self, reply: Reply, screen: Screen) -> None:
        """Answer privately with a file, or send it by DM if the server refuses it."""
        try:
            await reply.send_exactly(screen, private=True)
            return
        except HTTPException as error:
            if is_transient(error) or reply.guild_id is None:
                raise
        link = url(None, *await self.courier.transport.tell(reply.user.id, screen, token_hex(12)))
        text = tr("Discord refused the file here, so it is in your DMs: {link}", link=link)
        await reply.tell(text)

    def handlers(self) -> dict[str, Handler]:
        return {
            action: getattr(self, name)
            for name, member in getmembers(type(self))
            for action in getattr(member, "actions", ())
        }


def command(
    group: app_commands.Group | None = None, /, **details: Any
) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    """A slash command that runs through the router, as every control does, and gets its `Reply`."""

    def register(callback: Callback) -> app_commands.Command[Any, ..., None]:
        @wraps(callback)
        async def routed(cog: Cog, interaction: Interaction, **options: object) -> None:
            await cog.router.command(interaction, partial(callback, cog, **options))

        declare = group.command if group else app_commands.command
        return declare(**details)(routed)

    return register


def completion(callback: Completer) -> Completer:
    """An autocomplete callback that answers in the player's language. Put it innermost."""

    @wraps(callback)
    async def served(cog: Cog, interaction: Interaction, typed: str) -> Any:
        async with cog.router.serving(reply := cog.router.reply_to(interaction)):
            return await callback(cog, reply, typed)

    return served


def listener(callback: Callback) -> Callback:
    """Handle the gateway event of the method's name. The database stays open until it is done."""

    @wraps(callback)
    async def tracked(cog: Cog, *event: object) -> None:
        await cog.host.tasks.run(partial(callback, cog, *event))

    return commands.Cog.listener()(tracked)


def choices(*phrases: str) -> list[app_commands.Choice[str]]:
    """A command's fixed choices. Each `phrase` is its value, and is translated for its name."""
    return [app_commands.Choice(name=app_commands.locale_str(each), value=each) for each in phrases]


def control(*actions: str) -> Callable[[Method], Method]:
    """Mark a method as the handler of the buttons and menus with these actions."""

    def mark(method: Method) -> Method:
        vars(method)["actions"] = actions
        return method

    return mark


def number(text: str) -> int:
    """A whole number from a control, small enough to store."""
    if not (text.isascii() and text.isdigit() and int(text) < 2**63):
        raise UnknownControl
    return int(text)
