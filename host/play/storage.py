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
        id=it.id,
        name=it.name,
        revision=it.revision,
        status=it.status,
        created_at=it.created_at,
        seats=it.seats,
        game_name=terms.game.name,
        rules=terms.game.rules_version,
        turn_at=it.opened_at if isinstance(it, Lobby) else it.clock.began,
        uncounted=it.uncounted,
        **picked(terms, _TERMS),
    )
    if isinstance(it, Lobby):
        return row
    row = replace(
        row,
        source=it.source,
        seed=it.seed,
        seated_at=it.seated_at,
        awaited=it.awaited,
        gone=tuple(gone.seat for gone in it.position.departures),
        extra=it.clock.extra,
        held_at=it.clock.held_at,
        restored=it.clock.restored,
        overdue=it.clock.overdue,
        used=it.clock.used,
    )
    if (result := it.result) is None:
        return row
    return replace(row, **picked(result, _RESULT))


def summary_of(row: MatchRow, games: Games, on_calendar: OnCalendar) -> Summary:
    terms = _terms(row, games)
    deadline = None
    if row.status is Status.LOBBY:
        deadline = on_calendar(_lobby(row, terms).expires_at)
    elif row.status is Status.RUNNING:
        deadline = deadline_of(_clock(row, terms), on_calendar)
    people = (n for n, seat in enumerate(row.seats) if seat.user_id is not None)
    return Summary(
        id=row.id,
        name=row.name,
        terms=terms,
        seats=row.seats,
        status=row.status,
        source=row.source,
        awaited=row.awaited,
        present=tuple(seat for seat in people if seat not in row.gone),
        deadline=deadline,
        restored=row.restored,
        overdue=row.overdue and row.status is Status.RUNNING,
        finished_at=row.finished_at,
        uncounted=row.uncounted,
    )


def _terms(row: MatchRow, games: Games) -> Terms:
    return Terms(game=games[row.game_name].version(row.rules), **picked(row, _TERMS))


def _clock(row: MatchRow, terms: Terms) -> Clock:
    used = row.used or (0,) * len(row.seats)
    clock = Clock(
        terms.turn_seconds, row.turn_at, used, row.extra, row.held_at, row.overdue, row.restored
    )
    return clock.drawing_on(terms.bank, row.awaited)


def _lobby(row: MatchRow, terms: Terms) -> Lobby:
    return Lobby(
        id=row.id,
        name=row.name,
        terms=terms,
        seats=row.seats,
        created_at=row.created_at,
        opened_at=row.turn_at,
        uncounted=row.uncounted,
        status=row.status,
        revision=row.revision,
    )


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
        id=row.id,
        name=row.name,
        terms=terms,
        seats=row.seats,
        source=row.source,
        seed=row.seed,
        position=position,
        clock=_clock(row, terms),
        created_at=row.created_at,
        seated_at=row.seated_at or 0,
        ruled_out=None if result else row.uncounted,
        result=result,
        aftermath=await results.aftermath(db, row.id) if result else {},
        revision=row.revision,
    )
