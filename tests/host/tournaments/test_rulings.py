"""Corrections and removals."""

import pytest

from host import Refusal, Uncounted
from host.match.clock import DAY
from host.tournaments import Ruling, Settlement, Stage
from tests.host.tournaments.fields import giving
from tests.hosting import GUILD


async def played_out(cups):
    await cups.begin(4, rounds=1)
    for match in await cups.matches():
        await cups.skip(match)
    state = await cups.state()
    return state, max(state.pairings, key=lambda each: each.margin)


async def test_a_result_corrected_back_returns_whole_with_its_trophy(cups):
    before, pairing = await played_out(cups)
    for scorer in (pairing.opponent(pairing.winner), None):
        await cups.do("correct", pairing.number, giving(pairing, scorer))
        assert not (await cups.state()).by_number[pairing.winner].trophy
    await cups.restart()
    await cups.do("correct", pairing.number, giving(pairing, pairing.winner))
    after = await cups.state()
    assert pairing.margin and (after.pairings, after.entrants) == (before.pairings, before.entrants)


async def test_a_correction_outlasts_a_void_and_undoing_it_leaves_the_void(cups):
    _, pairing = await played_out(cups)
    wronged = pairing.opponent(pairing.winner)
    await cups.do("correct", pairing.number, giving(pairing, wronged))
    await cups.host.moderation.void(GUILD, pairing.match_id)
    assert (await cups.state()).pairings[pairing.number].scorer == wronged
    await cups.do("correct", pairing.number, Ruling.NOBODY)
    pairing = (await cups.state()).pairings[pairing.number]
    assert (pairing.decision, pairing.ruling) == (Settlement.VOID, None)


async def test_a_removal_forfeits_the_match_and_changes_no_rating(cups):
    await cups.begin(4)
    mover, other, match = await cups.turn(await cups.skip(None, lambda match: match.turn == 12))
    await cups.do("remove", (await cups.state()).entrant(mover.id).number)
    assert (await cups.match(match)).uncounted is Uncounted.CLOSED
    assert (await cups.state()).pairing_in(match.id).decision is Settlement.FORFEIT
    ranks = {each.entrant.user_id: each.points for each in await cups.standings()}
    assert ranks[other.id] == 1 and mover.id not in ranks


async def test_whoever_is_let_back_in_has_their_results_and_is_paired_from_the_next_round(cups):
    await cups.begin(6)
    for match in await cups.matches():
        await cups.concede(match)
    state = await cups.state()
    pairing = state.current[0]
    player = state.by_number[pairing.first]
    for step in ("remove", "reinstate"):
        await cups.do(step, player.number)
    (rank,) = (each for each in await cups.standings() if each.entrant.number == player.number)
    assert rank.points == 1
    assert all(match.seat_of(player.user_id) is None for match in await cups.matches())

    await cups.do("correct", pairing.number, Ruling.FIRST)
    assert (await cups.standings())[0].entrant.number == player.number
    for match in await cups.matches():
        await cups.concede(match)
    assert any(match.seat_of(player.user_id) is not None for match in await cups.matches())


async def test_letting_someone_back_in_never_reopens_a_finished_tournament(cups):
    await cups.begin(3, rounds=1)
    pairing = (await cups.state()).pairings[0]
    await cups.do("remove", pairing.first)
    await cups.do("reinstate", pairing.first)
    assert (await cups.state()).stage is Stage.FINISHED
    assert len(await cups.standings()) == 3 and not await cups.matches()


async def test_someone_who_had_withdrawn_is_let_back_in_as_withdrawn(cups):
    await cups.begin(6)
    player, _, _ = await cups.turn()
    await cups.do("leave", player.id)
    before = (await cups.state()).entrant(player.id)
    await cups.do("remove", before.number)
    await cups.do("reinstate", before.number)
    assert (await cups.state()).entrant(player.id) == before
    await cups.finish()
    assert [p.round for p in (await cups.state()).pairings if before.number in p.players] == [1]
    with pytest.raises(Refusal, match="not removed"):
        await cups.do("reinstate", before.number)


async def test_a_removed_player_who_deleted_their_data_is_let_back_in_but_not_paired(
    cups, monkeypatch
):
    monkeypatch.setattr("host.admin.privacy.HANDS_AWAITED", 0)  # no bot is here to delete them
    await cups.begin(5)
    entrant = (await cups.state()).entrants[0]
    await cups.do("remove", entrant.number)
    await cups.host.privacy.erase(entrant.user_id)
    await cups.do("reinstate", entrant.number)
    await cups.advance(10 * DAY)
    state = await cups.state()
    assert state.stage is Stage.FINISHED and state.round > 1
    assert [each.round for each in state.pairings if entrant.number in each.players] == [1]
