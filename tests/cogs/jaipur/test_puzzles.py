import json

import pytest

from cogs.jaipur.hand import Draft
from cogs.jaipur.puzzles import PuzzleScreens
from engine.jaipur import puzzles
from engine.jaipur.moves import Exchange
from engine.jaipur.puzzles import Puzzle
from render.jaipur import text as words
from render.language import speaking
from tests import pseudo
from tests.sim import alts, answer, buttons, said, text


@pytest.fixture
def pair(monkeypatch):
    """The only puzzles: one that an exchange wins on a later turn, and one that is won at once."""
    hardest_first = reversed(puzzles.shipped())
    exchange = next(
        each for each in hardest_first if isinstance(Puzzle.read(each).answer, Exchange)
    )
    lines = [exchange, puzzles.shipped()[0]]
    monkeypatch.setattr(puzzles, "shipped", lambda: lines)
    return [Puzzle.read(line) for line in lines]


def wrong(puzzle):
    return next(move for move in puzzle.view.legal_moves() if move != puzzle.answer)


async def test_puzzles_come_in_turn_and_only_a_first_try_counts(sim, pair):
    def shown():
        return sim.private(sim.alice)[0]

    assert "Puzzle 1 of 2" in said(await sim.alice.slash(sim.channel, "jaipur puzzle"))
    assert alts(shown())[1] == words.hand_alt(pair[0].view.traders[pair[0].seat], pair[0].seat)
    await sim.tap(sim.alice, shown, pair[0].answer)
    assert "That wins" in text(shown()) and "You win" in text(shown())
    assert "seal" not in text(shown()) and "||" not in text(shown())
    await sim.restart()
    await sim.alice.click(shown(), label="Next puzzle")
    await sim.tap(sim.alice, shown, wrong(pair[1]))
    in_sight, spoiler, _ = text(shown()).split("||")
    assert "not a certain win" in in_sight and "You win" in spoiler
    await sim.alice.click(shown(), label="Try again")
    await sim.tap(sim.alice, shown, pair[1].answer)
    assert "That wins" in text(shown())
    await sim.alice.click(shown(), label="Next puzzle")
    assert "Puzzle 1 of 2" in text(shown())
    await sim.tap(sim.alice, shown, pair[0].answer)
    profile = text(answer(await sim.alice.slash(sim.channel, "profile")))
    assert "Puzzles solved at the first try: **1** of 2" in profile
    assert "Puzzles" not in text(answer(await sim.bob.slash(sim.channel, "profile")))


async def test_a_puzzle_is_solved_on_the_text_board_in_a_dm_and_erased_with_the_rest(sim, pair):
    await sim.prefer(sim.alice, "Text board: off")
    await sim.alice.user.slash("jaipur puzzle")

    def shown():
        return sim.alice.user.dm_channel.history(viewer=sim.alice.user)[-1]

    assert not alts(shown()) and "Your hand" in text(shown())
    await sim.tap(sim.alice.user, shown, wrong(pair[0]))
    exported = json.loads(await anext(sim.host.privacy.export(sim.alice.id)))
    assert exported["puzzles"] == [{"number": 0, "solved": 0}]
    with sim.as_bot():
        await sim.host.privacy.erase(sim.alice.id)
    await sim.alice.user.click(shown(), label="Try again")
    await sim.tap(sim.alice.user, shown, pair[0].answer)
    assert "Next puzzle" in buttons(shown())
    assert sim.sql("SELECT * FROM puzzles") == sim.sql("SELECT * FROM players") == []


def read(screen):
    return "\n".join(part for part in screen.as_text().parts if isinstance(part, str))


@pytest.mark.parametrize("text_board", [False, True])
def test_the_screen_shows_all_that_the_proof_rests_on(pair, text_board):
    puzzle = pair[0]
    view, rival = puzzle.view, puzzle.start.rounds[0].traders[1 - puzzle.seat]
    shown = read(PuzzleScreens(puzzle, 0, text_board).question(Draft()))
    assert words.cards(view.known_goods(1 - puzzle.seat), emoji=False) in shown
    assert f"Not yet seen: {words.cards(view.unseen(), emoji=False)}." in shown
    assert f"{rival.herd} camel" in shown
    assert "{}–{} rupees".format(*puzzle.rival_rupees) in shown


def test_every_word_of_a_puzzle_is_translated(pair, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    screens = PuzzleScreens(pair[0], 0, text_board=True)
    with speaking(pseudo.PSEUDO):
        verdicts = map(screens.verdict, (pair[0].answer, wrong(pair[0])))
        shown = " ".join(map(read, (screens.question(Draft()), *verdicts)))
    assert pseudo.english_in(shown) == []
