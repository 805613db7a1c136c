import json
import re
from collections import Counter

import pytest

from cogs.jaipur.hand import Draft
from cogs.jaipur.puzzles import PuzzleScreens
from engine.jaipur import parse_move, puzzles
from engine.jaipur.moves import Exchange
from engine.jaipur.puzzles import Puzzle
from render.jaipur import text as words
from render.language import speaking
from tests import pseudo
from tests.sim import alts, answer, buttons, text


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


async def pose(sim):
    await sim.alice.slash(sim.channel, "jaipur puzzle")
    return lambda: sim.private(sim.alice)[-1]


async def first_tries(sim):
    return await sim.host.puzzles.first_tries(sim.alice.id, 2)


async def test_puzzles_come_in_turn_and_only_a_first_try_counts(sim, pair):
    shown = await pose(sim)
    assert "Puzzle 1 of 2" in text(shown()) and "on your next turn" in text(shown())
    assert alts(shown())[1] == words.hand_alt(pair[0].view.traders[pair[0].seat], pair[0].seat)
    await sim.tap(sim.alice, shown, pair[0].answer)
    assert "Solved!" in text(shown()) and "You gave" in text(shown())
    assert alts(shown())[0].startswith("Score sheet.") and "seal" not in alts(shown())[0]
    await sim.restart()
    await sim.alice.click(shown(), label="Next puzzle")
    assert "Win for certain with this move." in text(shown())
    await sim.tap(sim.alice, shown, wrong(pair[1]))
    assert "not sure to win at once" in text(shown())
    await sim.alice.click(shown(), label="Try again")
    await sim.tap(sim.alice, shown, pair[1].answer)
    assert "Solved!" in text(shown())
    shown = await pose(sim)
    assert "Puzzle 1 of 2" in text(shown())
    await sim.tap(sim.alice, shown, pair[0].answer)
    profile = text(answer(await sim.alice.slash(sim.channel, "profile")))
    assert "Puzzles solved at the first try: **1** of 2" in profile
    assert "Puzzles" not in text(answer(await sim.bob.slash(sim.channel, "profile")))


async def test_a_puzzle_waits_until_it_is_revealed_or_skipped(sim, pair):
    await pose(sim)
    shown = await pose(sim)
    await sim.tap(sim.alice, shown, wrong(pair[0]))
    shown = await pose(sim)
    assert "Puzzle 1 of 2" in text(shown())
    for copy in sim.private(sim.alice):  # skipping one puzzle three times skips no other
        await sim.alice.click(copy, label="Skip")
    assert all("Puzzle 2 of 2" in text(copy) for copy in sim.private(sim.alice))
    await sim.alice.click(shown(), label="Show answer")
    assert "The answer" in text(shown()) and "You " not in text(shown())
    await sim.tap(sim.alice, lambda: sim.private(sim.alice)[0], pair[1].answer)
    assert await first_tries(sim) == (0, 2)
    for copy in (sim.private(sim.alice)[0], shown()):
        await sim.alice.click(copy, label="Next puzzle")
    assert "Puzzle 1 of 2" in text(shown())


@pytest.mark.parametrize(
    ("solved", "waiting"), [([], 0), ([1], 1), ([1, 0], 1), ([None, None], 1), ([0, None, 1], 3)]
)
async def test_stored_progress_goes_on_from_the_last_puzzle_set(hosting, solved, waiting):
    puzzles = hosting.host.puzzles
    for number, right in enumerate(solved):
        await puzzles.move_on(1, number - 1)
        await puzzles.waiting(1)
        if right is not None:
            await puzzles.note_try(1, number, right=right)
    assert await puzzles.waiting(1) == await puzzles.waiting(1) == waiting


