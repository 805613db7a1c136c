"""Where a player is looking at no hand of theirs, a typed move is not played unasked."""

import pytest

from host.match.clock import DAY, HOUR, MINUTE
from tests.cogs.test_finding import alices_move, moved
from tests.sim import answer, buttons, text


async def race(sim, *rivals, pace="relaxed"):
    lobby = answer(await sim.alice.slash(sim.channel, "jodhpur race", pace=pace))
    for rival in rivals:
        await rival.click(lobby, label="Join")
    await sim.alice.click(lobby, label="Start")
    return await sim.match()


async def drive(sim, match, seat):
    with sim.as_bot():
        move = match.game.choose(match.view(seat), "easy", sim.rng, 0)
        await sim.host.play(match.id, match.seats[seat].user_id, move)
    await sim.env.settle()
    return await sim.match(match)


@pytest.mark.parametrize("lesson", ["tutorial", "puzzle"])
async def test_a_move_typed_under_a_lesson_or_a_puzzle_is_not_played_in_a_match(sim, lesson):
    rated = await alices_move(sim)
    await sim.alice.slash(sim.channel, f"jaipur {lesson}")
    asked = answer(await sim.alice.slash(sim.channel, "jaipur camels"))
    assert await moved(sim, rated) == [False]
    await sim.alice.click(asked, label=f"Bob · {rated.name}")
    assert await moved(sim, rated) == [True]


async def test_your_only_hand_opens_unasked_after_a_puzzle(sim):
    match = await alices_move(sim)
    await sim.alice.slash(sim.channel, "jaipur puzzle")
    assert match.name in text(answer(await sim.alice.slash(sim.channel, "jaipur hand")))
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert await moved(sim, match) == [True]


async def test_a_move_typed_under_you_are_in_is_not_played_in_an_older_match(sim):
    older = await alices_move(sim)
    await sim.carol.slash(sim.guild.create_text_channel("b"), "jaipur challenge")
    offer = answer(await sim.alice.slash(sim.channel, "jaipur challenge"))
    await sim.alice.click(offer, label="Accept")
    assert text(sim.private(sim.alice)[-1]).startswith("You are in: **Carol**")
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert await moved(sim, older) == [False]


async def test_a_guess_for_a_race_that_dropped_you_is_not_played_in_another(sim):
    first, second = await race(sim, sim.bob, sim.carol), await race(sim, sim.carol, pace="slow")
    while second.view(0).phase.name == "PICKING":
        second = await drive(sim, second, second.awaited[0])
    await sim.alice.slash(sim.channel, "jodhpur board", match=first.name)
    while 0 in (first := await sim.match(first)).present:
        while others := [seat for seat in first.awaited if seat]:
            first = await drive(sim, first, others[0])
        await sim.env.advance_time(DAY + MINUTE)
    second = await sim.match(second)
    await sim.alice.slash(sim.channel, "jodhpur guess", lane="left")
    assert (await sim.match(second)).log == second.log


async def test_a_race_that_you_left_is_not_said_to_have_ended(sim):
    first, _ = await race(sim, sim.bob, sim.carol), await race(sim, sim.carol)
    asked = answer(await sim.alice.slash(sim.channel, "jodhpur leave", match=first.name))
    await sim.alice.click(asked, label="Leave")
    assert (await sim.match(first)).running
    told = text(answer(await sim.alice.slash(sim.channel, "jodhpur drive", route="left")))
    assert "you have left" in told


async def test_naming_your_driver_after_join_does_not_rename_another(sim):
    running = await race(sim, sim.bob)
    lobby = answer(await sim.carol.slash(sim.channel, "jodhpur race"))
    await sim.alice.slash(sim.channel, "jodhpur board")
    await sim.alice.click(lobby, label="Join")
    await sim.alice.slash(sim.channel, "jodhpur name", name="Zed")
    assert (await sim.match(running)).seats[0].alias is None


async def test_the_question_tells_the_daily_deal_from_a_practice(hasty_computers, sim):
    for command in ("practice", "daily"):
        await sim.alice.slash(sim.channel, f"jaipur {command}")
    await sim.env.advance_time(HOUR)
    asked = answer(await sim.alice.slash(sim.channel, "jaipur camels"))
    assert len({label.rpartition(" · ")[0] for label in buttons(asked)}) == 2
