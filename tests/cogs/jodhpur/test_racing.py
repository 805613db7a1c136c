"""Races through SimCord, from the lobby to the podium."""

import asyncio
import re

from engine.jodhpur.cards import Lane
from engine.jodhpur.events import Moved
from engine.jodhpur.moves import Guess, Step
from engine.jodhpur.views import Phase
from engine.log import Mover
from tests.sim import alts, answer, buttons, enabled, menu, said, text


def choosing(match):
    return match.view(None).phase is Phase.DRIVING


async def test_a_solo_race_costs_one_tap_a_flip_and_keeps_a_best(sim, track):
    match, taps = await track.lined_up(), 0
    while match.running:
        match, taps = await track.tap(), taps + 1
    assert taps == match.view(None).flips
    assert f"delivers the wedding suits in **{taps} flips**" in track.text
    assert f"Personal best: **{taps} flips**" in track.text
    assert alts(track.message)[0].startswith("The podium")
    profile = await sim.alice.slash(sim.channel, "profile")
    assert f"Best solo race: **{taps}** flips" in text(answer(profile))
    board = await sim.alice.slash(sim.channel, "leaderboard", game="jodhpur")
    assert "Nobody is on this board" in text(answer(board))


async def test_four_drivers_with_specials_finish_through_a_restart_and_a_walkout(sim, track):
    match = await track.lined_up(4, specials=True)
    assert "special cards" in track.text
    while match.view(None).flips < 3 or choosing(match):
        match = await track.tap()
    await track.tap()
    before = track.text
    await sim.restart()
    assert track.text == before
    match = await track.walk_out(sim.bob)
    assert "Spades, dropped out" in track.alt
    assert "computer has your seat" in said(await track.press(sim.bob, "Left"))
    while match.running:
        match = await track.tap()
    assert "4. 🟣♤ Bob, dropped out" in track.text
    assert enabled(track.message) == ["Rematch", "Replay"]
    assert any(entry.seat == 1 and entry.by is Mover.COMPUTER for entry in match.log)


async def test_the_lobby_seats_four_and_only_its_opener_starts(sim, track):
    lobby = (await track.type(sim.alice, "race", computers=2)).response
    assert "🔴♡ Alice and 2 computers" in text(lobby.message)
    for player in track.people[1:]:
        await player.click(lobby, label="Join")
    assert "Every seat is taken" in said(await sim.member("Eve").click(lobby, label="Join"))
    assert "Only the player who opened" in said(await sim.bob.click(lobby, label="Start"))
    await track.type(sim.carol, "leave")
    assert "🔴♡ Alice, 🟣♤ Bob, 🟠♢ Dev and 1 computer" in text(sim.public()[0])
    await sim.alice.click(lobby, label="Start")
    assert [seat.name for seat in (await sim.match()).seats] == ["Alice", "Bob", "Dev", "Computer"]


async def test_the_message_shows_who_has_guessed_but_not_what(sim, track):
    await track.lined_up(2)
    before = track.text
    assert "booster before you guess" in track.alt
    await track.press(sim.alice, "Right")
    assert track.text == before.replace("Alice", "Alice ✅") != before
    assert "a guess stands" in said(await track.press(sim.alice, "Left"))
    assert "not playing" in said(await track.press(sim.carol, "Left"))
    await track.press(sim.bob, "Left")
    assert "Flip 1: " in track.alt
    assert re.search(r"Alice, [^:]*Guess on the right", track.alt)


async def test_guesses_and_boosters_never_make_each_other_stale(sim, track):
    match = await track.lined_up(4)
    drawn = buttons(track.message)["Left"].custom_id
    with sim.as_bot():  # SimCord presses one button at a time
        await asyncio.gather(
            sim.host.play(match.id, sim.alice.id, Guess(Lane.LEFT), match.turn),
            sim.host.play(match.id, sim.bob.id, Guess(Lane.RIGHT), match.turn),
        )
    await track.press(sim.carol, "King")
    for player in track.people[2:]:
        assert not (await player.click(track.message, custom_id=drawn)).followups
    assert (await sim.match()).view(None).flips == 1
    assert drawn not in [button.custom_id for button in buttons(track.message).values()]


