"""`/leaderboard`: who leads on a server."""

import re
from dataclasses import astuple, dataclass, replace
from typing import Self

from discord import app_commands

from cogs.app.base import Cog, Press, Services, choices, command, control, number
from cogs.core.boards import Ranking
from cogs.core.controls import Control, Menu, Option, Row
from cogs.core.finding import MOST_CHOICES
from cogs.core.paging import page_note, pager
from cogs.core.presenter import find_button
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from host import ALL_TIME, Leaderboard, Measure, UnknownControl
from host.match.ratings import provisional
from host.play.booking import month_before, month_of
from render.language import phrase, speaking, tr
from render.text import MEDALS, bold, capitalised, escaped, lines, shortened, visible

LONGEST_SERVER_NAME = 60

_MEASURES = {
    phrase("wins"): Measure.WINS,
    phrase("rating"): Measure.RATING,
    phrase("trophies"): Measure.TROPHIES,
}
"""Those that every game has."""
_PERIODS = {phrase("all time"): "all", phrase("this month"): "this", phrase("last month"): "last"}
_WRITTEN_PAGE = re.compile(r"(\S+) (\S+) (all|this|last) (\S+) (\S+) (\S+)")


@dataclass(frozen=True, slots=True)
class _Page:
    game: str
    by: str
    period: str
    number: int
    reader_id: int
    guild_id: int = 0
    """In a DM, the server that they chose."""

    def __str__(self) -> str:
        return " ".join(map(str, astuple(self)))

    @classmethod
    def read(cls, written: str) -> Self:
        if (parts := _WRITTEN_PAGE.fullmatch(written)) is None:
            raise UnknownControl
        return cls(parts[1], parts[2], parts[3], *map(number, parts.groups()[3:]))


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
    @app_commands.describe(
        game=phrase("Which game"),
        by=phrase("What to rank by"),
        period=phrase("All time by default; months are in UTC"),
    )
    async def leaderboard(
        self, reply: Reply, game: str = "", by: str = "", period: str = "all time"
    ) -> None:
        game = game or next(iter(self.presenters))
        page = _Page(game, by, _PERIODS[period], 0, reply.user.id)
        private = reply.guild_id is None
        await reply.send(await self._screen(reply, page, private=private), private=private)

    @control("leaders")
    async def press_leaders(self, press: Press) -> None:
        page = _Page(next(iter(self.presenters)), "", "all", 0, press.user_id)
        await press.reply.send(await self._screen(press.reply, page, private=True))

    @control("leaderboard")
    async def turn_page(self, press: Press) -> None:
        reply, page = press.reply, _Page.read(press.choice)
        if page.game not in self.presenters:
            raise UnknownControl
        if page.reader_id != press.user_id:  # they get a copy, with their own row on it
            copy = replace(page, reader_id=press.user_id)
            await reply.send(await self._screen(reply, copy, private=True))
            return
        private = press.private or reply.guild_id is None
        await reply.update(await self._screen(reply, page, private=private))

    async def _screen(self, reply: Reply, page: _Page, *, private: bool) -> Screen:
        presenter = self.presenters[page.game]
        servers = {} if reply.guild_id else await servers_played_on(self, reply.user.id)
        if page.by not in _MEASURES:
            page = replace(page, by=presenter.points_name or "wins")
        if servers and page.guild_id not in servers:
            page = replace(page, guild_id=next(iter(servers)))
        month = month_of(self.host.now())
        period = {"this": month, "last": month_before(month)}.get(page.period, ALL_TIME)
        ranking = Ranking(presenter, _MEASURES.get(page.by, Measure.POINTS), period)
        which = (reply.guild_id or page.guild_id, page.game, ranking.by, period)
        board = await self.host.standings.leaderboard(*which, page.number, page.reader_id)
        top = await self.host.standings.leaderboard(*which) if board.page else board

        def turn(to: int) -> Control:
            return Control("leaderboard", str(replace(page, number=to)))

        with speaking(reply.language if private else reply.shared_language):
            return panel(
                ranking.picture(top),
                _rows(ranking, board, top, reply.user.name, private=private),
                pager(board.page, board.pages, turn) if board.rows else [find_button(page.game)],
                *self._menus(replace(page, number=0), servers),
            )

    def _menus(self, page: _Page, servers: dict[int, str]) -> list[Row]:
        boards = {
            replace(page, game=game, by=by): f"{presenter.title} · {tr(by)}"
            for game, presenter in self.presenters.items()
            for by in filter(None, (presenter.points_name, *_MEASURES))
        }
        periods = {replace(page, period=it): capitalised(tr(name)) for name, it in _PERIODS.items()}
        elsewhere = {replace(page, guild_id=id_): name for id_, name in servers.items()}
        menus = {tr("Game"): boards, tr("Period"): periods, tr("Another server…"): elsewhere}
        rows: list[Row] = []
        for tag, (title, pages) in enumerate(menus.items()):
            if options := [Option(name, str(to), chosen=to == page) for to, name in pages.items()]:
                rows.append([Menu(title, Control("leaderboard", tag=tag), options)])
        return rows


async def servers_played_on(cog: Cog, user_id: int) -> dict[int, str]:
    """For a menu in the DM: their names by id, the latest first."""
    ids = await cog.host.players.servers_played_on(user_id)
    guilds = list(filter(None, map(cog.client.get_guild, ids)))
    return {guild.id: visible(guild.name, LONGEST_SERVER_NAME) for guild in guilds[:MOST_CHOICES]}


def _rows(
    ranking: Ranking, board: Leaderboard, top: Leaderboard, reader: str, *, private: bool
) -> str:
    if not board.rows and ranking.by is Measure.TROPHIES:
        return tr("Nobody is on this board yet. A Jaipur tournament's champion gets on it.")
    if not board.rows:
        return tr("Nobody is on this board yet. One match is enough to get on it.")
    rows, medals = [], {row.rank: MEDALS[row.rank] for row in top.podium}
    for row in sorted(dict.fromkeys(filter(None, [*board.rows, board.own])), key=lambda r: r.rank):
        rank = f"`#{row.rank}` {medals.get(row.rank, '')}".strip()
        you = f" · {tr('you')}" if private and row == board.own else ""
        rows.append(f"{rank} {bold(shortened(row.name, 13))} · **{ranking.figure(row)}**{you}")
    notes = [page_note(board.page, board.pages)]
    if ranking.by is Measure.RATING and any(provisional(row.rated_games) for row in board.rows):
        notes.append(tr("? = provisional"))
    if not board.own:
        notes.append(tr("{player} is not on this board.", player=escaped(shortened(reader))))
    return lines(*rows, "-# " + " · ".join(filter(None, notes)) if any(notes) else None)
