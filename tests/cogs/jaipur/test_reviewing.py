import asyncio
import json
import re

import pytest

from engine.jaipur import coach
from engine.jaipur.moves import Exchange, Sell, Take, TakeCamels
from engine.jaipur.review import Judgement, Review
from render.jaipur import chart, findings
from render.jaipur import text as words
from tests import pseudo
from tests.sim import alts, answer, buttons, menu, said, text


@pytest.fixture
async def match(hasty_computers, sim):
    played = await sim.skip(await sim.challenge(), lambda m: m.turn >= 24)
    return await sim.resign(sim.bob, played)


def stored(sim):
    ((findings,),) = sim.sql("SELECT findings FROM reviews")
    return Review.from_json(findings)


def latest(sim):
    return sim.private(sim.carol)[-1]


async def test_a_review_is_worked_out_once_and_says_how_each_player_did(sim, match, monkeypatch):
    shown = answer(await sim.carol.click(sim.table(match), label="Review"))
    assert any("Reviewing" in str(request.json) for request in sim.env.http_requests)
    assert "chance of winning" in alts(shown)[0]
    assert len(stored(sim).judgements) == match.turn
    assert text(shown).count("Accuracy") == text(shown).count("Luck **") == 2
    costly = [*stored(sim).mistakes(0), *stored(sim).mistakes(1)]
    for option, move in zip(menu(shown, "costly move").options, costly, strict=True):
        assert option.label.endswith(findings.fall(move))
        assert option.description.endswith(words.order(move.played, emoji=False))
    assert len(costly) > 2
    await sim.restart()
    monkeypatch.delattr(coach, "judge")
    assert said(await sim.alice.slash(sim.channel, "jaipur review")) == text(shown)
    (row,) = json.loads(await anext(sim.host.privacy.export(sim.alice.id)))["reviews"]
    assert Review.from_json(json.dumps(row["findings"])) == stored(sim)


async def test_those_who_ask_at_once_share_the_work(hosting):
    match, runs = await hosting.win(hosting.alice, hosting.bob), []

    async def work():
        runs.append(await asyncio.sleep(0))
        return "[]"

    asked = [hosting.host.reviews.work_out(match.id, work) for _ in range(3)]
    assert await asyncio.gather(*asked) == ["[]"] * 3
    assert len(runs) == 1


async def test_a_costly_move_opens_as_its_player_saw_it_and_any_move_can_be_tried(sim, match):
    overview = text(answer(await sim.carol.click(sim.table(match), label="Review")))
    moments = []
    for option in menu(latest(sim), "costly move").options:
        number = int(option.value)
        move = stored(sim).judgements[number]
        then = coach.decisions(match.opening, match.position)[number].before
        kinds = {type(each): each for each in then.legal_moves(move.seat) if each != move.played}
        moments.append((option.value, move, then, kinds))
    value, move, then, kinds = next(m for m in moments if {Take, Sell, Exchange} <= set(m[-1]))
    await sim.carol.select(latest(sim), [value])
    assert alts(latest(sim))[1:] == [
        words.hand_alt(then.view(move.seat).round.traders[move.seat], move.seat)
    ]
    assert findings.slip(move, then.view(move.seat).round) in text(latest(sim))
    await sim.carol.click(latest(sim), label="Do better")
    assert "Find a better move" in text(latest(sim)) and "Best:" not in text(latest(sim))
    await sim.carol.click(latest(sim), label="Show the best")
    assert findings.best(move) in text(latest(sim))
    await sim.restart()
    await sim.carol.click(latest(sim), label="Try again")
    await sim.tap(sim.carol, lambda: latest(sim), move.played)
    assert "That is the move that was played" in text(latest(sim))
    for tried in (*kinds.values(), move.best):
        await sim.carol.click(latest(sim), label="Try again")
        await sim.tap(sim.carol, lambda: latest(sim), tried)
        assert f"Your try: {words.order(tried, emoji=False)}" in text(latest(sim))
        assert findings.best(move) in text(latest(sim))
    assert f"**{findings.percent(move.best_chance)}** Your try" in text(latest(sim))
    assert (await sim.match(match)).log == match.log
    await sim.carol.click(latest(sim), label="Back")
    assert text(latest(sim)) == overview


