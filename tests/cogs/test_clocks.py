from host import Status
from tests.sim import answer, buttons, said, text

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


def nudges(messages):
    return [message for message in messages if "Your move" in message.content]


async def test_the_deadline_is_shown_and_then_the_win_can_be_claimed(sim):
    match = await sim.skip(await sim.challenge(pace="live"), lambda m: m.turn == 10)
    late, waiting, _ = await sim.turn()
    assert f"<t:{sim.env.now().timestamp() + 180:.0f}:R>" in text(sim.table(match))
    await sim.env.advance_time(175)
    assert "Claim win" not in buttons(sim.table(match))
    await sim.env.advance_time(10)
    assert "Claim win" in buttons(sim.hand(waiting, match))
    assert "your own move" in said(await late.click(sim.table(match), label="Claim win"))
    assert "not playing" in said(await sim.carol.click(sim.table(match), label="Claim win"))
    await waiting.click(sim.table(match), label="Claim win")
    assert f"**{late.name}** lost on time" in text(sim.table(match))
    assert f"**{waiting.name}** · **1 seal**" in await sim.leaderboard()


async def test_seven_days_after_the_deadline_it_closes_with_seals_kept_and_no_winner(sim):
    match = await sim.skip(await sim.challenge(), lambda m: any(m.position.state.points))
    await sim.env.advance_time(8 * DAY - MINUTE)
    assert (await sim.match()).running
    await sim.env.advance_time(2 * MINUTE)
    assert "no winner" in text(sim.table(match))
    assert "**1 seal**" in await sim.leaderboard()
    assert "**0 wins**" in await sim.leaderboard(by="wins")
    assert "Nobody" in await sim.leaderboard(by="rating")
    assert nudges(sim.dms(sim.alice) + sim.dms(sim.bob)) == []


async def test_downtime_costs_neither_a_turn_nor_a_challenge_any_time(sim):
    match = await sim.challenge(pace="live")
    await sim.alice.slash(sim.channel, "jaipur challenge", pace="live")
    await sim.env.advance_time(100)
    await sim.restart(down=HOUR)
    assert f"<t:{sim.env.now().timestamp() + 80:.0f}:R>" in text(sim.table(match))
    await sim.env.advance_time(75)
    assert "Claim win" not in buttons(sim.table(match))
    await sim.env.advance_time(10)
    assert "Claim win" in buttons(sim.table(match))
    await sim.env.advance_time(700)
    assert (await sim.match()).status is Status.LOBBY
    await sim.env.advance_time(20)
    assert (await sim.match()).status is Status.EXPIRED


async def test_a_nudge_gives_way_to_a_reminder_which_is_removed_once_answered(sim):
    match = await sim.challenge()
    await sim.tap_turn()
    await sim.tap_turn()  # having played the turn before is not being at the table
    mover, waiting, _ = await sim.turn()
    await sim.env.advance_time(50)
    assert nudges(sim.dms(mover)) == []
    await sim.env.advance_time(20)
    (nudge,) = nudges(sim.dms(mover))
    assert sim.dms(mover)[-2].id == sim.hand(mover, match).id
    await sim.restart()
    await sim.env.advance_time(11 * HOUR)
    assert [each.id for each in nudges(sim.dms(mover))] == [nudge.id]
    await sim.env.advance_time(HOUR)
    hand, reminder = sim.dms(mover)
    assert "running short" in reminder.content
    await sim.env.advance_time(11.5 * HOUR)
    assert sim.dms(mover)[-1].id == reminder.id
    assert hand.id > nudge.id  # it had gone old, so it was posted afresh
    await sim.tap_turn()
    assert len(sim.dms(mover)) == len(sim.dms(waiting)) == 1


async def test_a_player_at_the_table_gets_no_nudge(sim):
    match = await sim.challenge(pace="live")
    mover, _, _ = await sim.turn()
    await sim.env.advance_time(30)
    await mover.click(sim.table(match), label="My hand")
    await sim.env.advance_time(110)
    assert nudges(sim.dms(mover) + sim.public()) == []
    await sim.env.advance_time(20)  # by now they have wandered off
    assert len(nudges(sim.dms(mover))) == 1


async def test_a_nudge_brings_its_hand_below_those_of_other_matches(sim):
    match = await sim.challenge()
    mover, _, _ = await sim.turn()
    await mover.slash(sim.channel, "jaipur practice", level="easy")
    await sim.env.advance_time(70)
    _, hand, nudge = sim.dms(mover)
    assert match.name in text(hand)
    assert match.name in nudge.content


async def test_preferences_turn_off_dms_and_then_nudges(sim):
    match = await sim.challenge()
    mover, _, _ = await sim.turn()
    panel = answer(await mover.slash(sim.channel, "preferences"))
    await mover.click(panel, label="DMs: on")
    await sim.restart()
    await sim.env.advance_time(70)
    assert sim.dms(mover) == []
    (nudge,) = nudges(sim.public())
    assert [user.id for user in nudge.mentions] == [mover.id]
    await mover.click(panel, label="Nudges: on")
    await sim.env.advance_time(23 * HOUR)
    assert nudges(sim.public()) == []
    await mover.click(panel, label="DMs: off")
    assert [m.id for m in sim.dms(mover)] == [sim.hand(mover, match).id]


async def test_matches_lists_those_waiting_for_you_first(sim):
    assert "no matches" in said(await sim.alice.slash(sim.channel, "matches"))
    theirs = await sim.skip(await sim.challenge(), lambda m: m.awaited == (1,))
    mine = await sim.skip(await sim.challenge(), lambda m: m.awaited == (0,))
    await sim.carol.slash(sim.channel, "jaipur challenge", opponent=sim.alice)
    listed = said(await sim.alice.user.slash("matches")).splitlines()
    first, second, third = (line for line in listed if line.startswith("**"))
    assert first.startswith(f"**Bob** · [{mine.name}]")
    assert f"/{sim.hand(sim.alice, mine).id}>)" in first
    assert second.startswith("**Carol**")
    assert "challenges you" in listed[listed.index(second) + 1]
    assert theirs.name in third


async def test_no_win_can_be_claimed_while_discord_is_away_or_just_after(sim):
    match = await sim.challenge(pace="live")
    await sim.dispatch("shard_disconnect", 0)
    await sim.env.advance_time(10 * MINUTE)
    await sim.dispatch("shard_resumed", 0)
    await sim.env.advance_time(170)
    assert "Claim win" not in buttons(sim.table(match))
    await sim.env.advance_time(20)
    assert "Claim win" in buttons(sim.table(match))
