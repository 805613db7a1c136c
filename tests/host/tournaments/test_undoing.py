"""Corrections and removals lose nothing."""

import pytest

from host import Refusal
from host.match.clock import DAY
from host.tournaments import Presence, Settlement, Stage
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


@pytest.mark.parametrize("rounds", [1, 2])
async def test_undoing_a_removal_deals_the_stopped_match_again(cups, rounds):
    await cups.begin(6 if rounds == 2 else 4, rounds=rounds)
    decided, stopped, *_ = await cups.matches()
    await cups.concede(decided)
    before = await cups.standings()
    pairing = (await cups.state()).pairing_in(stopped.id)
    await cups.do("remove", pairing.first)
    assert ((await cups.state()).stage is Stage.FINISHED) == (rounds == 1)
    await cups.do("reinstate", pairing.first)
    assert await cups.standings() == before
    again = (await cups.matches())[0]
    assert again.seed != stopped.seed
    assert {each.user_id for each in again.seats} == {each.user_id for each in stopped.seats}
    await cups.finish()
    assert (await cups.state()).stage is Stage.FINISHED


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


async def test_a_removed_player_who_deleted_their_data_is_put_back_but_not_paired(cups):
    await cups.begin(5)
    entrant = (await cups.state()).entrants[0]
    await cups.do("remove", entrant.number)
    await cups.host.privacy.erase(entrant.user_id)
    await cups.do("reinstate", entrant.number)
    assert (await cups.state()).by_number[entrant.number].presence is Presence.LEFT
    await cups.advance(10 * DAY)
    assert (await cups.state()).stage is Stage.FINISHED