async def test_a_review_is_in_its_readers_language(sim, match, locales, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    locales[sim.carol.id] = pseudo.PSEUDO
    await sim.carol.slash(sim.channel, "jaipur review", match=match.name)
    costly = menu(latest(sim), "").options
    read = [text(latest(sim)), *alts(latest(sim)), costly[0].label, costly[0].description]
    await sim.carol.select(latest(sim), [costly[0].value])
    for onward in ("Do better", "Show the best", "Back"):
        shown = latest(sim)
        read += [text(shown), *alts(shown), *buttons(shown)]
        await sim.carol.click(shown, label=pseudo.disguised(onward))
    assert pseudo.english_in(" ".join(read), "Alice", "Bob", match.name) == []


async def test_next_steps_through_the_costly_moves_and_none_gives_the_best_away(sim, match):
    await sim.carol.click(sim.table(match), label="Review")
    await sim.carol.select(latest(sim), [menu(latest(sim), "costly move").options[0].value])
    read = [text(latest(sim))]
    while "Next" in buttons(latest(sim)):
        await sim.carol.click(latest(sim), label="Next")
        read.append(text(latest(sim)))
    for shown, move in zip(read, stored(sim).mistakes(0) + stored(sim).mistakes(1), strict=True):
        assert findings.where(move) in shown and "Best:" not in shown
    assert any("\n-# It " in shown for shown in read)


async def test_hints_are_for_practice_alone(hasty_computers, sim):
    await sim.alice.user.slash("jaipur daily")
    rated = await sim.challenge()
    assert "no practice going" in said(await sim.alice.slash(sim.channel, "jaipur hint"))
    await sim.alice.slash(sim.channel, "jaipur practice", level="easy")
    practice = await sim.match()
    hint = said(await sim.alice.slash(sim.channel, "jaipur hint"))
    assert f"Hint for Computer · {practice.name}" in hint
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert (await sim.match(practice)).turn > practice.turn
    refusal = said(await sim.alice.slash(sim.channel, "jaipur hint", match=rated.name))
    assert "no hints against people" in refusal


async def test_a_review_on_the_text_board_tells_the_chart_in_words(sim, match):
    await sim.prefer(sim.carol, "Text board: off")
    shown = answer(await sim.carol.click(sim.table(match), label="Review"))
    assert not alts(shown) and re.search(r"chance of winning.* Round 1: \d+%, ", text(shown))


async def test_a_match_in_which_one_player_never_moved_has_no_review(sim):
    await sim.resign(sim.bob, await sim.skip(await sim.challenge(), lambda m: m.turn == 1))
    assert "before both had moved" in said(await sim.bob.slash(sim.channel, "jaipur review"))


@pytest.mark.parametrize(
    ("winners_cost", "losers_cost", "luck", "first_line"),
    [
        (0, 0.1, 0.1, "more by better play"),
        (0, 0.1, -0.5, "more by better play"),
        (0, 0.1, 0.11, "both the better play and the kinder cards"),
        (0.1, 0, 0.11, "more by the cards"),
        (0.1, 0, 0.1, "^None$"),
        (0.05, 0.051, 0, "^None$"),
    ],
)
def test_the_first_line_credits_only_what_the_figures_show(
    winners_cost, losers_cost, luck, first_line
):
    move = TakeCamels()
    winners = Judgement(1, 0, 0, move, 0.5 - winners_cost, move, 0.5, luck, None)
    review = Review((winners, Judgement(1, 1, 1, move, 0.5 - losers_cost, move, 0.5, 0, None)))
    assert re.search(first_line, str(findings.cause(review, 0, ["Asha", "Bikram"])))
    assert ("cards were kind" in findings.form(review, 0)) == (luck > 0.1)
    assert ("fair" in findings.form(review, 0)) == ("fair" in findings.form(review, 1))


def test_only_a_certainty_is_shown_as_one():
    chances = (0, 0.001, 0.01, 0.5, 0.999, 1)
    assert [findings.percent(c) for c in chances] == ["0%", "<1%", "1%", "50%", ">99%", "100%"]


def test_the_chart_levels_a_zigzag_and_keeps_a_rounds_ends():
    assert chart.steadied([1, 0, 1, 0, 1, 0]) == [1, 0.5, 0.5, 0.5, 0.5, 0]
