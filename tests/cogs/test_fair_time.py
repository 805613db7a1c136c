"""A clock counts only time in which its player could have moved, and the absent are told."""

import sqlite3
from contextlib import closing

import pytest

from data import database
from host.match.clock import DAY, HOUR, MINUTE
from tests.sim import answer, buttons, said, text

YEAR = 365 * DAY
SILENT = 1 << 12


def claimable(sim, match):
    return "Claim win" in buttons(sim.table(match))


async def assert_time_left(sim, match, seconds):
    await sim.env.advance_time(seconds - 8)
    assert not claimable(sim, match)
    await sim.env.advance_time(16)
    assert claimable(sim, match)


class Phone:
    """The DMs that made a sound since it was last looked at."""

    def __init__(self, sim, player):
        self.sim, self.path = sim, f"/channels/{player.user.dm_channel.id}/messages"
        self.read = len(sim.env.http_requests)

    def sounds(self):
        new, self.read = self.sim.env.http_requests[self.read :], len(self.sim.env.http_requests)
        sent = (each.json for each in new if (each.method, each.path) == ("POST", self.path))
        return [body["content"] for body in sent if not body.get("flags", 0) & SILENT]

    def heard(self, *words):
        sounds = self.sounds()
        return len(sounds) == len(words) and all(w in s for w, s in zip(words, sounds, strict=True))


async def test_a_relaxed_match_over_a_week_with_a_crash_and_two_days_down(sim):
    match = await sim.challenge()
    phones = {player: Phone(sim, player) for player in (sim.alice, sim.bob)}
    for day in range(7):
        mover, waiting, _ = await sim.turn()
        await sim.env.advance_time(3 * HOUR)
        (nudge,) = phones[mover].sounds()
        assert "Your move." in nudge
        assert not day or waiting.name in text(sim.hand(mover, match))  # what the rival did
        if day == 5:
            await sim.beat()
            await sim.crash(down=2 * DAY)
            assert f"<t:{sim.env.now().timestamp() + 21 * HOUR:.0f}:R>" in text(sim.table(match))
            assert phones[mover].heard()
        await sim.env.advance_time(10 * HOUR)
        assert phones[mover].heard("running short")
        await sim.env.advance_time(10 * HOUR)
        await sim.tap_turn()
        assert phones[mover].heard()
        assert phones[waiting].heard()

    late, waiting, _ = await sim.turn()
    await sim.env.advance_time(DAY + MINUTE)
    assert phones[late].heard("Your move", "running short")
    assert phones[waiting].heard("You can claim the win")
    await sim.restart()
    await sim.env.advance_time(3 * DAY)
    assert phones[waiting].heard()
    await waiting.user.click(sim.hand(waiting, match), label="Claim win")
    assert phones[late].heard(f"**{waiting.name}** won the match, as you lost on time")
    await sim.restart()
    await sim.env.advance_time(30 * DAY)
    assert phones[late].heard()
    assert phones[waiting].heard()


async def test_whoever_is_away_hears_of_the_end_and_whoever_is_watching_does_not(sim):
    away, watching = await sim.challenge(), await sim.challenge(opponent=sim.carol, pace="live")
    await sim.carol.click(sim.table(watching), label="My hand")
    alice, bob, carol = (Phone(sim, player) for player in (sim.alice, sim.bob, sim.carol))
    await sim.resign(sim.alice, away)
    await sim.resign(sim.alice, watching)
    assert bob.heard("you won")
    assert alice.heard()
    assert carol.heard()


async def test_without_dms_the_claim_and_the_end_are_mentions(sim):
    for player in (sim.alice, sim.bob):
        await player.click(answer(await player.slash(sim.channel, "preferences")), label="DMs: on")
    match = await sim.challenge(pace="live")
    late, waiting, _ = await sim.turn()
    await sim.env.advance_time(10 * MINUTE)
    (notice,) = (m for m in sim.public() if "claim the win" in m.content)
    assert [user.id for user in notice.mentions] == [waiting.id]
    await waiting.click(sim.table(match), label="Claim win")
    assert "you lost on time" in sim.public()[-1].content
    assert [user.id for user in sim.public()[-1].mentions] == [late.id]


async def test_the_waiting_player_can_give_a_turns_time_even_after_the_deadline(sim):
    match = await sim.challenge(pace="live")
    mover, waiting, _ = await sim.turn()
    assert "Give time" not in buttons(sim.hand(mover, match))
    await waiting.user.click(sim.hand(waiting, match), label="Give time")
    await assert_time_left(sim, match, 360)
    await sim.env.advance_time(HOUR / 2)
    phone = Phone(sim, waiting)
    await waiting.user.click(sim.hand(waiting, match), label="Give time")
    await assert_time_left(sim, match, 180)
    assert phone.heard("claim the win")


