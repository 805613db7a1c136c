"""A race from the crowd to the finish: who may do what, and what follows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Self

from engine.errors import IllegalMove, Series, phrase
from engine.game import Game, Options, Outcome, StandIn
from engine.jodhpur import routes
from engine.jodhpur.cards import ACE, JOKER, SUITS, Booster, Columns, Flip, Lane
from engine.jodhpur.computer import choose_move
from engine.jodhpur.events import Earning, Event, Flipped, JokerActed, Moved
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick, Step, read_move
from engine.jodhpur.road import Road
from engine.jodhpur.views import Phase, RaceView
from engine.shuffle import shuffled

MAX_FLIPS = 100
CARDS_FOR_THE_FAN = 3
JOKER_DISCARDS = 2

_NOT_NOW = {
    Phase.PICKING: phrase(
        "The drivers are picking starting lanes, one at a time. Wait to be called."
    ),
    Phase.GUESSING: phrase(
        "Guesses are open. Play a booster if you like, then guess left or right."
    ),
    Phase.DRIVING: phrase(
        "The last flip's points are being spent, one driver at a time. "
        "Guesses and boosters open again after that."
    ),
    Phase.OVER: phrase("The race is over."),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Race:
    seed: bytes = field(repr=False)
    columns: Columns = field(repr=False)
    guesses: tuple[Lane | None, ...] = field(repr=False)
    specials: bool
    crowd: tuple[Flip, Flip]
    boosters: tuple[tuple[Booster, ...], ...]
    called: tuple[int, ...]
    """The seats still to pick a lane or to drive, in order."""
    road: Road = field(default_factory=Road)
    last: Flipped | None = None
    events: tuple[Event, ...] = ()
    deals: int = 1
    turn: int = 0

    @classmethod
    def start(cls, seed: bytes, seats: int, options: Options) -> Self:
        """Deal, and turn up the crowd. The seed decides all later chance too."""
        first, columns = Columns.deal(seed, 1).flip()
        second, columns = columns.flip()
        crowd = (first, second)
        return cls(
            seed=seed,
            columns=columns,
            guesses=(None,) * seats,
            specials=bool(options["specials"]),
            crowd=crowd,
            boosters=tuple(_boosters(crowd, seat) for seat in range(seats)),
            called=_picking_order(crowd, shuffled(range(seats), seed, "picking order")),
        )

    @property
    def flips(self) -> int:
        return self.last.number if self.last else 0

    @property
    def phase(self) -> Phase:
        if self.road.finished:
            return Phase.OVER
        if self.called:
            return Phase.DRIVING if self.last else Phase.PICKING
        return Phase.GUESSING if self.flips < MAX_FLIPS else Phase.OVER

    @property
    def waiting_for(self) -> tuple[int, ...]:
        match self.phase:
            case Phase.OVER:
                return ()
            case Phase.GUESSING:
                return tuple(seat for seat, guess in enumerate(self.guesses) if guess is None)
        return self.called[:1]

    @property
    def points(self) -> tuple[int, ...]:
        return (0,) * len(self.boosters)

    @property
    def under_way(self) -> bool:
        return self.flips > 0

    @property
    def outcome(self) -> Outcome | None:
        if self.phase is not Phase.OVER:
            return None
        order = self.road.order
        beat_the_deck = len(order) == 1 and self.road.finished
        return Outcome(
            places=tuple(order.index(seat) + 1 for seat in range(len(order))),
            feats=tuple({"flips": self.flips} if beat_the_deck else {} for _ in order),
        )

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        return self.view(None).legal_moves(seat)

    def routine_move(self, seat: int) -> Drive | None:
        points = self.view(None).to_spend(seat)
        return routes.clear_drive(self.road, seat, points) if points else None

    def play(self, seat: int, move: Move) -> Self:
        match move, self.phase:
            case Guess(lane), Phase.GUESSING:
                return self._guess(seat, lane)
            case Boost() as boost, Phase.GUESSING:
                return self._boost(seat, boost)
            case Pick(lane), Phase.PICKING if seat in self.waiting_for:
                return self._next(self.road.enter(seat, lane))
            case Drive() as drive, Phase.DRIVING if seat in self.waiting_for:
                return self._drive(seat, drive)
        raise IllegalMove(self._not_now(seat))

    def leave(self, seat: int) -> Self:
        return self

    def view(self, seat: int | None) -> RaceView:
        own = tuple(guess if other == seat else None for other, guess in enumerate(self.guesses))
        return RaceView(
            seat=seat,
            specials=self.specials,
            phase=self.phase,
            waiting_for=self.waiting_for,
            road=self.road,
            crowd=self.crowd,
            boosters=self.boosters,
            guesses=own,
            flips=self.flips,
            last=self.last,
            events=self.events,
        )

    def reveal(self) -> RaceView:
        return replace(self.view(None), guesses=self.guesses)

    def _not_now(self, seat: int) -> str:
        if seat in self.waiting_for and self.phase is Phase.PICKING:
            return phrase("Pick your starting lane first: left or right.")
        if seat in self.waiting_for and self.phase is Phase.DRIVING:
            return phrase("You have points to spend first. Choose a route, or stay put.")
        return _NOT_NOW[self.phase]

    def _guess(self, seat: int, lane: Lane) -> Self:
        if self.guesses[seat]:
            raise IllegalMove(
                "Your guess is “{side}”, and a guess stands. "
                "You may still play a booster before the flip.",
                side=self.guesses[seat],
            )
        guessed = replace(self, guesses=(*self.guesses[:seat], lane, *self.guesses[seat + 1 :]))
        return guessed if guessed.waiting_for else guessed._flip()

    def _boost(self, seat: int, boost: Boost) -> Self:
        held = self.boosters[seat]
        if not held:
            raise IllegalMove(
                "Each booster works once, and you have played all of yours. "
                "The rest is up to your guesses."
            )
        if boost.booster not in held:
            raise IllegalMove(
                "You hold no {booster}, and each booster works once. You still have: {held}.",
                booster=boost.booster,
                held=Series(held),
            )
        steps = routes.boost_steps(self.road, seat, boost)
        kept = tuple(booster for booster in held if booster is not boost.booster)
        return replace(
            self,
            road=routes.follow(self.road, seat, steps),
            boosters=(*self.boosters[:seat], kept, *self.boosters[seat + 1 :]),
            events=(*self.events, Moved(seat, steps, boost.booster)),
        )

    def _drive(self, seat: int, drive: Drive) -> Self:
        listed = routes.listed_drive(self.road, seat, self.view(None).to_spend(seat), drive)
        if listed != drive:
            raise IllegalMove('That route ends where "{route}" does. Take that one.', route=listed)
        return self._next(routes.follow(self.road, seat, drive.steps), Moved(seat, drive.steps))

    def _next(self, road: Road, *events: Event) -> Self:
        """Close the called driver's turn."""
        done = replace(self, road=road, called=self.called[1:], events=(*self.events, *events))
        return done._new_turn()

    def _flip(self) -> Self:
        flip, columns = self.columns.flip()
        earnings = tuple(
            _earning(flip, seat, guess, specials=self.specials)
            for seat, guess in enumerate(self.guesses)
            if guess
        )
        flipped = Flipped(self.flips + 1, flip, earnings)
        order = _driving_order(flip, self.road)
        race = replace(
            self,
            columns=columns,
            guesses=(None,) * len(earnings),
            called=tuple(seat for seat in order if earnings[seat].points),
            last=flipped,
            events=(*self._fresh_boosts(), flipped),
        )
        for lane, card in zip(Lane, flip, strict=True):
            if self.specials and card == JOKER and not race.road.finished:
                race = race._joker(lane)
        for seat, earning in enumerate(earnings):
            if earning.broke_down and not race.road.finished:
                race = replace(race, road=race.road.break_down(seat))
        return race._new_turn()

    def _joker(self, lane: Lane) -> Self:
        road, events = self.road, (*self.events, JokerActed(lane))
        for seat in road.order:
            if road[seat].lane is lane and road.allows(seat, Step.FORWARD):
                road = road.step(seat, Step.FORWARD)
                events += (Moved(seat, (Step.FORWARD,)),)
        columns = self.columns.discard(lane.other, JOKER_DISCARDS)
        return replace(self, road=road, columns=columns, events=events)

    def _new_turn(self) -> Self:
        race = replace(self, turn=self.turn + 1)
        if race.phase is not Phase.GUESSING or race.columns.flips_left:
            return race
        return replace(race, columns=Columns.deal(self.seed, self.deals + 1), deals=self.deals + 1)

    def _fresh_boosts(self) -> list[Event]:
        """The boosters played since guesses opened, which belong to the coming flip's story."""
        boosts = takewhile(lambda each: isinstance(each, Moved) and each.booster, self.events[::-1])
        return list(boosts)[::-1]


