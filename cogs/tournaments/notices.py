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
LETTERS_A_MESSAGE = 750
"""Of names, so that their mentions fit a phone's screen."""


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
        tables = _mentions_a_message(_players(tournament, tournament.current)) // 2
        for part, pairings in enumerate(pages_of(tournament.current, tables)):
            screen = partial(_call, tournament, pairings)
            yield Notice(call_name(tournament, part), screen, _players(tournament, pairings))


def after_live(tournament: Tournament, role_id: int | None) -> Iterator[Notice]:
    if role_id and tournament.stage is Stage.SIGN_UP:
        yield Notice("role", partial(_role_call, tournament, role_id))
    if tournament.stage is Stage.FINISHED:
        yield Notice("podium", partial(screens.podium, tournament), tournament.active, live=True)
    elif not tournament.stage.open:
        yield from _to_everyone(tournament, "off", _off)
    elif tournament.stage is Stage.SIGN_UP and tournament.reminded:
        yield from _to_everyone(tournament, "reminder", _reminder)
    for each in tournament.entrants:
        if each.removed:
            name = f"removed-{each.number}"
            yield Notice(name, partial(_removed, tournament), [each], personal=True)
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


def _to_everyone(
    tournament: Tournament, name: str, screen: Callable[[Tournament], Screen]
) -> Iterator[Notice]:
    active = tournament.active
    for part, players in enumerate(pages_of(active, _mentions_a_message(active))):
        if players:
            yield Notice(f"{name}-{part}", partial(screen, tournament), players)


def _mentions_a_message(among: Sequence[Entrant]) -> int:
    letters = sum(len(each.name) + 4 for each in among)
    return min(MENTIONS_A_MESSAGE, LETTERS_A_MESSAGE * len(among) // letters) if among else 1


def _players(tournament: Tournament, pairings: Sequence[Pairing]) -> list[Entrant]:
    numbers = dict.fromkeys(number for each in pairings for number in each.players)
    return [tournament.by_number[number] for number in numbers]


def _call(tournament: Tournament, pairings: Sequence[Pairing]) -> Screen:
    begun = tr(
        "Round {round} of **{tournament}** has begun.",
        round=tournament.round,
        tournament=words.title(tournament),
    )
    byes = [
        tr("{player} has a bye, which scores a point.", player=words.name(tournament, player))
        for player in _players(tournament, [each for each in pairings if each.second is None])
    ]
    return plain(lines(f"🔔 {begun}", *byes), [screens.match_button(tournament)])


def _role_call(tournament: Tournament, role_id: int) -> Screen:
    """Apart from the sign-up, because a panel's push notification has no text."""
    text = tr("The sign-up for **{tournament}** is open.", tournament=words.title(tournament))
    return plain(f"🏆 {text}").mentioning(role_id)


def _removed(tournament: Tournament) -> Screen:
    title = words.title(tournament)
    return plain(tr("An organiser has removed you from **{tournament}**.", tournament=title))


def _reminder(tournament: Tournament) -> Screen:
    text = tr(
        "**{tournament}** starts {when}. If you can no longer play, press **Leave**.",
        tournament=words.title(tournament),
        when=countdown(tournament.starts_at or 0),
    )
    return plain(f"⏰ {text}", [screens.leave_button(tournament)])


def _dropped(tournament: Tournament) -> Screen:
    title = words.title(tournament)
    if not entries.has_round_to_come(tournament):
        return plain(
            tr(
                "Your time ran out before you had moved, so you lost that match and are out of "
                "**{tournament}**.",
                tournament=title,
            )
        )
    text = tr(
        "Your time ran out before you had moved, so you are left out of the later rounds of "
        "**{tournament}**. Press **Join** to be paired again from the next.",
        tournament=title,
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
