"""One deal a day, the same for everyone, and one attempt at it each."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from data import daily as store
from data.daily import Deal
from data.database import StoreError, Transaction
from data.deletions import Deletions
from data.models import Address, Pace, Source
from engine.game import AnyGame, Options
from engine.log import Position
from host.errors import Refusal
from host.match import turns
from host.match.clock import DAY, HOUR
from host.match.values import Match, Person, Terms
from host.play.computers import Computers, Repeatable
from host.play.lobbies import Lobbies
from host.play.matches import Matches
from host.play.players import Players
from host.play.seating import Seating, new_seed
from host.play.summaries import Summaries
from host.runtime.part import Part
from host.runtime.play_time import LONG_OUTAGE

PAR_TIMER = "par"
SEAT = 0
"""The player's. The deal decides who starts."""
STILL_AT_IT = HOUR
"""An attempt this young is not dropped for the next day's deal."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DailyRules:
    """What a game supplies to have a daily deal."""

    game: AnyGame
    options: Options
    level: str
    opponent: Repeatable
    margin: Callable[[Any, int], int]
    """By how much a seat won, given its view at the end."""


@dataclass(eq=False)
class DailyDeals(Part):
    _deletions: Deletions
    _matches: Matches
    _summaries: Summaries
    _seating: Seating
    _lobbies: Lobbies
    _players: Players
    _computers: Computers

    def __post_init__(self) -> None:
        self.attempt = partial(store.attempt, self._db)
        self.attempt_in = partial(store.attempt_in, self._db)
        self.last_listed_on = partial(store.last_listed_on, self._db)
        self.board = partial(store.board, self._db)
        self.best_against_par = partial(store.best_against_par, self._db)

    def offer(self, rules: DailyRules) -> None:
        self._rules = rules
        self._computers.repeatable[Source.DAILY] = rules.opponent
        self._matches.on_finish.append(self._score)
        self._timers.handlers[PAR_TIMER] = self._work_out_par

    @property
    def today(self) -> int:
        return int(self._now() // DAY)

    async def current(self, user_id: int) -> Match | None:
        """A player's attempt of today, or the one that midnight caught them in."""
        if attempt := await self.attempt(user_id, self.today):
            return await self._matches.get(attempt.match_id)
        for id_ in await self._running(user_id):
            match = await self._matches.get(id_)
            # In play time, so that neither runs out while the bot is down.
            taken = sum(match.clock.spent(self._play_time.now(), match.awaited))
            if taken < max(STILL_AT_IT, DAY - match.seated_at % DAY):
                return match
        return None

    async def begin(self, player: Person, guild_id: int | None, address: Address) -> Match:
        """Seat a player at today's deal, and close any earlier attempt that they left open."""
        rules = self._rules
        async with self._lobbies.admitting:
            if match := await self.current(player.id):
                return match
            day = self.today
            deal = await store.deal(self._db, day) or Deal(day, new_seed())
            if self._deletions.time_of(f"{player.id} played {day}"):
                raise Refusal(
                    "You played today's deal before deleting your data. "
                    "The next one comes at midnight UTC."
                )
            for id_ in await self._running(player.id):
                await self._matches.change(id_, lambda m: turns.close(m) if m.running else m)
            terms = Terms(
                game=rules.game,
                options=rules.options,
                pace=Pace.UNTIMED,
                guild_id=guild_id,
                computers=1,
                level=rules.level,
            )

            async def enter(tx: Transaction, seated: Match) -> None:
                await store.begin(tx, deal, seated.id, player.id)
                if guild_id:
                    await store.list_on(tx, seated.id, guild_id)

            seats = [await self._players.enrol(player, guild_id)]
            return await self._seating.seat(
                terms, seats, Source.DAILY, address, seed=deal.seed, also=enter
            )

    async def list_on(self, guild_id: int | None, player: Person, match: Match) -> None:
        """Put an attempt on a server's board too, unless that day's board is closed."""
        async with self._lobbies.admitting:  # or enrolling could undo an erasure
            attempt = await self.attempt_in(match.id)
            if not (guild_id and attempt and attempt.day == self.today):
                return
            if guild_id != await self.last_listed_on(match.id):
                with suppress(StoreError):  # looking must work even when saving does not
                    await self._players.enrol(player, guild_id)
                    async with self._db.transaction() as tx:
                        await store.list_on(tx, match.id, guild_id)

    async def streak(self, user_id: int, day: int | None = None) -> int:
        """As of a day, or else now. Not having played yet today does not break it."""
        ending = partial(store.streak, self._db, user_id, excused=await self._days_off())
        if day:
            return await ending(day)
        return await ending(self.today) or await ending(self.today - 1)

    async def _days_off(self) -> list[int]:
        """The days for most of which the bot was down. They break no streak."""
        return [
            day
            for began, ended in await self._play_time.long_outages()
            for day in range(int(began // DAY), int(ended // DAY) + 1)
            if min(ended, (day + 1) * DAY) - max(began, day * DAY) > LONG_OUTAGE
        ]

    async def _running(self, user_id: int) -> list[int]:
        playing = await self._summaries.playing(user_id)
        return [match.id for match in playing if match.source is Source.DAILY]

    async def _score(self, tx: Transaction, match: Match) -> None:
        daily = match.source is Source.DAILY
        if not (daily and match.result and (attempt := await store.attempt_in(tx, match.id))):
            return
        cut_short = match.position.closed or match.position.departures
        margin = None if cut_short else self._rules.margin(match.view(SEAT), SEAT)
        await store.finish(tx, match.id, margin, late=match.result.finished_at // DAY > attempt.day)
        if margin is not None and attempt.par is None:
            await self._timers.soon(tx, PAR_TIMER, attempt.day)

    async def _work_out_par(self, day: int) -> None:
        """The opponent plays both seats. Each move is its own job, so that others' get by."""
        rules = self._rules
        deal = await store.deal(self._db, day)
        if deal is None or deal.par is not None:
            return
        position = Position.opening(rules.game, deal.seed, 2, rules.options)
        while not position.over:
            seat = position.waiting_for[0]
            thought = partial(rules.opponent, position.state.view(seat), deal.seed)
            position = position.play(seat, await self._computers.thinker.run(thought))
        async with self._db.transaction() as tx:
            waiting = await store.set_par(tx, day, rules.margin(position.state.view(SEAT), SEAT))
        for match_id in waiting:
            await self._matches.refresh(match_id)

    async def note_erasure(self, user_id: int) -> None:
        """So that erasing an attempt does not give another."""
        if await self.attempt(user_id, day := self.today):
            await self._deletions.add(f"{user_id} played {day}", day * DAY)