async def test_a_booster_acts_at_once_with_its_cry(sim, track):
    await track.lined_up()
    await track.press(sim.alice, "Queen: forward 2")
    assert "space 2/21" in track.alt
    assert track.alt.endswith("Holds King. Queen, forward 2. “Make way! Make way!”")
    assert enabled(track.message) == ["King: forward", "Left", "Right", "Rules"]
    assert "works once" in said(await track.type(sim.alice, "boost", card="queen"))
    await track.type(sim.alice, "boost", card=" KING: forward")
    assert "Order! Order!" in track.alt


async def test_a_real_choice_gets_a_button_for_each_result(sim, track):
    await track.lined_up(4)
    match = await track.skip(lambda m: choosing(m) and m.view(None).to_spend(m.awaited[0]) == 1)
    (seat,) = match.awaited
    assert len(buttons(track.message)) == len(match.view(seat).legal_moves(seat)) == 3
    assert "one driver at a time" in said(await track.press(track.people[seat - 1], "Overtake"))
    await track.press(track.people[seat], "Overtake")
    assert (await sim.match()).log[len(match.log)].move == "drive overtake"


async def test_of_many_routes_the_best_is_a_button_and_the_rest_are_in_a_menu(sim, track):
    await track.lined_up(4)
    match = await track.skip(lambda m: choosing(m) and m.view(None).to_spend(m.awaited[0]) > 1)
    (seat,) = match.awaited
    others = menu(track.message, "Another route").options
    assert len(buttons(track.message)) == 1 == len(match.view(seat).legal_moves(seat)) - len(others)
    await sim.pick(track.people[seat], track.message, "Another route", ["Stay put"])
    assert (await sim.match()).log[len(match.log)].move == "drive stay"


async def test_a_race_can_be_played_by_typing_with_auto_drive_off(sim, track):
    preferences = await sim.alice.slash(sim.channel, "preferences")
    await sim.alice.click(preferences.response, label="Auto-drive: on")
    await track.start()

    async def offered(command, option):
        choices = await sim.alice.autocomplete(sim.channel, f"jodhpur {command}", option, "")
        return [choice["value"] for choice in choices]

    assert await offered("drive", "route") == ["left", "right"]
    assert "starting lane first" in said(await track.type(sim.alice, "guess", lane="left"))
    await track.type(sim.alice, "drive", route="Right")
    assert (await offered("boost", "card"))[:2] == ["queen", "king"]
    assert "**Left** it is" in said(await track.type(sim.alice, "guess", lane="left"))
    await track.skip(lambda match: match.view(0).to_spend(0) == 2)
    assert "forward change" in await offered("drive", "route")
    assert "not a move" in said(await track.type(sim.alice, "drive", route="fly"))
    assert "you have 2" in said(await track.type(sim.alice, "drive", route="forward 3"))
    await track.type(sim.alice, "drive", route="change lane, then forward")
    moves = [event for event in (await sim.match()).view(0).events if isinstance(event, Moved)]
    assert moves[-1].steps == (Step.FORWARD, Step.CHANGE)
    assert len(sim.private(sim.alice)) == 2  # the preferences, and only the last move's note


async def test_the_computer_stands_in_and_takes_the_seat_after_three_misses(sim, track):
    await track.start(2)
    while (match := await sim.match()).present == (0, 1):
        if 0 in match.awaited:
            await track.tap()
            continue
        misses = match.position.misses[1]
        await sim.env.advance_time(46)
        if misses < 2:
            assert f"Spades, missed {misses + 1} of 3 turns" in track.alt
    assert "Spades, dropped out" in track.alt
    assert not any(e.by is Mover.CLOCK and e.move.startswith("boost") for e in match.log)
    assert (await track.skip()).position.state.outcome


async def test_a_race_with_no_person_left_closes(sim, track):
    await track.lined_up(computers=3)
    match = await track.walk_out(sim.alice)
    assert match.position.closed
    assert "closed with no winner" in track.text


async def test_computers_never_hold_up_a_flip_and_use_their_boosters(sim, track):
    await track.lined_up(computers=3)
    await track.press(sim.alice, "Left")
    assert track.alt.count("Guess on the") == 4
    match = await track.skip()
    assert {entry.seat for entry in match.log if entry.move.startswith("boost")} == {1, 2, 3}


