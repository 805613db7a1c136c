"""What players are told while they are away: of their turn, and of what they were waiting for."""

import pytest

from engine.jaipur.moves import Sell
from host.match.clock import DAY, HOUR, MINUTE
from tests.sim import answer, buttons, menu, text


def headlines(messages):
    """As a lock screen shows them: the first line of those that have plain text."""
    return [message.content.splitlines()[0] for message in messages if message.content]


def pinged(message):
    return [user.id for user in message.mentions]


async def challenge(sim, **options):
    return answer(await sim.alice.slash(sim.channel, "jaipur challenge", **options))


async def race_lobby(sim):
    lobby = answer(await sim.alice.slash(sim.channel, "jodhpur race"))
    await sim.bob.click(lobby, label="Join")
    return lobby


async def offered_by_dm(sim):
    match = await sim.resign(sim.bob, await sim.challenge())
    await sim.alice.user.click(sim.hand(sim.alice, match), label="Rematch")
    return sim.dms(sim.bob)[-1]


@pytest.mark.parametrize(("pace", "turn"), [("relaxed", DAY), ("slow", 3 * DAY)])
async def test_a_turn_has_two_notifications_which_say_who_did_what(sim, pace, turn):
    def bob_has_sold(match):
        history = match.view(None).round.history
        return history and history[-1].seat == 1 and isinstance(history[-1].move, Sell)

    match = await sim.skip(await sim.challenge(pace=pace), bob_has_sold)
    sale, seen = match.view(None).round.history[-1].move, {}
    for wait in (3 * MINUTE, turn - 13 * HOUR, HOUR, 11 * HOUR):
        await sim.env.advance_time(wait)
        seen |= {each.id: each.content for each in sim.dms(sim.alice) if each.content}
    nudge, reminder = seen.values()
    deed = nudge.partition(" Your move.\n")[0]
    assert deed.startswith(f"**Bob** sold {sale.count} {sale.good}")
    assert reminder.startswith(f"⏰ {deed} Your move, and your time is running short.\n")


async def test_word_of_more_time_goes_when_that_time_has_run_out(sim):
    match = await sim.skip(await sim.challenge(pace="live"), lambda m: m.awaited == (0,))
    await sim.bob.user.click(sim.hand(sim.bob, match), label="Give time")
    await sim.env.advance_time(3 * MINUTE)
    assert headlines(sim.dms(sim.alice)) == ["**Bob** gave you more time. Your move."]
    await sim.env.advance_time(4 * MINUTE)
    assert "Time ran out" in text(sim.hand(sim.alice, match))
    assert headlines(sim.dms(sim.alice)) == []
    assert headlines(sim.dms(sim.bob))[-1].startswith("**Alice** is out of time.")


async def test_the_end_says_who_brought_it_about(sim):
    await sim.resign(sim.bob, await sim.challenge())
    assert headlines(sim.dms(sim.alice)) == ["**Bob** resigned, so you won!"]


async def test_a_challenger_hears_once_of_a_refusal_and_of_an_expiry(sim):
    await sim.bob.click(await challenge(sim, opponent=sim.bob), label="Decline")
    await sim.alice.click(await challenge(sim, opponent=sim.carol), label="Withdraw")
    await challenge(sim, pace="live")
    await sim.env.advance_time(16 * MINUTE)
    sim.sql("UPDATE matches SET delivered = 0")
    await sim.restart()
    assert headlines(sim.dms(sim.alice)) == [
        "**Bob** declined your Jaipur challenge.",
        "Your Jaipur match did not start in time, and has expired.",
    ]
    assert sim.dms(sim.bob) == sim.dms(sim.carol) == []


@pytest.mark.parametrize("how", ["DMs: on", "refused", "Nudges: on"])
async def test_without_dms_it_is_a_mention_and_without_nudges_nothing(sim, how):
    if how == "refused":
        sim.refuse("POST", f"/channels/{sim.alice.user.dm_channel.id}/messages", 403, 50007)
    else:
        await sim.prefer(sim.alice, how)
    await sim.bob.click(await challenge(sim, opponent=sim.bob), label="Decline")
    assert sim.dms(sim.alice) == []
    _, *told = sim.public()
    assert list(map(pinged, told)) == ([] if how == "Nudges: on" else [[sim.alice.id]])


