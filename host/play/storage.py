"""Between the host's values and the store's rows."""

from collections.abc import Mapping
from dataclasses import fields, replace

from data import matches as store
from data import results
from data.columns import picked
from data.database import Reader
from data.models import MatchRow, Status
from engine.game import AnyGame
from engine.log import Position
from host.match.clock import Clock
from host.match.snapshot import OnCalendar, Summary, deadline_of
from host.match.values import Lobby, Match, MatchResult, Terms

Games = Mapping[str, AnyGame]

# These have columns of the same names.
_TERMS = [each.name for each in fields(Terms) if each.name != "game"]
_GATHERING = ("id", "name", "seats")
_STORED = (*_GATHERING, "created_at", "revision")
_CLOCK = ("extra", "held_at", "overdue", "restored")
_RESULT = [each.name for each in fields(MatchResult)]


class UnreadableMatch(Exception):
    """A stored match that this release cannot replay."""


async def load(db: Reader, games: Games, id_: int) -> Lobby | Match | None:
    try:
        for row in await store.rows(db, [id_]):
            terms = _terms(row, games)
            return _lobby(row, terms) if row.seated_at is None else await _match(db, row, terms)
    except (ValueError, LookupError, TypeError) as error:
        # A row's faults are listed with its values, and one of those is the seed.
        reason = str(error).partition("\n")[0]
        raise UnreadableMatch(f"match {id_} cannot be replayed: {reason}") from None
    return None


def row_of(it: Lobby | Match) -> MatchRow:
    terms = it.terms
    row = MatchRow(
        **picked(it, (*_STORED, "status", "uncounted")),
        game_name=terms.game.name,
        rules=terms.game.rules_version,
        turn_at=it.opened_at if isinstance(it, Lobby) else it.clock.began,
        **picked(terms, _TERMS),
    )
    if isinstance(it, Lobby):
        return row
    row = replace(
        row,
        **picked(it, ("source", "seed", "seated_at", "awaited")),
        **picked(it.clock, (*_CLOCK, "used")),
        gone=tuple(gone.seat for gone in it.position.departures),
    )
    return replace(row, **picked(it.result, _RESULT)) if it.result else row


def summary_of(games: Games, on_calendar: OnCalendar, row: MatchRow) -> Summary:
    terms = _terms(row, games)
    deadline = None
    if row.status is Status.LOBBY:
        deadline = on_calendar(_lobby(row, terms).expires_at)
    elif row.status is Status.RUNNING:
        deadline = deadline_of(_clock(row, terms), on_calendar)
    people = (n for n, seat in enumerate(row.seats) if seat.user_id is not None)
    return Summary(
        **picked(row, _GATHERING),
        **picked(row, ("status", "source", "awaited", "restored", "finished_at", "uncounted")),
        terms=terms,
        present=tuple(seat for seat in people if seat not in row.gone),
        deadline=deadline,
        overdue=row.overdue and row.status is Status.RUNNING,
    )


def _terms(row: MatchRow, games: Games) -> Terms:
    return Terms(game=games[row.game_name].version(row.rules), **picked(row, _TERMS))


def _clock(row: MatchRow, terms: Terms) -> Clock:
    used = row.used or (0,) * len(row.seats)
    clock = Clock(terms.turn_seconds, row.turn_at, used, **picked(row, _CLOCK))
    return clock.drawing_on(terms.bank, row.awaited)


def _lobby(row: MatchRow, terms: Terms) -> Lobby:
    stored = picked(row, (*_STORED, "status", "uncounted"))
    return Lobby(**stored, terms=terms, opened_at=row.turn_at)


async def _match(db: Reader, row: MatchRow, terms: Terms) -> Match:
    opening = Position.opening(terms.game, row.seed, len(row.seats), terms.options)
    position = opening.replay(entry for entry, _ in await store.log(db, row.id))
    if position.over != (row.status is Status.FINISHED) or position.over != bool(row.finish):
        raise ValueError(f"it is stored as {row.status}, but its log says otherwise")
    result = None
    if row.finish:
        verdict = (row.uncounted, row.rated_seats or (), row.given_up)
        result = MatchResult(row.places, *verdict, row.finish, row.finished_at or 0)
    return Match(
        **picked(row, (*_STORED, "source", "seed", "seated_at")),
        terms=terms,
        position=position,
        clock=_clock(row, terms),
        ruled_out=None if result else row.uncounted,
        result=result,
        aftermath=await results.aftermath(db, row.id) if result else {},
    )