async def test_a_drivers_name_stays_text(sim, track):
    lobby = (await track.type(sim.alice, "race")).response
    await track.type(sim.alice, "name", name="Raju")
    await sim.alice.click(lobby, label="Start")
    assert "Raju, space 0/21. Hearts, Alice." in track.alt
    await track.type(sim.alice, "name", name="@here *x*\n# y")
    for shown in (track.text, track.alt):  # which stands in for a picture that is refused
        assert "@\u200bhere \\*x\\* \\# y, " in shown


async def test_a_win_is_ranked_and_can_be_replayed_and_raced_again(sim, track):
    await track.lined_up(2, specials=True)
    match = await track.skip()
    replay = answer(await track.press(sim.bob, "Replay"))
    assert "The crowd" in alts(replay)[0]
    await sim.bob.click(replay, label="End")
    assert "first to the wedding" in text(sim.private(sim.bob)[-1])

    await track.press(sim.bob, "Rematch")
    await track.press(sim.alice, "Rematch")
    await sim.bob.click(sim.public()[-1], label="Start")
    again = await sim.match()
    assert (again.running, again.terms.options, len(again.seats)) == (True, {"specials": True}, 2)
    winner = match.seats[match.view(None).road.order[0]].name
    board = await sim.carol.slash(sim.channel, "leaderboard", game="jodhpur")
    assert f"🥇 **{winner}** · **1 win**" in text(answer(board))


async def test_board_brings_the_one_race_message_back(sim, track):
    await track.lined_up()
    old = track.message.id
    await track.type(sim.alice, "board")
    assert track.message.id > old


async def test_the_rules_credit_the_designer_and_list_our_rulings(sim, track):
    pages = [text(page := answer(await track.type(sim.alice, "rules")))]
    while "Next" in enabled(page):
        pages.append(text(page := answer(await sim.alice.click(page, label="Next"))))
    for topic in ("Each flip", "Boosters", "Special cards", "Our rulings", "Alex Barnes-Keoghan"):
        assert sum(topic in each for each in pages) == 1


async def test_nobody_misses_a_turn_that_discord_would_not_show(sim, track):
    await track.start(2)
    for path in ("/channels/*", "/webhooks/*"):
        sim.env.inject_error("*", path, status=503, times=None)
    await track.tap()
    await sim.env.advance_time(600)
    assert (await sim.match()).position.misses == (0, 0)
    sim.env.backend.faults.clear()
    await sim.env.advance_time(900)
    assert not (await sim.match()).running


async def test_drivers_are_told_how_to_move_a_race_whose_channel_is_lost(sim, track):
    await track.start(2)
    for path in (f"/channels/{sim.channel.id}/*", "/webhooks/*"):
        sim.env.inject_error("*", path, status=404, code=10003, times=None)
    await track.tap()
    assert "/jodhpur board" in sim.dms(sim.bob)[0].content
    sim.env.backend.faults.clear()
    await sim.bob.slash(sim.guild.create_text_channel("elsewhere"), "jodhpur board")
    assert sim.dms(sim.bob) == []


async def test_a_relaxed_race_nudges_by_dm(sim):
    lobby = await sim.alice.slash(sim.channel, "jodhpur race", pace="relaxed")
    await sim.alice.click(lobby.response, label="Start")
    await sim.env.advance_time(70)
    (nudge,) = sim.dms(sim.alice)
    assert f"/{sim.public()[-1].id}>" in nudge.content


async def test_each_driver_gets_one_nudge_whenever_they_wander_off(sim, track):
    await track.lined_up(2, pace="relaxed")
    await sim.env.advance_time(50)
    await track.type(sim.bob, "board")
    await sim.env.advance_time(20)
    assert (len(sim.dms(sim.alice)), len(sim.dms(sim.bob))) == (1, 0)
    await track.type(sim.alice, "board")  # which answers hers
    await sim.restart()
    await sim.env.advance_time(600)
    assert (len(sim.dms(sim.alice)), len(sim.dms(sim.bob))) == (0, 1)


async def test_with_two_races_suggestions_are_real_moves(sim, track):
    async def offered():
        choices = await sim.alice.autocomplete(sim.channel, "jodhpur drive", "route", "")
        return [choice["name"] for choice in choices]

    first = await track.lined_up(2)
    await track.start()
    assert await offered() == ["Left lane", "Right lane"]  # the only race with a lane to pick
    await track.type(sim.alice, "guess", lane="left", match=first.name)
    assert await offered() == ["Left lane", "Right lane"]
