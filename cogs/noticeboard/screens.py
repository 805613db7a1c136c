"""What a noticeboard says, and the podium of a month that has ended."""

from dataclasses import dataclass

import discord

from cogs.core import watching
from cogs.core.boards import Ranking, period_name
from cogs.core.presenter import Presenters, ways_in
from cogs.core.screen import Screen, panel
from cogs.core.wording import name_of
from cogs.tournaments import words
from host import ALL_TIME, Host, Leaderboard, Measure, Status
from render.language import tr, trn
from render.text import bold, lines, listed, shortened, signed, url

MOST_SEARCHED = 100
MOST_NAMED = 2


@dataclass(frozen=True)
class NoticeboardScreens:
    """For the readers of one channel."""

    host: Host
    presenters: Presenters
    client: discord.Client
    guild_id: int
    channel_id: int

    async def board(self, month: str) -> Screen:
        ranking, top = await self._leaders(month)
        if not top.podium:
            ranking, top = await self._leaders(ALL_TIME)
        return panel(
            ranking.picture(top),
            lines(*(f"-# {step}" for step in ranking.medals(top, MOST_NAMED))),
            await self._daily(),
            await self._waiting(),
            await self._tournaments(),
            *ways_in(self.presenters),
        )

    async def month_end(self, month: str) -> Screen | None:
        ranking, top = await self._leaders(month)
        if not top.podium:
            return None
        heading = "### 🏆 " + tr("The podium of {month}", month=period_name(month))
        medals = lines(*ranking.medals(top, len(top.podium)))
        return panel(heading, ranking.picture(top), medals, *ways_in(self.presenters))

    async def _leaders(self, period: str) -> tuple[Ranking, Leaderboard]:
        game, presenter = next(iter(self.presenters.items()))
        by = Measure.POINTS if presenter.points_name else Measure.WINS
        top = await self.host.standings.leaderboard(self.guild_id, game, by, period)
        return Ranking(presenter, by, period), top

    async def _daily(self) -> str:
        rows = await self.host.daily.board(self.guild_id, self.host.daily.today, MOST_SEARCHED)
        if not (names := [bold(shortened(row.name)) for row in rows if row.rank == 1]):
            return "🌅 " + tr("Today's deal has no leader yet.")
        return "🌅 " + trn(
            "{players} leads today's deal, with {margin}.",
            "{players} lead today's deal, with {margin}.",
            len(names),
            players=listed(names, most=MOST_NAMED),
            margin=signed(rows[0].margin),
        )

    async def _waiting(self) -> str:
        lobbies = await self.host.summaries.open_in(self.guild_id, Status.LOBBY, MOST_SEARCHED)
        addresses = await self.host.addresses.of([lobby.id for lobby in lobbies])
        waiting = {}
        for lobby in reversed(lobbies):
            opener, at = lobby.seats[0], addresses[lobby.id]
            if (
                not lobby.terms.invited_id
                and len(lobby.seats) < max(lobby.game.seats)
                and self._in_sight(at.origin_id)
                and not await self.host.moderation.is_barred(self.guild_id, opener.user_id or 0)
            ):
                game = self._link(self.presenters[lobby.game.name].title, at.channel_id)
                waiting[opener.user_id] = f"{bold(shortened(name_of(opener)))} ({game})"
        if not waiting:
            return ""
        players = listed(list(waiting.values()), most=MOST_NAMED)
        return "🐪 " + tr("Looking for a game: {players}", players=players)

    async def _tournaments(self) -> str:
        names = [
            f"{bold(shortened(each.name, 20))} ({self._link(words.stage(each), each.channel_id)})"
            for each in await self.host.tournaments.summaries(self.guild_id, 0)
            if each.stage.open and self._in_sight(each.channel_id)
        ]
        return f"🏆 {listed(names, most=MOST_NAMED)}" if names else ""

    def _link(self, label: str, channel_id: int) -> str:
        """Unlike a mention of the channel, it has a length that we choose."""
        return f"[{label}]({url(self.guild_id, channel_id)})"

    def _in_sight(self, channel_id: int) -> bool:
        return watching.shown_to_readers(self.client, self.channel_id, channel_id)
