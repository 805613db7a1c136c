"""A race has one result, and every screen reads it."""

import json
from dataclasses import replace

from engine.jodhpur.moves import Drive
from host.match.clock import DAY
from tests.sim import alts, answer, said, text


async def dawdle(track, *seats, until=lambda match: False):
    """Play on, with these seats spending none of their points."""
    sim, match = track.sim, await track.sim.match()
    with sim.as_bot():
        for seat in seats:
            user_id = match.seats[seat].user_id
            chosen = replace(await sim.host.players.preferences(user_id), routine=False)
            await sim.host.players.prefer(user_id, chosen)
        while (match := await sim.match()).running and not until(match):
            seat = match.awaited[0]
            move = match.game.choose(match.view(seat), "easy", sim.rng, 0)
            stays = seat in seats and isinstance(move, Drive)
            await sim.host.play(match.id, match.seats[seat].user_id, Drive() if stays else move)
    await sim.env.settle()
    return match


async def profile(sim, asker, player):
    return text(answer(await asker.slash(sim.channel, "profile", player=player)))


async def test_when_a_computer_wins_people_have_places_and_nobody_a_medal(sim, track):
    await track.lined_up(2, computers=2)
    match = await dawdle(track, 0, 1)
    assert set(match.result.order[:2]) == {2, 3}
    third, fourth = (track.people[seat] for seat in match.result.order[2:])
    ahead, behind = await profile(sim, fourth, third), await profile(sim, third, fourth)
    assert f"3rd of 4 in {match.name}, against {fourth.name}, Computer 1 and Computer 2 (+" in ahead
    assert "Against you: won **1**, lost **0**" in ahead
    assert "4th of 4" in behind
    assert "Against you: won **0**, lost **1**" in behind
    for by in ("wins", "rating"):
        assert "🥇" not in await sim.leaderboard(game="jodhpur", by=by)


async def test_a_leaver_is_last_everywhere_and_the_best_who_stayed_wins(sim, track):
    await track.lined_up(2)
    await dawdle(track, 1, until=lambda match: match.view(None).road[0].space > 9)
    await track.walk_out(sim.alice)
    match = await dawdle(track, 1)
    assert match.view(None).road.order == (0, 1)
    for message in (track.message, await track.replay_end(sim.carol)):
        assert "1. Bob (spades), 2. Alice (hearts)." in alts(message)[0]
        assert "**🟣♤ Bob** wins" in text(message)
        assert "2. 🔴♡ Alice, dropped out" in text(message)
        assert "**Alice** 1447? (-53) · **Bob** 1553? (+53)" in text(message)
    assert "🥇 **Bob** · **1 win**" in await sim.leaderboard(game="jodhpur")
    assert f"Lost {match.name} against Bob" in await profile(sim, sim.bob, sim.alice)
    for player, place in ((sim.alice, 2), (sim.bob, 1)):
        (result,) = json.loads(await anext(sim.host.privacy.export(player.id)))["results"]
        assert result["place"] == place


async def test_a_race_whose_only_rival_left_before_the_first_flip_says_it_is_uncounted(sim, track):
    await track.lined_up(2)
    assert "counts in no standings" in said(await track.type(sim.bob, "leave"))
    await track.walk_out(sim.bob)
    assert " · unrated" in track.text
    await track.skip()
    assert "before it got under way, so it counts in no standings" in track.text
    assert "Nobody is on this board" in await sim.leaderboard(game="jodhpur")
    assert "No results" in await profile(sim, sim.alice, sim.alice)


async def test_a_race_against_computers_says_before_and_after_that_it_does_not_count(sim, track):
    lobby = (await track.type(sim.alice, "race", computers=3)).response
    assert "doesn't count in the standings unless another person joins" in text(lobby.message)
    await sim.alice.click(lobby, label="Start")
    await track.skip()
    assert "counts in no standings" in track.text


async def test_a_driver_who_lost_their_seat_on_time_is_told_the_result(sim, track):
    match = await track.lined_up(2, pace="relaxed")
    while 1 in (match := await sim.match(match)).present:
        if 0 in match.awaited:
            move = match.game.choose(match.view(0), "easy", sim.rng, 0)
            with sim.as_bot():
                await sim.host.play(match.id, sim.alice.id, move)
        else:
            await sim.env.advance_time(DAY + 10)
    await track.skip()
    assert "you lost on time" in text(sim.dms(sim.bob)[-1])
