import re

import pytest

from cogs.jaipur import tutorial
from engine.jaipur import parse_move
from engine.log import Mover
from tests.sim import alts, answer, buttons, said, text


async def practise(sim, in_dm=False, level="easy", **options):
    if in_dm:
        await sim.alice.user.slash("jaipur practice", level=level, **options)
    else:
        await sim.alice.slash(sim.channel, "jaipur practice", level=level, **options)
    return await sim.match()


@pytest.mark.parametrize(("in_dm", "length"), [(False, "round"), (True, "match")])
async def test_practice_is_played_to_its_end_and_counts_nowhere(
    hasty_computers, sim, in_dm, length
):
    match = await practise(sim, in_dm, length=length)
    while match.running:
        assert "Your move" in text(sim.hand(sim.alice, match))
        await sim.tap(sim.alice.user, lambda m=match: sim.hand(sim.alice, m), sim.choose(match))
        match = await sim.match()
    assert "wins the match" in text(sim.dms(sim.alice)[-1])
    sheets = [m for m in sim.dms(sim.alice) if "is scored" in text(m)]
    assert len(sheets) == len(match.view(0).results)
    assert sim.sql("SELECT * FROM standings") == []
    await sim.alice.user.click(sim.hand(sim.alice, match), label="Rematch")
    assert (await sim.match()).running


async def test_practice_posts_nothing_in_the_channel_until_its_player_asks_for_the_table(
    hasty_computers, sim
):
    await sim.resign(sim.alice, await practise(sim))
    await sim.alice.click(sim.private(sim.alice)[0], label="Rematch")
    assert "Hint" in buttons(sim.private(sim.alice)[-1])
    again = await sim.match()
    assert sim.snapshot(again).seed_hash in said(await sim.alice.slash(sim.channel, "jaipur log"))
    assert sim.public() == []
    assert again.name not in said(await sim.bob.slash(sim.channel, "matches"))
    await sim.alice.slash(sim.channel, "jaipur board")
    await sim.type(sim.alice, sim.choose(again))
    assert [each.id for each in sim.public()] == [sim.table(again).id]
    assert alts(sim.table(again)) == alts(sim.hand(sim.alice, again))[:1]


async def test_practice_has_no_clock_and_no_nudges(hasty_computers, sim):
    match = await practise(sim)
    await sim.env.advance_time(20 * 24 * 3600)
    assert (await sim.match()).running
    assert [text(m) for m in sim.dms(sim.alice)] == [text(sim.hand(sim.alice, match))]
    assert "<t:" not in text(sim.hand(sim.alice, match))


async def test_a_restart_in_mid_thought_does_not_strand_the_match(hasty_computers, sim):
    match = await practise(sim)
    await sim.bots[-1].close()
    entry = (match.id, len(match.log), str(sim.choose(match)))
    sim.sql("INSERT INTO moves VALUES (?, ?, 0, ?, 'player', 0)", *entry)
    sim.sql("UPDATE timers SET due_at = 0")
    await sim.restart()
    assert (await sim.match()).log[-1].by is Mover.COMPUTER
    assert "Your move" in text(sim.hand(sim.alice, match))


async def test_hints_come_in_practice_and_never_between_people(sim):
    practice = await practise(sim)
    hint = said(await sim.alice.user.click(sim.hand(sim.alice, practice), label="Hint"))
    chances = [int(chance) for chance in re.findall(r"\*\*(\d+)%\*\*", hint)]
    assert len(chances) == 3
    assert chances == sorted(chances, reverse=True)
    match = await sim.challenge()
    assert "Hint" not in buttons(sim.hand(sim.bob, match))
    assert "no hints" in said(await sim.bob.slash(sim.channel, "jaipur hint"))
    for command in ("jaipur review", "replay"):
        assert "not over" in said(await sim.bob.slash(sim.channel, command, match=match.name))


async def test_the_tutorial_teaches_the_real_controls_and_leads_into_one_practice_match(
    hasty_computers, sim
):
    def lesson():
        return sim.private(sim.alice)[0]

    await sim.alice.slash(sim.channel, "jaipur tutorial")
    for number, each in enumerate(tutorial.LESSONS, 1):
        assert f"{number} of 6" in text(lesson())
        if number == 3:
            await sim.restart()
            await sim.begin_exchange(sim.alice, lesson, parse_move("give 2 camels for gold, cloth"))
            assert "for this lesson: take 2 💎 diamonds" in text(lesson())
            await sim.tap(sim.alice, lesson, parse_move("exchange 2 diamonds for spice, cloth"))
            assert "for this lesson: give 1 👜 leather, 1 🐪 camel" in text(lesson())
            await sim.alice.click(lesson(), label="Give 1 leather, 1 camel")
            continue
        if number == 4:
            await sim.tap(sim.alice, lesson, parse_move("sell 1 spice"))
            assert "for this lesson: sell 3" in text(lesson())
        await sim.tap(sim.alice, lesson, each.move)
    assert "Sun wins" in alts(lesson())[0]
    for _ in range(2):
        hand = answer(await sim.alice.click(lesson(), label="Play a practice match"))
        assert "Hint" in buttons(hand)
    assert sim.sql("SELECT source FROM matches") == [("practice",)]
