"""Corrections and removals lose nothing."""

import pytest

from host import Pace, Refusal
from host.match.clock import DAY, HOUR
from host.tournaments import Presence, Settlement, Stage
from host.tournaments.timing import UNDO_PAUSE
from tests.hosting import GUILD


async def played_out(cups):
    await cups.begin(4, rounds=1)
    for match in await cups.matches():
        await cups.skip(match)
    state = await cups.state()
    return state, max(state.pairings, key=lambda each: each.margin)


async def test_a_result_corrected_back_returns_whole_with_its_trophy(cups):
    before, pairing = await played_out(cups)
    for winner in (pairing.opponent(pairing.winner), None):
        await cups.do("correct", pairing.number, winner)
        assert not (await cups.state()).by_number[pairing.winner].trophy
    await cups.restart()
    await cups.do("correct", pairing.number, pairing.winner)
    after = await cups.state()
    assert pairing.margin and (after.pairings, after.entrants) == (before.pairings, before.entrants)


async def test_a_correction_that_kept_no_original_is_undone_from_its_match(cups):
    before, pairing = await played_out(cups)
    await cups.do("correct", pairing.number, None)
    cups.sql(
        "UPDATE pairings SET original_decision = NULL, original_winner = NULL, original_margin = 0"
    )
    await cups.do("correct", pairing.number, pairing.winner)
    assert (await cups.state()).pairings == before.pairings


async def test_a_correction_outlasts_a_void_and_undoing_it_leaves_the_void(cups):
    _, pairing = await played_out(cups)
    wronged = pairing.opponent(pairing.winner)
    await cups.do("correct", pairing.number, wronged)
    await cups.host.voiding.void(GUILD, pairing.match_id)
    assert (await cups.state()).pairings[pairing.number].winner == wronged
    await cups.do("correct", pairing.number, None)
    assert (await cups.state()).pairings[pairing.number].decision is Settlement.VOID


async def last_match_left(cups, rounds):
    """The round's one running match, five turns in, and its pairing."""
    await cups.begin(6, rounds=rounds)
    match, *others = await cups.matches()
    for other in others:
        await cups.concede(other)
    match = await cups.skip(match, lambda latest: latest.turn >= 5)
    return match, (await cups.state()).pairing_in(match.id)


async def test_a_removal_adjourns_the_match_and_undoing_it_days_later_resumes_it(cups):
    await cups.begin(4, pace=Pace.SLOW)
    match, _ = await cups.matches()
    mover, _, match = await cups.turn(await cups.skip(match, lambda latest: latest.turn >= 5))
    before, number = await cups.standings(), (await cups.state()).entrant(mover.id).number
    await cups.advance(HOUR)
    await cups.do("remove", number)
    with pytest.raises(Refusal, match="adjourned"):
        await cups.host.play(match.id, mover.id, cups.choose(match))
    with pytest.raises(Refusal, match="adjourned"):
        await cups.host.resign(match.id, mover.id)
    await cups.advance(2 * DAY)
    await cups.restart()
    assert not await cups.host.summaries.any_awaits(mover.id)

    await cups.do("reinstate", number)
    resumed = await cups.match(match)
    assert await cups.standings() == before
    assert (resumed.log, resumed.awaited) == (match.log, match.awaited)
    assert resumed.clock.bank == match.terms.bank - HOUR
    assert resumed.clock.deadline == cups.host.play_time.now() + match.terms.turn_seconds
    await cups.skip(match)
    assert (await cups.state()).pairing_in(match.id).decision is Settlement.PLAYED


@pytest.mark.parametrize("rounds", [1, 2])
async def test_a_removal_that_leaves_no_match_can_be_undone_before_the_round_ends(cups, rounds):
    match, pairing = await last_match_left(cups, rounds)
    before = await cups.standings()
    await cups.do("remove", pairing.first)
    await cups.advance(UNDO_PAUSE - 1)
    await cups.do("reinstate", pairing.first)
    await cups.advance(UNDO_PAUSE + 1)
    assert await cups.standings() == before
    assert [(each.id, each.log) for each in await cups.matches()] == [(match.id, match.log)]


@pytest.mark.parametrize("rounds", [1, 2])
async def test_undoing_a_removal_after_its_round_takes_the_point_back_and_deals_again(cups, rounds):
    stopped, pairing = await last_match_left(cups, rounds)
    await cups.do("remove", pairing.first)
    await cups.advance(UNDO_PAUSE + 1)
    state = await cups.state()
    assert state.stage is Stage.FINISHED if rounds == 1 else state.round == 2
    assert not (await cups.match(stopped)).running

    await cups.do("reinstate", pairing.first)
    again = (await cups.matches())[0]
    assert again.seed != stopped.seed
    assert {each.user_id for each in again.seats} == {each.user_id for each in stopped.seats}
    for other in (await cups.matches())[1:]:
        await cups.concede(other)
    state = await cups.state()
    assert (state.stage, state.pairings[pairing.number].winner) == (Stage.RUNNING, None)
    await cups.finish()
    assert (await cups.state()).stage is Stage.FINISHED


async def test_a_removal_and_a_correction_of_its_point_are_undone_in_either_order(cups):
    match, pairing = await last_match_left(cups, 2)
    before = await cups.standings()
    await cups.do("remove", pairing.first)
    await cups.do("correct", pairing.number, None)
    await cups.do("reinstate", pairing.first)
    assert (await cups.match(match)).adjourned
    await cups.do("correct", pairing.number, pairing.second)
    assert await cups.standings() == before
    assert (await cups.match(match)).awaited == match.awaited


@pytest.mark.parametrize("how", ["cancel", "erase"])
async def test_an_adjourned_match_ends_with_its_tournament_or_its_players_data(cups, how):
    match, pairing = await last_match_left(cups, 2)
    await cups.do("remove", pairing.first)
    user_id = (await cups.state()).by_number[pairing.second].user_id
    await (cups.do("cancel") if how == "cancel" else cups.host.privacy.erase(user_id))
    assert not (await cups.match(match)).running


async def test_someone_who_had_withdrawn_is_put_back_as_withdrawn(cups):
    await cups.begin(4)
    player, _, match = await cups.turn()
    await cups.concede(match)
    await cups.do("leave", player.id)
    before, number = await cups.standings(), (await cups.state()).entrant(player.id).number
    await cups.do("remove", number)
    await cups.do("reinstate", number)
    assert await cups.standings() == before
    with pytest.raises(Refusal, match="not removed"):
        await cups.do("reinstate", number)


async def test_with_both_players_removed_the_first_put_back_has_the_point(cups):
    await cups.begin(6)
    pairing = (await cups.state()).pairings[0]
    for step, number in (
        ("remove", pairing.first),
        ("remove", pairing.second),
        ("reinstate", pairing.first),
    ):
        await cups.do(step, number)
    assert (await cups.state()).pairings[0].winner == pairing.first
    await cups.do("reinstate", pairing.second)
    assert (await cups.state()).pairings[0].playing


async def test_a_removed_player_who_deleted_their_data_is_put_back_but_not_paired(
    cups, monkeypatch
):
    monkeypatch.setattr("host.admin.privacy.HANDS_AWAITED", 0)  # no bot is here to delete them
    await cups.begin(5)
    entrant = (await cups.state()).entrants[0]
    await cups.do("remove", entrant.number)
    await cups.host.privacy.erase(entrant.user_id)
    await cups.do("reinstate", entrant.number)
    assert (await cups.state()).by_number[entrant.number].presence is Presence.LEFT
    await cups.advance(10 * DAY)
    assert (await cups.state()).stage is Stage.FINISHED
