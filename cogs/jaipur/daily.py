"""The daily deal: playing it, its result, a server's board, and sharing."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from babel.dates import format_skeleton
from cachetools import TTLCache
from discord import ButtonStyle

from cogs.app.base import Cog, Press, Services, control
from cogs.app.places import new_address, playable_channel, require_playable
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.screen import Part, Screen, panel, plain
from engine.jaipur.game import JAIPUR, daily_move, margin
from host import Attempt, DailyRank, Match, Refusal, Source, UnknownControl
from host.match.clock import DAY, HOUR
from host.play.daily import DailyRules
from render.language import conventions, speaking, tr, trn
from render.text import bold, countdown, lines, listed, shortened, signed

RULES = DailyRules(
    game=JAIPUR, options={"length": "round"}, level="hard", opponent=daily_move, margin=margin
)
ROWS_SHOWN = 10
WINNERS_SHOWN = 3


class DailyCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._daily = self.host.daily
        self._daily.offer(RULES)
        self.courier.footers[Source.DAILY] = self._footer
        self._shared: TTLCache[tuple[int, int], bool] = TTLCache(5000, HOUR, self.host.steady)
        """The attempts that were lately shared, with where."""

    async def play(self, reply: Reply) -> None:
        """Begin today's attempt, go on with it, or show how it stands beside the others."""
        match = await self._daily.current(reply.user.id)
        if match is None:
            channel_id = await playable_channel(self.host, reply)
            # A command that Discord has given up on must use no attempt, and only this tells.
            await reply.acknowledge(private=bool(reply.guild_id))
            if reply.timed_out:
                return
            here = await new_address(self.host, reply, reply.guild_id, channel_id)
            address = replace(here, public=False, wants_thread=False)
            match = await self._daily.begin(reply.user, reply.guild_id, address)
        await self._daily.list_on(reply.guild_id, reply.user, match)
        if match.running:
            self.courier.send_hand(reply, match)
        else:
            await reply.send(await self._board(reply.guild_id, await self._attempt(match)))

    @control("jaipur.daily")
    async def press_daily(self, press: Press) -> None:
        await self.play(press.reply)

    @control("jaipur.share")
    async def press_share(self, press: Press) -> None:
        reply, match = press.reply, press.match_of(JAIPUR)
        match.seat_for(press.user_id)
        attempt = await self._attempt(match)
        if attempt.margin is None:
            raise UnknownControl
        if attempt.par is None:
            raise Refusal("Par is still being worked out. Try again in a moment.")
        await require_playable(self.host, reply)
        await self._daily.list_on(reply.guild_id, reply.user, match)
        with speaking(reply.shared_language):
            heading = f"🐪 {_title(attempt)} · {bold(reply.user.name)}"
            result = lines(heading, _score(attempt), await self._streak(attempt))
            play = Button(tr("Play today's deal"), Control("jaipur.daily"), ButtonStyle.primary)
        if (key := (match.id, reply.channel_id)) in self._shared:
            raise Refusal("You have already shared this result here.")
        self._shared[key] = True
        try:
            await reply.send(plain(result, [play]), private=False)
        except BaseException:
            self._shared.pop(key, None)
            raise
        if reply.guild_id is None:
            await reply.tell(tr("To share it with a server, run `/jaipur daily` there."))

    async def profile_lines(self, guild_id: int, user_id: int) -> list[str]:
        streak = await self._daily.streak(user_id)
        best = await self._daily.best_against_par(user_id)
        facts = [_streak_line(streak)] if streak else []
        if best is not None:
            facts.append(tr("Best daily deal: {result}", result=f"**{_against_par(best)}**"))
        return facts

    async def _attempt(self, match: Match) -> Attempt:
        if (attempt := await self._daily.attempt_in(match.id)) is None:
            raise UnknownControl
        return attempt

    async def _footer(self, match: Match, seat: int) -> Sequence[Part]:
        """Under the hand: the terms while it is played, and then the result."""
        if (attempt := await self._daily.attempt_in(match.id)) is None:
            return []
        if match.running:
            terms = self._terms(attempt, match)
            return [f"-# {terms}"] if terms else []
        guild_id = await self._daily.last_listed_on(match.id)
        par_note = tr("Par is the hard computer's margin from your seat.")
        notes = f"-# {par_note} " + tr("`/jaipur daily` shows the day's board.")
        log = Button(tr("Log"), Control.on(match, "jaipur.log"))
        return [lines(await self._result(guild_id, attempt), notes), [*_share(attempt), log]]

    def _terms(self, attempt: Attempt, match: Match) -> str | None:
        """Only while they matter, since the hand must fit a phone's screen."""
        if attempt.day < self._daily.today:
            return tr("Past midnight: counts only for your streak.")
        if (attempt.day + 1) * DAY - self.host.now() < HOUR:
            return tr("Today's board closes {when}.", when=_end_of(attempt))
        return tr("One attempt, and every rupee counts.") if match.turn <= 1 else None

    async def _result(self, guild_id: int | None, attempt: Attempt) -> str:
        guild = self.client.get_guild(guild_id) if guild_id else None
        rows = await self._daily.board(guild.id, attempt.day, 0, attempt.user_id) if guild else []
        rank = None
        if guild and rows:
            rank = "🏁 " + tr(
                "Rank **{rank}** of {players} on {server}",
                rank=rows[0].rank,
                players=rows[0].out_of,
                server=bold(shortened(guild.name)),
            )
        return lines(f"### {_title(attempt)}", _score(attempt), rank, await self._streak(attempt))

    async def _streak(self, attempt: Attempt) -> str | None:
        streak = await self._daily.streak(attempt.user_id, attempt.day)
        return f"🔥 {_streak_line(streak)}" if streak else None

    async def _board(self, guild_id: int | None, attempt: Attempt) -> Screen:
        board = tr("Run `/jaipur daily` in a server to join its board.")
        if guild_id:
            rows = await self._daily.board(guild_id, attempt.day, ROWS_SHOWN, attempt.user_id)
            winners = await self._daily.board(guild_id, attempt.day - 1, WINNERS_SHOWN)
            board = lines(_table(rows, attempt.user_id), _winners(winners))
        note = tr("The next deal, and this one's review, open {when}.", when=_end_of(attempt))
        return panel(
            await self._result(guild_id, attempt),
            lines(board, f"-# {note}"),
            [*_share(attempt), *await self._review(attempt)],
            framed=False,
        )

    async def _review(self, attempt: Attempt) -> list[Button]:
        """Of the same player's attempt on the day before."""
        earlier = await self._daily.attempt(attempt.user_id, attempt.day - 1)
        return [
            Button(tr("Yesterday's review"), Control.on(match, "jaipur.review"))
            for match in await self.host.matches.readable([earlier.match_id] if earlier else [])
            if isinstance(match, Match) and match.turn
        ]


