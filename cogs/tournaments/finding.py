"""Which tournament a command or a control means, and who may organise it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from discord import app_commands

from cogs.app.base import Callback, Cog, Press, control, number
from cogs.core.finding import LONGEST_CHOICE, MOST_CHOICES
from cogs.core.reply import Reply
from cogs.tournaments import words
from host import Host, NeedsServer, Refusal, UnknownControl
from host.match.names import letters
from host.tournaments import Tournament, TournamentSummary
from host.tournaments.service import same_name
from render.text import listed, visible

T = TypeVar("T")


def is_organiser(reply: Reply) -> bool:
    held = reply.interaction.permissions
    return held.manage_guild or held.manage_events


def require_organiser(reply: Reply) -> int:
    """Gives the server. Checked at every step, since roles get taken away."""
    if reply.guild_id is None:
        raise NeedsServer
    if not is_organiser(reply):
        raise Refusal(
            "Tournaments are organised in a server, by those with **Manage Server** or "
            "**Manage Events**. Ask one of them."
        )
    return reply.guild_id


def tournament_control(
    action: str, *, numbers: int = 0, organisers_only: bool = False
) -> Callable[[Callback], Callback]:
    """Mark the handler of a control that `screens.control_for` made.

    It is given the press, the tournament, and so many numbers: the control's, then a menu's choice.
    """

    def mark(handler: Callback) -> Callback:
        @control(f"tournament.{action}")
        async def routed(cog: Cog, press: Press) -> None:
            if organisers_only:
                require_organiser(press.reply)
            id_, *given = map(number, (*press.control.argument.split(":"), *press.values))
            tournament, here = await cog.host.tournaments.get(id_), press.reply.guild_id
            belongs = tournament.guild_id == here if here else tournament.entrant(press.user_id)
            if not belongs or len(given) < numbers:
                raise UnknownControl
            await handler(cog, press, tournament, *given[:numbers])

        return routed

    return mark


def at(items: Sequence[T], number: int) -> T:
    """The one that a control's number stands for."""
    if number >= len(items):
        raise UnknownControl
    return items[number]


async def pick(
    host: Host, reply: Reply, among: Sequence[TournamentSummary], typed: str | None
) -> Tournament:
    """The one named; else the one that is open, here if there are several; else the latest."""
    if not among and reply.guild_id is None:
        raise NeedsServer
    if not among:
        raise Refusal(
            "There is no tournament here yet. An organiser can hold one with `/tournament create`."
        )
    if typed is not None:
        found = _named(among, typed.strip())[:1]
        if not found:
            raise Refusal("There is no such tournament here. Pick one from the list as you type.")
    else:
        open_ = [each for each in among if each.stage.open]
        here = [each for each in open_ if each.channel_id == reply.channel_id]
        found = here or open_ or [among[0]]
    if len(found) > 1:
        raise Refusal(
            "Which tournament do you mean? Add the `tournament` option: {names}.",
            names=listed([f"**{words.title(each)}**" for each in found], "or", most=10),
        )
    return await host.tournaments.get(found[0].id)


def choices(among: Sequence[TournamentSummary], typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=_label(each), value=str(each.id))
        for each in among
        if letters(typed) in letters(each.name)
    ][:MOST_CHOICES]


def _named(among: Sequence[TournamentSummary], typed: str) -> list[TournamentSummary]:
    """A client may send a suggestion's label, perhaps from a round ago, in place of its value."""
    exact = [e for e in among if typed in (str(e.id), _label(e)) or same_name(e.name, typed)]
    return exact or [each for each in among if same_name(each.name, typed.rpartition(" · ")[0])]


def _label(tournament: TournamentSummary) -> str:
    name = visible(tournament.name, words.LONGEST_TITLE)
    return f"{name} · {words.stage(tournament)}"[:LONGEST_CHOICE]