async def test_a_double_tap_gives_time_once(sim):
    match = await sim.challenge(pace="live")
    _, waiting, _ = await sim.turn()
    old = answer(await waiting.click(sim.table(match), label="My hand"))
    await sim.crash()  # which leaves the private hand as it was
    await waiting.user.click(sim.hand(waiting, match), label="Give time")
    assert "just given time" in said(await waiting.click(old, label="Give time"))
    await assert_time_left(sim, match, 360)


async def test_time_in_which_the_store_refused_moves_is_given_back(sim, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    match = await sim.challenge(pace="live")
    await sim.env.advance_time(20)
    await sim.beat()
    with closing(sqlite3.connect(sim.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(4):
            await sim.env.advance_time(50)
            assert "not made" in said(await sim.tap_turn())
        assert not await sim.beat()
    await assert_time_left(sim, match, 163)


@pytest.mark.parametrize("step", [YEAR, -YEAR])
async def test_no_step_of_the_system_clock_forfeits_or_refuses_anything(sim, step_clock, step):
    match = await sim.challenge(pace="live")
    step_clock(step)
    await sim.challenge(sim.carol)
    await sim.env.advance_time(60)
    await sim.restart()
    step_clock(0)
    await sim.beat()
    await assert_time_left(sim, match, 120)
    for _ in range(21):
        await sim.env.advance_time(8)
        await sim.carol.click(
            answer(await sim.carol.slash(sim.channel, "jaipur challenge")), label="Withdraw"
        )


async def test_a_lost_gateway_is_given_back_and_logged_at_each_end(sim, caplog):
    caplog.set_level("INFO", "cogs")
    match = await sim.challenge(pace="live")
    await sim.env.advance_time(100)
    await sim.dispatch("shard_disconnect", 0)
    await sim.env.advance_time(HOUR)
    assert not await sim.beat()
    await sim.dispatch("shard_resumed", 0)
    assert await sim.beat()
    await assert_time_left(sim, match, 80)
    assert ["outage" in line for line in caplog.messages if "Match" not in line] == [True, True]


async def test_time_in_which_discord_would_not_show_the_move_is_given_back(sim, caplog):
    caplog.set_level("INFO", "cogs")
    match = await sim.challenge(pace="live")
    for path in ("/channels/*", "/webhooks/*"):
        sim.refuse("*", path, 503)
    await sim.tap_turn()
    await sim.env.advance_time(20 * MINUTE)
    sim.relent()
    while (await sim.match()).clock.held:
        await sim.env.advance_time(7)
    await assert_time_left(sim, match, 177)
    assert ["outage" in line for line in caplog.messages if "Match" not in line] == [True, True]


async def test_a_look_at_a_relaxed_match_does_not_swallow_its_end(sim):
    match = await sim.challenge()
    mover, waiting, _ = await sim.turn()
    await waiting.user.click(sim.hand(waiting, match), label="Log")
    await sim.env.advance_time(100)
    phone = Phone(sim, waiting)
    await sim.resign(mover, match)
    assert phone.heard("you won")


async def test_a_late_player_hears_at_once_of_time_given(sim):
    match = await sim.challenge()
    late, waiting, _ = await sim.turn()
    await sim.env.advance_time(30 * HOUR)
    phone = Phone(sim, late)
    await waiting.user.click(sim.hand(waiting, match), label="Give time")
    assert phone.heard("gave you more time")
    assert f"<t:{sim.host.now() + DAY:.0f}:R>" in text(sim.hand(late, match))


async def test_a_short_outage_near_a_deadline_moves_it_on_every_message(sim):
    match = await sim.challenge(pace="slow")
    mover, waiting, _ = await sim.turn()
    await sim.prefer(mover, "DMs: on")  # in the channel, a reminder names the deadline
    await sim.env.advance_time(71 * HOUR)
    await sim.restart(down=3 * HOUR)
    deadline = f"<t:{sim.host.now() + HOUR:.0f}:R>"
    hand = sim.hand(waiting, match)
    (reminder,) = (each for each in sim.public() if each.content.startswith(f"<@{mover.id}> ⏰"))
    assert all(deadline in text(each) for each in (sim.table(match), hand, reminder))