def _picking_order(crowd: Sequence[Flip], drawn: Sequence[int]) -> tuple[int, ...]:
    """The crowd's drivers flip by flip, higher card first, and then the rest as `drawn`."""
    cards = (card for flip in crowd for card in sorted(flip, key=lambda card: -card.rank))
    cheered = (SUITS.index(card.suit) for card in cards if card.suit)
    return tuple(seat for seat in dict.fromkeys((*cheered, *drawn)) if seat in drawn)


def _boosters(crowd: Sequence[Flip], seat: int) -> tuple[Booster, ...]:
    if sum(len(flip.ranks_of(seat)) for flip in crowd) >= CARDS_FOR_THE_FAN:
        return Booster.QUEEN, Booster.KING, Booster.FAN
    return Booster.QUEEN, Booster.KING


def _earning(flip: Flip, seat: int, guess: Lane, *, specials: bool) -> Earning:
    ranks = flip.ranks_of(seat)
    return Earning(
        guess,
        called=flip.higher in (guess, None),
        suit_cards=len(ranks),
        broke_down=specials and ACE in ranks,
    )


def _driving_order(flip: Flip, road: Road) -> list[int]:
    """Flipped suits first, lowest card first; race order settles the rest."""
    return sorted(road.order, key=lambda seat: min(flip.ranks_of(seat), default=float("inf")))


_FIRST_RULES = Game(
    name="jodhpur",
    rules_version=1,
    seats=range(1, 5),
    options={"specials": (False, True)},
    start=Race.start,
    read=read_move,
    choose=choose_move,
    think_seconds=0,
    live_seconds=45,
    stand_in=StandIn("easy", misses_allowed=3),
    leavers_by_order=False,
)
JODHPUR = replace(_FIRST_RULES, rules_version=2, leavers_by_order=True, earlier=(_FIRST_RULES,))
