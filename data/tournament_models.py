"""A tournament, as values."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import count
from unicodedata import east_asian_width

from data.models import Pace
from engine.game import Options
from engine.words import normalised

IN_A_LIST = 22
"""How much of a player's name a list has room for, in narrow letters."""


def widened(text: str) -> str:
    """With two letters for each wide one."""
    return "".join("xx" if c in "MWmw" or east_asian_width(c) in "WF" else c for c in text)


def in_a_list(name: str) -> str:
    while len(widened(name)) > IN_A_LIST:
        name = name[:-1]
    return name


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    """It never began."""

    @property
    def open(self) -> bool:
        return self in (Stage.SIGN_UP, Stage.RUNNING)


class Presence(StrEnum):
    IN = "in"
    LEFT = "left"
    DROPPED = "dropped"
    """For not turning up."""


class Settlement(StrEnum):
    """How a pairing was settled."""

    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"
    VOID = "void"


class Ruling(StrEnum):
    """Whom an organiser gave a pairing's point, whatever happened in it."""

    FIRST = "first"
    SECOND = "second"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Entrant:
    number: int
    """Stands for them in pairings and controls, so that an erasure changes neither."""
    user_id: int
    """Negative for someone who erased their data."""
    name: str
    presence: Presence = Presence.IN
    removed: bool = False
    """By an organiser. They are neither paired nor ranked, whatever their presence."""
    showed_up: bool = False
    """They have moved or resigned in one of its matches."""
    missed_round: int = 0
    """The last round in which their time ran out before they had moved."""
    trophy: bool = False

    @property
    def erased(self) -> bool:
        return self.user_id < 0

    @property
    def active(self) -> bool:
        """The next round would pair them."""
        return self.presence is Presence.IN and not (self.removed or self.erased)


@dataclass(frozen=True, slots=True)
class Pairing:
    number: int
    """Counts from 0 through all the rounds."""
    round: int
    first: int
    """The entrant who starts."""
    second: int | None
    """None for a bye."""
    match_id: int | None = None
    playing: bool = False
    """That match has not ended."""
    decision: Settlement | None = None
    winner: int | None = None
    margin: int = 0
    """The winner's."""
    unplayed: bool = False
    """It was settled away from the table, or before both players had moved."""
    ruling: Ruling | None = None

    @property
    def scorer(self) -> int | None:
        """Who has the point."""
        return self.favoured_by(self.ruling) if self.ruling else self.winner

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    def favoured_by(self, ruling: Ruling) -> int | None:
        return {Ruling.FIRST: self.first, Ruling.SECOND: self.second}.get(ruling)

    def opponent(self, entrant: int) -> int | None:
        return self.second if entrant == self.first else self.first


@dataclass(frozen=True, kw_only=True)
class TournamentSummary:
    """A tournament without its players, which is enough for a list."""

    id: int = 0
    guild_id: int
    channel_id: int
    language: str | None = None
    name: str
    game_name: str
    options: Options = field(default_factory=dict)
    pace: Pace
    bank: int
    """Each player's seconds for a match."""
    rounds: int | None = None
    """None until the field decides it."""
    starts_at: float | None = None
    """In Unix time. None waits for an organiser."""
    reminds_at: float | None = None
    """When its entrants are reminded of that start, in Unix time."""
    reminded: bool = False
    lapses_at: float = 0
    """When a sign-up with no start closes, in Unix time."""
    stage: Stage = Stage.SIGN_UP
    round: int = 0
    restored: bool = False
    """It came back from a backup, and nobody has acted in it since."""
    old_scoring: bool = False
    """It ended when unplayed rounds added nothing to Buchholz, and keeps those places."""
    revision: int = 0

    @property
    def rounds_left(self) -> int:
        """Those not yet paired, once it has started."""
        return (self.rounds or 0) - self.round


@dataclass(frozen=True, kw_only=True)
class Tournament(TournamentSummary):
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()

    @cached_property
    def by_number(self) -> dict[int, Entrant]:
        return {entrant.number: entrant for entrant in self.entrants}

    @cached_property
    def cards(self) -> dict[int, list[Pairing]]:
        """By entrant, their pairings in order."""
        cards: dict[int, list[Pairing]] = {number: [] for number in self.by_number}
        for pairing in self.pairings:
            for player in pairing.players:
                cards[player].append(pairing)
        return cards

    @cached_property
    def tags(self) -> dict[int, str]:
        """By entrant, what follows a name that a list would show twice: " (1)", " (2)"."""
        looks = {each.number: in_a_list(normalised(each.name)) for each in self.entrants}
        uses = Counter(looks.values())
        tags = {}
        for number, look in looks.items():
            if uses[look] > 1:
                tags[number] = next(f" ({n})" for n in count(1) if not uses[f"{look} ({n})"])
                uses[look + tags[number]] = 1
        return tags

    @property
    def has_results(self) -> bool:
        """Until the end, a bye alone makes no standings."""
        won = (each for each in self.pairings if each.scorer is not None)
        return any(each.second is not None or self.stage is Stage.FINISHED for each in won)

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.active]

    @property
    def current(self) -> list[Pairing]:
        """This round's pairings, after any of an earlier round that is yet to be settled."""
        return [each for each in self.pairings if each.round == self.round or not each.decision]

    def tagged(self, entrant: Entrant) -> str:
        """A name that is theirs alone here, and short enough for a table."""
        tag = self.tags.get(entrant.number)
        return in_a_list(entrant.name) + tag if tag else entrant.name

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def pairing_in(self, match_id: int) -> Pairing | None:
        return next((each for each in self.pairings if each.match_id == match_id), None)

    def pairing_of(self, user_id: int) -> Pairing | None:
        """In this round."""
        entrant = self.entrant(user_id)
        return next((p for p in self.current if entrant and entrant.number in p.players), None)