async def test_a_puzzle_is_solved_on_the_text_board_in_a_dm_and_erased_with_the_rest(sim, pair):
    await sim.prefer(sim.alice, "Text board: off")
    await sim.alice.user.slash("jaipur puzzle")

    def shown():
        return sim.alice.user.dm_channel.history(viewer=sim.alice.user)[-1]

    assert not alts(shown()) and "Your hand" in text(shown())
    await sim.tap(sim.alice.user, shown, wrong(pair[0]))
    exported = json.loads(await anext(sim.host.privacy.export(sim.alice.id)))
    assert [(row["number"], row["solved"]) for row in exported["puzzles"]] == [(0, 0)]
    with sim.as_bot():
        await sim.host.privacy.erase(sim.alice.id)
    await sim.alice.user.click(shown(), label="Try again")
    await sim.tap(sim.alice.user, shown, pair[0].answer)
    assert "Next puzzle" in buttons(shown())
    assert sim.sql("SELECT * FROM puzzles") == sim.sql("SELECT * FROM players") == []


def read(screen):
    return "\n".join(part for part in screen.as_text().parts if isinstance(part, str))


def screens(number, *, text_board=True):
    return PuzzleScreens(Puzzle.read(puzzles.shipped()[number]), number, text_board)


def figures(pattern, shown):
    return [int(figure) for figure in re.findall(r"\d+", re.search(pattern, shown)[0])]


@pytest.mark.parametrize("text_board", [False, True])
def test_the_screen_shows_all_that_the_proof_rests_on(pair, text_board):
    puzzle = pair[0]
    view, rival = puzzle.view, puzzle.start.rounds[0].traders[1 - puzzle.seat]
    shown = read(PuzzleScreens(puzzle, 0, text_board).question(Draft()))
    assert words.cards(view.known_goods(1 - puzzle.seat), emoji=False) in shown
    assert figures("Unseen: .*", shown) == list(Counter(view.unseen()).values())
    assert f"{rival.herd} camel" in shown and "Camel token: 5" in shown


@pytest.mark.parametrize("number", range(0, 320, 16))
def test_the_answers_score_adds_up_from_the_figures_in_the_question(number):
    question, told = read(screens(number).question(Draft())), read(screens(number).solved())
    (own,), (rivals,) = figures(r"Total: \d+", question), figures(r"Your rival: \d+", question)
    hidden = figures(r"Rival's bonuses: [\d–]+", question)
    bonuses = re.search(r"Bonuses: ([\d +]+)", question)
    own -= sum(figures(".*", bonuses[1])) if bonuses else 0
    for name, before in (("You", own), ("Your rival", rivals)):
        sales = re.findall(rf"^{name} sold .* for (\d+)", told, re.MULTILINE)
        goods, _, *won = figures(rf"{name}: goods [^,]*, [^,]*", told)
        column = re.search(rf"{name}: goods .*", told)[0]
        assert goods == before + sum(map(int, sales))
        assert column.endswith(f"total {goods + sum(won) + 5 * ('camel token 5' in column)}.")
    drew = re.search("Your rival sold .* bonus", told)
    assert hidden[0] <= sum(won[:-1] if drew else won) <= hidden[-1]
    assert re.search("The round ended (because three goods|with no card left to draw)", told)
    assert "You win" in told and "one way it can go" in told


def test_a_slower_win_is_told_only_that_it_is_not_in_time():
    told = read(screens(152).missed(parse_move("sell 2 spice")))
    assert "not sure to win by your next turn" in told and "You sold 2 spice" in told


@pytest.mark.parametrize("number", range(0, 320, 32))
def test_a_wrong_try_is_told_what_goes_wrong_but_not_the_answer(number):
    shown = screens(number)
    for tried in set(shown.puzzle.view.legal_moves()) - {shown.puzzle.answer}:
        told = shown.missed(tried).parts[-2]
        assert len(re.findall("^You (?:took|gave|sold)", told, re.MULTILINE)) == 1
        assert re.search("Your rival wins|is tied|not end the round|no move of yours ends", told)


def test_every_word_of_a_puzzle_is_translated(pair, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    it = PuzzleScreens(pair[0], 0, text_board=True)
    with speaking(pseudo.PSEUDO):
        shown = (it.question(Draft()), it.missed(wrong(pair[0])), it.solved(), it.revealed())
        assert pseudo.english_in(" ".join(map(read, shown))) == []
