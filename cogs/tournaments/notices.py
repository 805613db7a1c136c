"""Which messages a tournament should have right now, besides its live one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from cogs.core.paging import pages_of
from cogs.core.screen import Screen, plain
from cogs.tournaments import screens, words
from host.tournaments import Entrant, Presence, Stage, Tournament, entries, widened
from host.tournaments.rounds import FEWEST_PLAYERS, is_between_rounds
from render.language import phrase, tr
from render.text import countdown, lines

MENTIONS_A_MESSAGE = 64
"""So that the mentions and their text fit in 2,000 characters."""
LETTERS_A_MESSAGE = 750
"""Of names, so that their mentions fit a phone's screen."""

_OPEN = phrase("The sign-up for **{tournament}** is open.")
_REMINDER = phrase("**{tournament}** starts {when}. If you can no longer play, press **Leave**.")
_BEGUN = phrase("Round {round} of **{tournament}** has begun.")
_BYE = phrase("{player} has a bye, which scores a point.")
_REMOVED = phrase("An organiser has removed you from **{tournament}**.")
_OUT = phrase(
    "Your time ran out before you had moved, so you lost that match and are out of "
    "**{tournament}**."
)
_LEFT_OUT = phrase(
    "Your time ran out before you had moved, so you are left out of the later rounds of "
    "**{tournament}**. Press **Join** to be paired again from the next."
)
_OFF = {
    Stage.CANCELLED: phrase("An organiser has cancelled **{tournament}**."),
    Stage.LAPSED: phrase(
        "**{tournament}** is off: it was not started in time with {least} players or more."
    ),
}


@dataclass(frozen=True, slots=True)
class Notice:
    name: str
    screen: Callable[[], Screen]
    to: Sequence[Entrant] = ()
    """Who is mentioned above a plain message, and gets a DM if the channel refuses it."""
    live: bool = False
    """Edited as things change. Any other is posted once."""
    personal: bool = False
    """For a DM, and for the channel only if that is refused."""
    waits: bool = False
    """It is not to be sent just now, but stays if it has been."""


def call_name(tournament: Tournament, part: int = 0) -> str:
    return f"call-{tournament.round}-{part}"


def before_live(tournament: Tournament) -> Iterator[Notice]:
    if tournament.stage is Stage.RUNNING and tournament.round:
        called = [tournament.by_number[n] for each in tournament.current for n in each.players]
        for part, players in enumerate(_in_messages(called)):
            yield Notice(call_name(tournament, part), partial(_call, tournament, players), players)


def after_live(tournament: Tournament, role_id: int | None = None) -> Iterator[Notice]:
    stage = tournament.stage
    if role_id and stage is Stage.SIGN_UP:  # apart, because a panel's push has no text
        yield Notice("role", lambda: _saying(tournament, _OPEN).mentioning(role_id))
    if stage is Stage.FINISHED:
        yield Notice("podium", partial(screens.podium, tournament), tournament.active, live=True)
    elif not stage.open:
        yield from _to_everyone(tournament, "off", _OFF[stage])
    elif stage is Stage.SIGN_UP and tournament.reminded:
        yield from _to_everyone(tournament, "reminder", _REMINDER, "leave")
    for each in tournament.entrants:
        if each.removed:
            screen = partial(_saying, tournament, _REMOVED)
            yield Notice(f"removed-{each.number}", screen, [each], personal=True)
        if each.presence is Presence.DROPPED and _tells_no_show(tournament, each.missed_round):
            name = f"dropped-{each.number}-{each.missed_round}"
            # The round that is being paired may be the last, with no way back to offer.
            waits = is_between_rounds(tournament)
            yield Notice(name, partial(_dropped, tournament), [each], personal=True, waits=waits)


def _tells_no_show(tournament: Tournament, missed: int) -> bool:
    """The notice stands for as long as it offers a way back, and at least into the next round."""
    if tournament.stage is not Stage.RUNNING:
        return tournament.stage is Stage.FINISHED and missed == tournament.round
    return entries.has_round_to_come(tournament) or missed >= tournament.round - 1


def _to_everyone(tournament: Tournament, name: str, text: str, *actions: str) -> Iterator[Notice]:
    for part, players in enumerate(_in_messages(tournament.active)):
        yield Notice(f"{name}-{part}", partial(_saying, tournament, text, *actions), players)


def _in_messages(players: Sequence[Entrant]) -> list[Sequence[Entrant]]:
    if not players:
        return []
    mean = fmean(len(widened(f" @{each.name}  ")) for each in players)
    return pages_of(players, min(MENTIONS_A_MESSAGE, int(LETTERS_A_MESSAGE / mean)))


def _saying(tournament: Tournament, text: str, *actions: str) -> Screen:
    title, when = words.title(tournament), countdown(tournament.starts_at or 0)
    said = tr(text, tournament=title, when=when, least=FEWEST_PLAYERS)
    return plain(said, [screens.button(each, tournament) for each in actions])


def _call(tournament: Tournament, players: Sequence[Entrant]) -> Screen:
    text = "🔔 " + tr(_BEGUN, round=tournament.round, tournament=words.title(tournament))
    last = tournament.pairings[-1]
    if last.second is None and (resting := tournament.by_number[last.first]) in players:
        text = lines(text, tr(_BYE, player=words.name(tournament, resting)))
    return plain(text, [screens.button("match", tournament)])


def _dropped(tournament: Tournament) -> Screen:
    if entries.has_round_to_come(tournament):
        return _saying(tournament, _LEFT_OUT, "join")
    return _saying(tournament, _OUT)
