"""`/leaderboard`: who leads on a server."""

import re
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from babel.dates import format_skeleton
from discord import app_commands

from cogs.app.base import UNKNOWN_CONTROL, Cog, Press, Services, choices, command, control, number
from cogs.core.controls import Control
from cogs.core.paging import page_note, pager
from cogs.core.presenter import Presenter, rating_text
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from host import ALL_TIME, Leaderboard, Measure, Refusal, Standing
from host.match.ratings import PROVISIONAL_GAMES, provisional
from host.play.booking import month_of
from render.language import conventions, phrase, speaking, tr, trn
from render.text import MEDALS, bold, capitalised, escaped, lines

_MEASURES = {
    phrase("wins"): Measure.WINS,
    phrase("rating"): Measure.RATING,
    phrase("trophies"): Measure.TROPHIES,
}
"""Those that every game has."""
_PERIODS = (phrase("all time"), phrase("this month"), phrase("last month"))
_MONTH = "[1-9][0-9]{3}-(?:0[1-9]|1[0-2])"
_WRITTEN_PAGE = re.compile(rf"(\S+) (\S+) ({ALL_TIME}|{_MONTH}) (\S+) (\S+)")


@dataclass(frozen=True, slots=True)
class _Page:
    game: str
    by: str
    period: str
    number: int
    reader_id: int


class StandingsCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        games = self.presenters.items()
        points = dict.fromkeys(each.points_name for _, each in games if each.points_name)
        app_commands.choices(
            game=[app_commands.Choice(name=each.title, value=name) for name, each in games],
            by=choices(*points, *_MEASURES),
            period=choices(*_PERIODS),
        )(self.leaderboard)

    @command(description=phrase("Who leads on this server"))
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.describe(
        game=phrase("Which game"),
        by=phrase("What to rank by"),
        period=phrase("All time by default; months are in UTC"),
    )
    async def leaderboard(
        self, reply: Reply, game: str = "", by: str = "", period: str = "all time"
    ) -> None:
        now = self.host.now()
        first = datetime.fromtimestamp(now, UTC).replace(day=1)
        months = {"this month": now, "last month": (first - timedelta(days=1)).timestamp()}
        key = month_of(months[period]) if period in months else ALL_TIME
        page = _Page(game or next(iter(self.presenters)), by, key, 0, reply.user.id)
        with speaking(reply.shared_language):
            screen = await self._screen(reply, page)
        await reply.send(screen, private=False)

    @control("leaders")
    async def press_leaders(self, press: Press) -> None:
        page = _Page(next(iter(self.presenters)), "", ALL_TIME, 0, press.user_id)
        await press.reply.send(await self._screen(press.reply, page))

    @control("leaderboard")
    async def turn_page(self, press: Press) -> None:
        parts = _WRITTEN_PAGE.fullmatch(press.choice)
        if parts is None or parts[1] not in self.presenters:
            raise Refusal(UNKNOWN_CONTROL)
        game, by, period, page, reader = parts.groups()
        reply, wanted = press.reply, _Page(game, by, period, number(page), press.user_id)
        if number(reader) != press.user_id:  # they get a copy, with their own row on it
            await reply.send(await self._screen(reply, wanted))
            return
        with speaking(reply.language if press.private else reply.shared_language):
            screen = await self._screen(reply, wanted)
        await reply.update(screen)

    async def _screen(self, reply: Reply, page: _Page) -> Screen:
        presenter = self.presenters[page.game]
        if page.by not in _MEASURES:
            page = replace(page, by=presenter.points_name or "wins")
        by = _MEASURES.get(page.by, Measure.POINTS)
        board = await self.host.standings.leaderboard(
            reply.guild_id or 0, page.game, by, page.period, page.number, page.reader_id
        )
        rows = [_row(presenter, board, row, by) for row in board.rows]
        if board.own and board.own not in board.rows:
            rows += ["⋯", _row(presenter, board, board.own, by)]
        elif not rows and by is Measure.TROPHIES:
            rows += [tr("Nobody is on this board yet. A Jaipur tournament's champion gets on it.")]
        elif not rows:
            start = f"`{presenter.start_command}`"
            rows += [tr("Nobody is on this board yet. {command} starts a match.", command=start)]
        elif not board.own:
            rows += ["-# " + tr("{player} is not on this board.", player=escaped(reply.user.name))]

        def turn(to: int) -> Control:
            return Control("leaderboard", " ".join(map(str, astuple(replace(page, number=to)))))

        which = [
            capitalised(tr(page.by)),
            _period_name(page.period),
            page_note(board.page, board.pages),
        ]
        unsure = by is Measure.RATING and any(provisional(row.rated_games) for row in board.rows)
        caveat = tr(
            "? marks a provisional rating: fewer than {games} rated matches.",
            games=PROVISIONAL_GAMES,
        )
        return panel(
            f"## 🏆 {presenter.title}\n-# {' · '.join(filter(None, which))}",
            lines(*rows),
            f"-# {caveat}" if unsure else None,
            pager(board.page, board.pages, turn),
        )


def _period_name(period: str) -> str:
    if period == ALL_TIME:
        return tr("all time")
    return format_skeleton("yMMMM", datetime.fromisoformat(f"{period}-01"), locale=conventions())


def _row(presenter: Presenter[Any], board: Leaderboard, row: Standing, by: Measure) -> str:
    figures = {Measure.WINS: tr("won {wins} of {played}", wins=row.wins, played=row.played)}
    if by is Measure.TROPHIES:
        figures = {by: trn("{count} trophy", "{count} trophies", row.trophies)}
    elif by is Measure.RATING:
        figures[by] = rating_text(row.rating, row.rated_games)
    elif presenter.points_name:
        figures[Measure.POINTS] = presenter.points(row.points)
    main = figures.pop(by)
    rest = " · ".join([*figures.values(), *([tr("you")] if row == board.own else [])])
    earned = {
        Measure.POINTS: row.points,
        Measure.WINS: row.wins,
        # A medal takes a win, but nobody goes without one above somebody who has one.
        Measure.RATING: any(e.wins for e in (row, *board.rows) if row.rank <= e.rank <= 3),
        Measure.TROPHIES: row.trophies,
    }[by]
    rank = f"`#{row.rank}` {MEDALS.get(row.rank, '') if earned else ''}".strip()
    return lines(f"{rank} {bold(row.name)} · **{main}**", rest and f"-# {rest}")
