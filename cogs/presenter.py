"""What a game must be able to show, and the pieces that every game's screens share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from discord import ButtonStyle

from cogs.controls import Button, Control
from cogs.screen import Part, Screen
from engine.game import AnyGame
from engine.log import Position
from host import Match, Pace, Stage
from host.ratings import provisional
from render.text import bold, countdown, lines


class Presenter(ABC):
    game: ClassVar[AnyGame]
    title: ClassVar[str]
    default_pace: ClassVar[Pace]
    points: ClassVar[str | None] = None
    """What one of the game's points is called, if it has any."""
    has_hands: ClassVar[bool] = False

    @abstractmethod
    def lobby(self, match: Match) -> Screen:
        """The `plain` invitation, while the match waits for players."""

    @abstractmethod
    def table(self, match: Match) -> Screen:
        """The live message in the channel, running or finished."""

    @abstractmethod
    def frame(self, match: Match, position: Position) -> Sequence[Part]:
        """One step of a replay, with every card face up."""

    @abstractmethod
    def rules(self) -> Screen: ...

    @abstractmethod
    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        """Lines for a profile, from the least and the most of each of the game's feats."""

    def hand(self, match: Match, seat: int, draft: str) -> Screen:
        """A player's own live message. `draft` is a move that they are composing on it."""
        raise NotImplementedError(f"{self.title} has no hands")

    def sheets(self, match: Match) -> Sequence[Callable[[], Screen]]:
        """The messages that stay in the channel, in order; the list only ever grows."""
        return ()


def clock_note(match: Match) -> str:
    """A line of small print, to follow "…to move"."""
    if match.deadline is None:
        return ""
    late = match.stage is Stage.OVERDUE
    return f"\n-# Time {'ran' if late else 'runs'} out {countdown(match.deadline)}"


def rating_text(rating: int | None, games: int | None) -> str:
    return f"{rating}?" if provisional(games) else str(rating)


def result_notes(match: Match) -> str:
    """Small print for a finished table: rating changes, or why there are none."""
    if match.voided:
        return "-# An admin voided this match, so it counts in no standings."
    changes = [
        f"{bold(seat.name)} {rating_text(rating.rating, rating.games)} ({rating.change:+})"
        for seat in match.seats
        if (aftermath := match.aftermath.get(seat.user_id or 0)) and (rating := aftermath.rating)
    ]
    return lines(f"-# Rating: {' · '.join(changes)}" if changes else None)


def claim_button(match: Match) -> list[Button]:
    overdue = match.running and match.stage is Stage.OVERDUE
    return [Button("Claim win", Control.on(match, "claim"), ButtonStyle.success)] if overdue else []


def closing_buttons(match: Match) -> list[Button]:
    return [
        Button("Rematch", Control.on(match, "rematch"), ButtonStyle.primary),
        Button("Replay", Control.on(match, "replay")),
    ]
