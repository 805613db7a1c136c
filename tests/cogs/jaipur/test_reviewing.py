import asyncio
import json
import re

import pytest

from cogs.jaipur import coaching, review
from engine.jaipur import coach
from engine.jaipur.moves import Exchange, Sell, Take
from engine.jaipur.review import Review
from render.jaipur import chart, findings
from render.jaipur import text as words
from tests import pseudo
from tests.sim import alts, answer, buttons, said, text


@pytest.fixture
async def match(sim, monkeypatch):
    monkeypatch.setattr(review, "MOVE_SECONDS", 0)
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
    assert text(shown).count("Best:") == len(buttons(shown)) > 2
    assert "\n>" not in text(shown)
    await sim.restart()
    monkeypatch.delattr(coach, "judge_moves")
    assert said(await sim.alice.slash(sim.channel, "jaipur review")) == text(shown)


async def test_a_review_is_in_its_players_exports(sim, match):
    await sim.carol.click(sim.table(match), label="Review")
    (row,) = json.loads(await anext(sim.host.privacy.export(sim.alice.id)))["reviews"]
    assert (row["match"], Review.from_json(json.dumps(row["findings"]))) == (
        match.name,
        stored(sim),
    )


async def test_those_who_ask_at_once_share_the_work(sim, match):
    runs = []

    async def work():
        runs.append(await asyncio.sleep(0))
        return "[]"

    asked = [sim.host.reviews.work_out(match.id, work) for _ in range(3)]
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
    await sim.restart()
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
    for _ in range(2):
        shown = latest(sim)
        read = " ".join([text(shown), *alts(shown), *buttons(shown)])
        assert pseudo.english_in(read, "Alice", "Bob", match.name) == []
        await sim.carol.click(shown, label=next(iter(buttons(shown))))


async def test_a_hint_means_the_practice_whatever_else_is_being_played(sim):
    await sim.challenge()
    await sim.challenge(opponent=sim.carol)
    assert "no hints" in said(await sim.alice.slash(sim.channel, "jaipur hint"))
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


def test_only_a_certainty_is_shown_as_one():
    chances = (0, 0.001, 0.01, 0.5, 0.999, 1)
    assert [findings.percent(c) for c in chances] == ["0%", "<1%", "1%", "50%", ">99%", "100%"]


def test_the_chart_levels_a_zigzag_and_keeps_a_rounds_ends():
    assert chart.steadied([1, 0, 1, 0, 1, 0]) == [1, 0.5, 0.5, 0.5, 0.5, 0]
