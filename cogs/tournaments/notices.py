"""Which messages a tournament should have right now, besides its live one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from cogs.core.paging import pages_of
from cogs.core.screen import Screen, plain
from cogs.tournaments import screens, words
from host.tournaments import Entrant, Pairing, Presence, Stage, Tournament, entries
from host.tournaments.rounds import FEWEST_PLAYERS, is_between_rounds
from render.language import tr
from render.text import countdown, lines

MENTIONS_A_MESSAGE = 64
"""So that the mentions and their text fit in 2,000 characters."""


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


def call_name(tournament: Tournament, part: int = 0) -> str:
    return f"call-{tournament.round}-{part}"


def before_live(tournament: Tournament, ends_at: float) -> Iterator[Notice]:
    if tournament.stage is Stage.RUNNING and tournament.round:
        for part, pairings in enumerate(_groups(tournament)):
            screen = partial(_call, tournament, pairings, ends_at)
            yield Notice(call_name(tournament, part), screen, _players(tournament, pairings))


def after_live(tournament: Tournament, ends_at: float) -> Iterator[Notice]:
    if tournament.stage is Stage.FINISHED:
        yield Notice("podium", partial(screens.podium, tournament), tournament.active, live=True)
    elif not tournament.stage.open:
        for part, players in enumerate(pages_of(tournament.active, MENTIONS_A_MESSAGE)):
            if players:
                yield Notice(f"off-{part}", partial(_off, tournament), players)
    elif tournament.stage is Stage.RUNNING:
        for part, pairings in enumerate(_groups(tournament) if tournament.warned else ()):
            if late := _players(tournament, [each for each in pairings if not each.decision]):
                screen = partial(_warning, tournament, ends_at)
                yield Notice(f"warning-{tournament.round}-{part}", screen, late)
        # The round that is being paired may be the last, and then there is no way back.
        may_return = entries.has_round_to_come(tournament) and not is_between_rounds(tournament)
        for each in tournament.entrants if may_return else ():
            if each.presence is Presence.DROPPED:
                name = f"dropped-{each.number}-{each.dropped_in}"
                yield Notice(name, partial(_dropped, tournament), [each], personal=True)


def _groups(tournament: Tournament) -> list[Sequence[Pairing]]:
    return pages_of(tournament.current, MENTIONS_A_MESSAGE // 2)


def _players(tournament: Tournament, pairings: Sequence[Pairing]) -> list[Entrant]:
    return [tournament.by_number[number] for each in pairings for number in each.players]


def _call(tournament: Tournament, pairings: Sequence[Pairing], ends_at: float) -> Screen:
    resting = _players(tournament, [each for each in pairings if each.second is None])
    text = lines(
        "🔔 "
        + tr(
            "Round {round} of **{tournament}** has begun, and ends {when}.",
            round=tournament.round,
            tournament=words.title(tournament),
            when=countdown(ends_at),
        ),
        *(tr("{player} has a bye, which scores a point.", player=words.name(e)) for e in resting),
    )
    return plain(text, [screens.match_button(tournament)])


def _warning(tournament: Tournament, ends_at: float) -> Screen:
    text = tr(
        "Round {round} of **{tournament}** ends {when}. "
        "If your match is unfinished then, it goes to whoever has used less time.",
        round=tournament.round,
        tournament=words.title(tournament),
        when=countdown(ends_at),
    )
    return plain(f"⏰ {text}", [screens.match_button(tournament)])


def _dropped(tournament: Tournament) -> Screen:
    text = tr(
        "Your time ran out before you had moved, so you are left out of the later rounds of "
        "**{tournament}**. Press **Join** to be paired again from the next.",
        tournament=words.title(tournament),
    )
    return plain(text, [screens.join_button(tournament)])


def _off(tournament: Tournament) -> Screen:
    title = words.title(tournament)
    if tournament.stage is Stage.CANCELLED:
        return plain(tr("An organiser has cancelled **{tournament}**.", tournament=title))
    return plain(
        tr(
            "**{tournament}** is off: it was not started in time with {least} players or more.",
            tournament=title,
            least=FEWEST_PLAYERS,
        )
    )
