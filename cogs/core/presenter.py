"""What a game must be able to show, and the buttons that every game's screens share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.paging import page_note, pager, pages_of
from cogs.core.screen import Part, Screen, panel
from engine.game import AnyGame
from host import Pace, Snapshot, Summary
from render.language import tr
from render.text import duration

ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class Switch:
    """An on-or-off preference. The label and the description are marked with `phrase`."""

    name: str
    """What it is stored under. Unless that is a field of `Preferences`, it starts off."""
    label: str
    about: str


class Presenter(ABC, Generic[ViewT]):
    game: ClassVar[AnyGame]
    title: ClassVar[str]
    default_pace: ClassVar[Pace]
    start_command: ClassVar[str]
    """What to type to open a match."""
    points_name: ClassVar[str] = ""
    """A `phrase` for what players earn besides wins, if anything: a choice of `/leaderboard`."""
    points_art: ClassVar[tuple[str, str] | None] = None
    """The package and name of a drawing of one, for a podium."""
    has_hands: ClassVar[bool] = False
    """Whether players hold secrets. If not, they get a hand only when the table will not do."""
    hand_action: ClassVar[str] = ""
    """An action that is on a running match's hand, and on no other private message."""
    switches: ClassVar[tuple[Switch, ...]] = ()
    """The preferences that only this game has a use for."""

    @abstractmethod
    def lobby(self, lobby: Summary, *, pings: bool) -> Screen:
        """The `plain` invitation, while the match waits for players."""

    @abstractmethod
    def table(self, match: Snapshot[ViewT]) -> Screen:
        """The live message in the channel, running or finished."""

    @abstractmethod
    def hand(self, match: Snapshot[ViewT], draft: str) -> Screen:
        """The viewer's own live message. `draft` is a move that they are composing on it."""

    @abstractmethod
    def frame(self, match: Snapshot[ViewT]) -> Sequence[Part]:
        """One step of a replay, with every card face up."""

    @abstractmethod
    def introduction(self) -> Sequence[Part]:
        """The game's page of `/help`: a text, then rows of buttons for what can be done alone."""

    @abstractmethod
    def rule_pages(self) -> Sequence[Sequence[Part]]:
        """How to play, in pages that fit a phone."""

    @abstractmethod
    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        """Lines for a profile, from the least and the most of each of the game's feats."""

    def rules(self, page: int = 0) -> Screen:
        page = min(page, len(pages := self.rule_pages()) - 1)
        turners = pager(page, len(pages), lambda to: Control("rules.page", self.game.name, turn=to))
        note = page_note(page, len(pages))
        return panel(*pages[page], note and f"-# {note}", turners, framed=False)

    def terms(self, match: Summary) -> list[str]:
        """What someone who is asked to play would want to know, in a few words each."""
        return [tr("{time} a turn", time=duration(match.terms.turn_seconds or 0))]

    def all_terms(self, match: Summary) -> list[str]:
        """For a list or an offer, which has no room for why a match will not count."""
        return [*self.terms(match), *([] if match.terms.rated else [tr("unrated")])]

    def points(self, count: int) -> str:
        """So many of the game's points, in words."""
        return str(count)

    def replay_steps(self, frame: Snapshot[ViewT]) -> Sequence[Snapshot[ViewT]]:
        """What a replay shows for one turn, if that turn also swept a table away."""
        return (frame,)

    def news(self, match: Snapshot[ViewT]) -> str:
        """What the viewer's rivals last did, for a nudge."""
        return ""

    def ways_in(self) -> list[Button]:
        """What a newcomer can begin with one tap, besides a match against someone."""
        return []

    def hand_button(self, match: Summary) -> list[Button]:
        """A way to their hand, for players who are told of a match in a channel."""
        return []

    def sheets(self, match: Snapshot[ViewT]) -> Sequence[Callable[[], Screen]]:
        """The messages that stay, in order; the list only ever grows."""
        return ()


Presenters = Mapping[str, Presenter[Any]]


def clock_buttons(match: Snapshot[Any]) -> list[Button]:
    """For whoever waits. Time is given from a hand alone, since the table is the mover's too."""
    if not (match.running and match.claimable):
        return []
    claim = Button(tr("Claim win"), Control.on(match, "claim"), ButtonStyle.success)
    give = Button(tr("Give time"), Control.on(match, "give-time", int(match.clock.extra)))
    return [*([claim] if match.overdue else []), *([] if match.seat is None else [give])]


def next_match_button(match: Snapshot[Any]) -> list[Button]:
    if not match.another_waits:
        return []
    return [Button(tr("Next match"), Control.on(match, "next-match"), ButtonStyle.primary)]


def closing_buttons(match: Snapshot[Any]) -> list[Button]:
    rematch = Button(tr("Rematch"), Control.on(match, "rematch"), ButtonStyle.primary)
    replay = Button(tr("Replay"), Control.on(match, "replay"))
    return [rematch, replay]


def ways_in(presenters: Presenters) -> Sequence[Sequence[Button]]:
    """Find a game, whatever the first game offers a newcomer, and Leaderboard, two to a row."""
    name, first = next(iter(presenters.items()))
    buttons = [find_button(name), *first.ways_in(), Button(tr("Leaderboard"), Control("leaders"))]
    return pages_of(buttons, 2)


def find_button(game_name: str) -> Button:
    return Button(tr("Find a game"), Control("find", game_name), ButtonStyle.success)
