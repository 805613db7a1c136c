"""A hand can be believed, is where its owner looks, and comes with little else."""

import asyncio

import pytest

from host.match.clock import HOUR, MINUTE
from tests.sim import alts, buttons, text


async def test_a_dm_hand_follows_the_moves_that_are_made_from_a_private_one(sim):
    await sim.challenge()
    mover, _, match = await sim.turn()
    await mover.click(sim.table(match), label="My hand")
    await sim.tap(mover, lambda: sim.private(mover)[0], sim.choose(match))
    assert alts(sim.hand(mover, match)) == alts(sim.private(mover)[0])
    await sim.tap_turn()
    assert alts(sim.hand(mover, match)) == alts(sim.private(mover)[0])
    assert alts(sim.hand(mover, match))[0] == alts(sim.table(match))[0]


async def test_a_private_hand_is_put_away_while_it_still_can_be(sim):
    match = await sim.challenge()
    await sim.alice.click(sim.table(match), label="My hand")
    await sim.env.advance_time(13 * MINUTE)
    assert alts(sim.private(sim.alice)[0])
    await sim.env.advance_time(MINUTE)
    (away,) = sim.private(sim.alice)
    assert list(buttons(away)) == ["My hand"]
    assert "move" not in text(away)
    await sim.env.advance_time(HOUR)
    await sim.alice.click(away, label="My hand")
    (hand,) = sim.private(sim.alice)
    assert alts(hand) == alts(sim.hand(sim.alice, match))


async def test_a_press_that_is_answered_elsewhere_does_not_put_that_off(sim, monkeypatch):
    match = await sim.challenge()
    await sim.alice.click(sim.table(match), label="My hand")
    (hand,), services = sim.private(sim.alice), sim.bots[-1].services
    log = services.router.handlers["jaipur.log"]

    async def after_a_redraw(press):
        delivery = await services.courier.delivery(match)
        delivery.refresh_private_hands()
        await asyncio.gather(*delivery.busy.values())
        await log(press)

    monkeypatch.setitem(services.router.handlers, "jaipur.log", after_a_redraw)
    await sim.env.advance_time(10 * MINUTE)
    await sim.alice.click(hand, label="Log")
    await sim.env.advance_time(20 * MINUTE)
    assert list(buttons(sim.private(sim.alice)[0])) == ["My hand"]


async def test_a_stop_puts_private_hands_away(sim):
    match = await sim.challenge()
    await sim.alice.click(sim.table(match), label="My hand")
    await sim.restart()
    (away,) = sim.private(sim.alice)
    assert list(buttons(away)) == ["My hand"]
    await sim.tap_turn()
    await sim.alice.click(away, label="My hand")
    (hand,) = sim.private(sim.alice)
    assert alts(hand) == alts(sim.hand(sim.alice, match))


async def test_a_private_hand_stays_below_a_new_rounds_sheet_and_table(sim):
    match = await sim.challenge()
    await sim.alice.click(sim.table(match), label="My hand")
    match = await sim.skip(match, lambda m: m.view(None).round_number == 2)
    (hand,) = sim.private(sim.alice)
    assert hand.id > sim.table(match).id
    assert alts(hand) == alts(sim.hand(sim.alice, match))


async def test_a_start_leaves_one_message_beside_the_table(sim):
    match = await sim.challenge()
    opening, table = sim.public()
    assert table.id == sim.table(match).id
    assert {user.id for user in opening.mentions} == {sim.alice.id, sim.bob.id}
    assert sim.snapshot(match).seed_hash in opening.content


async def test_a_nudge_stands_under_its_hand_or_else_links_to_the_table(sim):
    await sim.prefer(sim.bob, "DMs: on")
    match = await sim.challenge()
    await sim.skip(match, lambda m: m.turn > 0 and m.awaited == (m.seat_of(sim.alice.id),))
    await sim.env.advance_time(5 * MINUTE)
    hand, reminder = sim.dms(sim.alice)[-2:]
    assert hand.id == sim.hand(sim.alice, match).id
    assert reminder.content.endswith(f"Your move.\n-# **Bob** · {match.name} · Jaipur")

    await sim.tap_turn()
    await sim.env.advance_time(5 * MINUTE)
    news, call = sim.public()[-1].content.splitlines()
    assert news.startswith(f"<@{sim.bob.id}> ") and "Alice" in news
    assert call == f"-# **Alice** · [{match.name}](<{sim.table(match).jump_url}>) · Jaipur"


@pytest.mark.parametrize("label", ["Log", "Rules", "Give time", "Resign"])
async def test_after_a_crash_any_press_brings_a_private_hand_up_to_date(sim, label):
    _, waiting, match = await sim.turn(await sim.challenge())
    await waiting.click(sim.table(match), label="My hand")
    (old,) = sim.private(waiting)
    await sim.crash()
    await sim.skip(match, lambda m: m.turn == 2)
    await waiting.click(old, label=label)
    hand, answer = sim.private(waiting)
    assert hand.id == old.id and text(answer)
    assert alts(hand) == alts(sim.hand(waiting, match)) != alts(old)
