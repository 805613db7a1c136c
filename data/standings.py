"""Reading a server's leaderboards and its players' records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from data.database import Reader
from data.models import Seat
from data.moderation import is_barred
from data.results import ALL_TIME

PAGE_ROWS = 5
PODIUM_PLACES = 3
_CHART_POINTS = 100
_RECENT = 5
_OPPONENTS = 5

_Board = tuple[int, str, str]  # a server, a game and a period
_BOARD = "standings WHERE guild_id = ? AND game_name = ? AND period = ?"
_BY_KEY = _BOARD.replace("WHERE", "NOT INDEXED WHERE")
_BARRED = "(SELECT user_id FROM bars WHERE guild_id = ?)"
_ROW = (
    "user_id, coalesce((SELECT name FROM members WHERE members.user_id = standings.user_id"
    " AND members.guild_id = standings.guild_id), '?'), points, wins, played, rating, games"
)
_MINE = (
    "results AS mine INDEXED BY results_player {join}"
    " WHERE mine.guild_id = ? AND mine.game_name = ? AND mine.user_id = ?"
)


class Measure(StrEnum):
    POINTS = "points"
    WINS = "wins"
    RATING = "rating"
    TROPHIES = "trophies"


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    points: int
    wins: int
    played: int
    rating: int | None
    rated_games: int | None
    trophies: int = 0


@dataclass(frozen=True, slots=True)
class Leaderboard:
    rows: tuple[Standing, ...]
    own: Standing | None
    page: int
    pages: int
    podium: tuple[Standing, ...]
    """The rows that have a medal."""
    others: int
    """How many on later pages share the last medal."""


@dataclass(frozen=True, slots=True)
class RecentMatch:
    name: str
    place: int
    change: int | None
    finished_at: float
    rivals: tuple[Seat, ...]
    """Everyone else in it, computers included."""


@dataclass(frozen=True, slots=True)
class Profile:
    standing: Standing | None
    streak: int
    """Wins in a row, or losses as a negative number."""
    feats: Mapping[str, tuple[int, int]]
    """The least and the most for each."""
    head_to_head: tuple[int, int]
    """Matches in which the player placed above the one asking, and below."""
    recent: tuple[RecentMatch, ...]
    ratings: tuple[int, ...]


class Standings:
    def __init__(self, db: Reader) -> None:
        self._db = db

    async def leaderboard(
        self, guild_id: int, game: str, by: Measure, period: str, page: int = 0, user_id: int = 0
    ) -> Leaderboard:
        """One page, counted from 0, with equal figures sharing a rank. Nobody barred is on it."""
        board = (guild_id, game, period)
        if by is Measure.TROPHIES:
            return await self._champions(board, page, user_id)
        total = await self._count(board, f"{by} NOT NULL")
        pages = max(1, -(-total // PAGE_ROWS))
        page = max(0, min(page, pages - 1))
        first = page * PAGE_ROWS
        then = Measure.POINTS if by is Measure.WINS else Measure.WINS
        order = f"ORDER BY {by} DESC, {then} DESC, user_id"
        rows = await self._db.rows(  # the inner query skips rows in the index alone
            f"SELECT {_ROW} FROM {_BY_KEY} AND user_id IN (SELECT user_id FROM {_BOARD}"
            f" AND {by} NOT NULL AND +user_id NOT IN {_BARRED} {order} LIMIT ? OFFSET ?) {order}",
            *(*board, *board, guild_id, PAGE_ROWS, first),
        )
        # The first row may share its rank with an earlier page.
        ranks = {row[by]: await self._rank(board, by, row[by]) for row in rows[:1]}
        ranked = tuple(
            Standing(ranks.setdefault(row[by], place), *row)
            for place, row in enumerate(rows, first + 1)
        )
        barred = await is_barred(self._db, guild_id, user_id)
        own = None if barred else await self._standing(board, by, user_id)
        podium, others = _medallists(ranked, by), 0
        if len(podium) == PAGE_ROWS:
            others = await self._count(board, f"{by} >= ?", rows[-1][by]) - first - PAGE_ROWS
        return Leaderboard(ranked, own, page, pages, podium, others)

    async def profile(
        self, guild_id: int, game_name: str, by: Measure, user_id: int, asker_id: int
    ) -> Profile:
        player = (guild_id, game_name, user_id)
        mine = _MINE.format(join="")
        feats = await self._db.rows(
            f"SELECT key, min(value), max(value) FROM {_MINE.format(join=', json_each(feats)')}"
            " GROUP BY key",
            *player,
        )
        ((above, below),) = await self._db.rows(
            "SELECT total(mine.place < theirs.place), total(mine.place > theirs.place) FROM "
            + _MINE.format(join="CROSS JOIN results AS theirs USING (match_id)")
            + " AND theirs.user_id = ? AND mine.ranked",
            *(*player, asker_id),
        )
        ratings = await self._db.rows(
            f"SELECT rating, change FROM {mine} AND rated ORDER BY finish DESC LIMIT ?",
            *(*player, _CHART_POINTS),
        )
        before = [rating - change for rating, change in ratings[-1:]]
        latest_first = f"SELECT won FROM {mine} AND ranked ORDER BY finish DESC"
        won = await self._db.column(latest_first, *player)
        run = next((n for n, each in enumerate(won) if each != won[0]), len(won))
        return Profile(
            standing=await self._standing((guild_id, game_name, ALL_TIME), by, user_id),
            streak=run if won and won[0] else -run,
            feats={name: (least, most) for name, least, most in feats},
            head_to_head=(int(above), int(below)),
            recent=await self.recent(guild_id, game_name, user_id),
            ratings=(*before, *(row["rating"] for row in reversed(ratings))),
        )

    async def recent(self, guild_id: int, game_name: str, user_id: int) -> tuple[RecentMatch, ...]:
        rows = await self._db.rows(
            "SELECT match_id, name, place, change, finished_at FROM "
            + _MINE.format(join="CROSS JOIN matches ON id = match_id")
            + " AND ranked ORDER BY mine.finish DESC LIMIT ?",
            *(guild_id, game_name, user_id, _RECENT),
        )
        found = []
        for match_id, name, place, change, finished_at in rows:
            rivals = await self._db.rows(
                "SELECT seats.user_id, coalesce(members.name, seats.name) FROM seats"
                " LEFT JOIN members ON members.user_id = seats.user_id AND guild_id = ?"
                " WHERE match_id = ? AND seats.user_id IS NOT ? ORDER BY seat",
                *(guild_id, match_id, user_id),
            )
            seats = tuple(Seat(*rival) for rival in rivals)
            found.append(RecentMatch(name, place, change, finished_at, seats))
        return tuple(found)

    async def opponents(self, guild_id: int, user_id: int) -> list[tuple[Seat, int, int]]:
        """Those met most, with wins over each and losses. All who erased their data are one."""
        rows = await self._db.rows(
            "SELECT max(theirs.user_id, -1) AS rival, coalesce(name, ''),"
            " sum(mine.place < theirs.place), sum(mine.place > theirs.place)"
            " FROM results AS mine INDEXED BY results_player"
            " CROSS JOIN results AS theirs USING (match_id)"
            " LEFT JOIN members ON members.user_id = theirs.user_id AND members.guild_id = ?1"
            " WHERE mine.guild_id = ?1 AND mine.user_id = ?2 AND theirs.user_id != ?2"
            " AND mine.ranked GROUP BY rival ORDER BY count(*) DESC, rival LIMIT ?3",
            *(guild_id, user_id, _OPPONENTS),
        )
        return [(Seat(id_, name), won, lost) for id_, name, won, lost in rows]

    async def _champions(self, board: _Board, page: int, user_id: int) -> Leaderboard:
        """A trophy belongs to the month in which its tournament's last match ended."""
        rows = await self._db.rows(
            "SELECT rank() OVER (ORDER BY count(*) DESC), user_id, members.name, count(*)"
            " FROM tournaments JOIN entrants ON tournament_id = tournaments.id"
            " JOIN members USING (guild_id, user_id)"
            f" WHERE guild_id = ? AND game_name = ? AND ? IN ('{ALL_TIME}', ("
            "  SELECT strftime('%Y-%m', max(finished_at), 'unixepoch') FROM pairings"
            "  JOIN matches ON matches.id = match_id WHERE tournament_id = tournaments.id))"
            f" AND trophy AND user_id NOT IN {_BARRED}"
            " GROUP BY user_id ORDER BY count(*) DESC, max(tournaments.id), user_id",
            *(*board, board[0]),
        )
        ranked = [Standing(n, id_, name, 0, 0, 0, None, None, won) for n, id_, name, won in rows]
        pages = max(1, -(-len(ranked) // PAGE_ROWS))
        page = min(page, pages - 1)
        own = next((row for row in ranked if row.user_id == user_id), None)
        shown, later = ranked[page * PAGE_ROWS :][:PAGE_ROWS], ranked[(page + 1) * PAGE_ROWS :]
        podium, others = (_medallists(each, Measure.TROPHIES) for each in (shown, later))
        return Leaderboard(tuple(shown), own, page, pages, podium, len(others))

    async def _standing(self, board: _Board, by: Measure, user_id: int) -> Standing | None:
        rows = await self._db.rows(f"SELECT {_ROW} FROM {_BOARD} AND user_id = ?", *board, user_id)
        if not rows or rows[0][by] is None:
            return None
        return Standing(await self._rank(board, by, rows[0][by]), *rows[0])

    async def _rank(self, board: _Board, by: Measure, figure: int) -> int:
        return 1 + await self._count(board, f"{by} > ?", figure)

    async def _count(self, board: _Board, which: str, *values: int) -> int:
        """Taking the few barred players away is quicker than testing every row."""
        count = await self._db.value(
            f"SELECT (SELECT count(*) FROM {_BOARD} AND {which}) - (SELECT count(*)"
            f" FROM {_BY_KEY} AND +{which} AND user_id IN {_BARRED})",
            *(*board, *values, *board, *values, board[0]),
        )
        return int(count)


def _medallists(rows: Sequence[Standing], by: Measure) -> tuple[Standing, ...]:
    """A medal needs something won, but nobody goes without one above somebody who has one."""
    top = [row for row in rows if row.rank <= PODIUM_PLACES]
    won = Measure.WINS if by is Measure.RATING else by
    lowest = max((row.rank for row in top if getattr(row, won)), default=0)
    return tuple(row for row in top if row.rank <= lowest)
