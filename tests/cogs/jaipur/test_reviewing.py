import asyncio
import json
import re

import pytest

from cogs.jaipur import coaching
from engine.jaipur import coach, parse_move
from engine.jaipur.cards import Card
from engine.jaipur.moves import Exchange, Sell, Take, TakeCamels
from engine.jaipur.reasons import Fault, Reason
from engine.jaipur.review import Judgement, Review
from render.jaipur import chart, findings, reasons
from render.jaipur import text as words
from tests import pseudo
from tests.engine.jaipur.players import dealt
from tests.sim import alts, answer, buttons, said, text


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
    assert text(shown).count("Played:") == len(buttons(shown)) > 2
    assert "Best:" not in text(shown) and "\n-# It " in text(shown)
    assert "\n>" not in text(shown)
    await sim.restart()
    monkeypatch.delattr(coach, "judge_moves")
    assert said(await sim.alice.slash(sim.channel, "jaipur review")) == text(shown)
    (row,) = json.loads(await anext(sim.host.privacy.export(sim.alice.id)))["reviews"]
    assert (row["match"], Review.from_json(json.dumps(row["findings"]))) == (
        match.name,
        stored(sim),
    )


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
    for label, button in buttons(latest(sim)).items():
        number = int(button.custom_id.split(":")[2])
        move = stored(sim).judgements[number]
        then = coach.position_before(match.opening, match.position, number).state
        kinds = {type(each): each for each in then.legal_moves(move.seat) if each != move.played}
        moments.append((label, move, then, kinds))
    label, move, then, kinds = next(m for m in moments if {Take, Sell, Exchange} <= set(m[-1]))
    await sim.carol.click(latest(sim), label=label)
    assert alts(latest(sim))[1:] == [
        words.hand_alt(then.view(move.seat).round.traders[move.seat], move.seat)
    ]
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
    for onward in ("Open 1", "Show the best", "Back"):
        shown = latest(sim)
        read = " ".join([text(shown), *alts(shown), *buttons(shown)])
        assert pseudo.english_in(read, "Alice", "Bob", match.name) == []
        await sim.carol.click(shown, label=pseudo.disguised(onward))


async def test_a_hint_means_the_practice_whatever_else_is_being_played(hasty_computers, sim):
    assert "you have none going" in said(await sim.alice.slash(sim.channel, "jaipur hint"))
    await sim.alice.user.slash("jaipur daily")
    refusal = said(await sim.alice.slash(sim.channel, "jaipur hint"))
    assert "no hints in the daily deal" in refusal and "review" not in refusal
    await sim.challenge()
    await sim.challenge(opponent=sim.carol)
    assert "between people" in said(await sim.alice.slash(sim.channel, "jaipur hint"))
    await sim.alice.user.slash("jaipur practice", level="easy")
    practice = await sim.match()
    assert f"Hint for {practice.name}" in said(await sim.alice.slash(sim.channel, "jaipur hint"))


@pytest.mark.parametrize(
    ("chances", "comment"),
    [
        ([0.004, 0, 0], "all but lost"),
        ([1, 0.999, 0.99], "all but won"),
        ([0.504, 0.5, 0.499], "little to choose"),
        ([0.6, 0.5, 0.01], "^None$"),
    ],
)
def test_hints_that_look_alike_come_with_a_comment(chances, comment):
    assert re.search(comment, str(coaching.comment(chances)))


async def test_a_match_in_which_one_player_never_moved_has_no_review(sim):
    await sim.resign(sim.bob, await sim.skip(await sim.challenge(), lambda m: m.turn == 1))
    assert "before both had moved" in said(await sim.bob.slash(sim.channel, "jaipur review"))


def test_a_hints_first_choice_comes_with_its_reason():
    view = dealt("gold gold cloth spice spice", "diamond cloth")
    best = [(parse_move("take diamond"), 0.6), (parse_move("take cloth"), 0.5)]
    first, second, _ = coaching.advice(view, best, emoji=False).splitlines()
    assert first.endswith("*It keeps 1 diamond from a rival with room in hand.*")
    assert second.endswith("cloth")


@pytest.mark.parametrize("fault", Fault)
def test_every_reason_is_one_short_sentence_either_way(fault):
    for say in (reasons.blame, reasons.praise):
        assert re.fullmatch(r"[A-Z][^.{]{20,85}\.", say(Reason(fault, (Card.LEATHER,) * 3)))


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
