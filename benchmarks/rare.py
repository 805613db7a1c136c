"""Drawing the screens that a tour of the commands would seldom come upon."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, product
from random import Random
from types import SimpleNamespace
from typing import Any

from cogs.delivery.plan import Planner
from cogs.jaipur import tutorial
from cogs.jaipur.hand import Draft
from cogs.jaipur.puzzles import PuzzleScreens
from engine.jaipur import puzzles
from engine.jaipur.moves import Exchange
from engine.log import Position
from host import Address, Match, Uncounted

LONG_MATCH_NAME = "monsoon-courtyard-99"
MATCHES = 2  # of each game and source, the longest first
REPLAY_STEPS = 12
MISHAPS: list[dict[str, Any]] = [
    {"overdue": True},
    {"deadline": None},
    {"uncounted": Uncounted.TOO_MANY},
    {"uncounted": Uncounted.RESTORED},
    {"uncounted": Uncounted.RESTORED, "deadline": None, "restored": True},
]


async def draw(sim: Any, wanted: Callable[[str], bool]) -> None:
    """Every position of the matches that were played, as it was and amid mishaps."""
    rng, sorts = Random(1), []
    longest = "SELECT match_id FROM moves GROUP BY match_id ORDER BY count(*) DESC"
    for (id_,) in sim.sql(longest):
        match = replace(await sim.host.matches.get(id_), name=LONG_MATCH_NAME)
        sorts.append((match.game.name, match.source))
        if sorts.count(sorts[-1]) <= MATCHES and wanted(match.game.name):
            for then, seat in product(_positions(match), (None, *match.people)):
                await _draw_position(sim, then, seat, rng)
            if wanted("replay") and not match.running:
                _draw_replay(sim, match, rng)
    if wanted("jaipur tutorial"):
        _draw_tutorial()
    if wanted("jaipur puzzle"):
        _draw_puzzles()


def _positions(match: Match) -> Iterator[Match]:
    for position in accumulate(match.log, Position.after, initial=match.opening):
        yield replace(match, position=position, result=match.result if position.over else None)


async def _draw_position(sim: Any, match: Match, seat: int | None, rng: Random) -> None:
    services, usual = sim.bots[-1].services, sim.snapshot(match, seat)
    presenter, footer_of = services.presenters[match.game.name], services.courier.footers
    footer = ()
    if seat is not None and match.source in footer_of:
        footer = await footer_of[match.source](match, seat)
    for seen in (usual, *_amid_mishaps(usual)):
        for sheet in presenter.sheets(seen):
            sheet()
        if seat is None:
            presenter.table(seen)
            continue
        # A hand has a note where the table's channel is lost, or where pictures are refused.
        mishap = rng.choice(["lost", "refused", None]) if seen is usual else None
        address = Address(0, 0, lost_at=1 if mishap == "lost" else None)
        for draft in _drafts(seen, rng):
            hand = Planner(seen, presenter, SimpleNamespace(address=address), draft, footer).hand()
            (hand.text_screen if mishap == "refused" else hand.screen)()


def _amid_mishaps(match: Any) -> Iterator[Any]:
    """With another match waiting, on either board, and each thing that adds to a screen."""
    mishaps: list[dict[str, Any]] = [{}]
    if match.terms.turn_seconds is not None:
        mishaps += MISHAPS if match.running else [{"uncounted": why} for why in Uncounted]
    for mishap, text_board in product(mishaps, (False, True)):
        yield replace(match, text_board=text_board, another_waits=True, **mishap)


def _drafts(match: Any, rng: Random) -> list[str]:
    if match.game.name != "jaipur" or not (moves := match.view.legal_moves()):
        return [""]
    move = rng.choice(moves)
    return ["", str(Draft.of(move)), str(Draft(move.take)) if isinstance(move, Exchange) else ""]


def _draw_replay(sim: Any, match: Match, rng: Random) -> None:
    replays, last = sim.bots[-1].get_cog("ReplaysCog"), len(match.log) + 9
    for step in (0, last, *(rng.randrange(last) for _ in range(REPLAY_STEPS))):
        for as_text in (False, True):
            replays._screen(match, step, as_text)


def _draw_tutorial() -> None:
    for as_text in (False, True):
        tutorial.step(len(tutorial.LESSONS), as_text=as_text)
        for index, lesson in enumerate(tutorial.LESSONS):
            whole = Draft.of(lesson.move)
            for draft in (Draft(), Draft(whole.take), whole, Draft(more=True)):
                tutorial.step(index, draft, as_text=as_text)


def _draw_puzzles() -> None:
    for number, written in enumerate(puzzles.shipped()):
        puzzle = puzzles.Puzzle.read(written)
        for as_text in (False, True):
            screens = PuzzleScreens(puzzle, number, as_text)
            screens.question(Draft())
            screens.solved()
            screens.revealed()