def _title(attempt: Attempt) -> str:
    day = datetime.fromtimestamp(attempt.day * DAY, UTC)
    return tr("Daily deal, {date}", date=format_skeleton("MMMd", day, locale=conventions()))


def _end_of(attempt: Attempt) -> str:
    return countdown((attempt.day + 1) * DAY)


def _score(attempt: Attempt) -> str:
    if attempt.margin is None:
        return tr("This attempt has no result.")
    against = tr("Par is being worked out…")
    if attempt.par is not None:
        label = tr("par: {margin}", margin=signed(attempt.par))
        against = f"**{_against_par(attempt.margin - attempt.par)}** ({label})"
    late = tr("It was finished after its day ended, so it is on no board.")
    return lines(
        "🪙 " + tr("Margin: **{margin}**", margin=signed(attempt.margin)),
        f"⛳ {against}",
        f"-# {late}" if attempt.late else None,
    )


def _against_par(difference: int) -> str:
    if difference > 0:
        return trn("{count} better than par", "{count} better than par", difference)
    if difference < 0:
        return trn("{count} short of par", "{count} short of par", -difference)
    return tr("Level with par")


def _streak_line(days: int) -> str:
    return trn("Daily streak: **{count} day**", "Daily streak: **{count} days**", days)


def _share(attempt: Attempt) -> list[Button]:
    share = Control("jaipur.share", match_id=attempt.match_id)
    return [] if attempt.margin is None else [Button(tr("Share"), share, ButtonStyle.primary)]


def _table(rows: Sequence[DailyRank], user_id: int) -> str:
    ranked = [
        f"`#{row.rank}` {bold(shortened(row.name, 18))} · {signed(row.margin)}"
        + " ◂" * (row.user_id == user_id)
        for row in rows
    ]
    return lines("### " + tr("Today's board"), *ranked or [tr("Nobody here has a result yet.")])


def _winners(rows: Sequence[DailyRank]) -> str:
    if not (names := [bold(shortened(row.name)) for row in rows if row.rank == 1]):
        return ""
    return "-# 🏆 " + trn(
        "Yesterday's winner: {names}, with {margin}",
        "Yesterday's winners: {names}, with {margin}",
        len(names),
        names=listed(names),
        margin=signed(rows[0].margin),
    )