async def test_whoever_joined_a_race_hears_that_it_is_off(sim):
    asked = await sim.alice.click(await race_lobby(sim), label="Leave")
    await sim.alice.click(answer(asked), label="Call it off")
    await race_lobby(sim)
    await sim.env.advance_time(16 * MINUTE)
    called_off, expired = headlines(sim.dms(sim.bob))
    assert called_off.startswith("**Alice** called off the ")
    assert expired.startswith("**Alice** did not start the ")
    assert len(sim.dms(sim.alice)) == 1


async def test_a_rematch_offered_by_dm_can_be_declined_there_and_its_opener_hears(sim):
    await sim.bob.user.click(await offered_by_dm(sim), label="Decline")
    assert not buttons(sim.dms(sim.bob)[-1])
    assert headlines(sim.dms(sim.alice))[-1] == "**Bob** declined your Jaipur challenge."


@pytest.mark.parametrize("settled_by", ["Accept", "Withdraw", "time"])
async def test_a_rematch_offered_by_dm_loses_its_buttons_however_it_is_settled(sim, settled_by):
    assert list(buttons(await offered_by_dm(sim))) == ["Accept", "Decline"]
    await sim.restart()
    if settled_by == "time":
        await sim.env.advance_time(DAY + MINUTE)
    else:
        player = sim.bob if settled_by == "Accept" else sim.alice
        await player.click(sim.public()[-1], label=settled_by)
    assert not any("Accept" in buttons(message) for message in sim.dms(sim.bob))


async def test_a_races_rematch_calls_its_other_drivers_once(sim):
    await sim.alice.click(await race_lobby(sim), label="Start")
    race = await sim.match()
    with sim.fast_forward():
        while race.running:
            seat = race.awaited[0]
            move = race.game.choose(race.view(seat), "easy", sim.rng, 0)
            race = await sim.host.play(race.id, race.seats[seat].user_id, move)
    await sim.env.settle()
    (result,) = (message for message in sim.public() if "Rematch" in buttons(message))
    for called in ([sim.bob.id], []):
        await sim.alice.click(result, label="Rematch")
        assert sim.bob.mention in sim.public()[-1].content
        sent = [r.json for r in sim.calls() if r.method == "POST"][-1]
        assert sent["allowed_mentions"].get("users", []) == called
        await sim.alice.click(sim.public()[-1], label="Leave")


async def test_the_menu_that_withdraws_a_challenge_names_who_was_challenged(sim):
    await sim.resign(sim.bob, await sim.challenge())
    await sim.alice.slash(sim.channel, "jaipur challenge", opponent=sim.bob)
    listing = answer(await sim.alice.slash(sim.channel, "matches"))
    assert "Bob" in menu(listing, "Withdraw").options[0].label


async def test_a_hint_and_a_score_sheet_name_the_opponent_first(hasty_computers, sim):
    match = await sim.skip(await sim.challenge(), lambda match: match.view(None).results)
    sheet = next(text(each) for each in sim.dms(sim.alice) if "is scored" in text(each))
    assert f"**Bob** · {match.name}" in sheet
    await sim.alice.slash(sim.channel, "jaipur practice")
    assert "Computer" in text(answer(await sim.alice.slash(sim.channel, "jaipur hint")))


async def test_a_challenge_that_is_offered_to_you_says_how_long_it_takes(sim):
    await sim.carol.slash(sim.channel, "jaipur challenge", pace="slow")
    assert "140 moves" in text(answer(await sim.alice.slash(sim.channel, "jaipur challenge")))


async def test_a_reminder_does_not_say_that_the_match_has_just_begun(sim):
    match = await sim.challenge(pace="slow")
    mover, _, _ = await sim.turn(match)
    await sim.env.advance_time(3 * DAY - 11 * HOUR)
    assert "has begun" not in sim.dms(mover)[-1].content
