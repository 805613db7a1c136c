"""Things that happen at the same moment happen once."""

import asyncio
from dataclasses import replace

import pytest

from bot import GAMES
from data import matches as store
from host import Pace, Person, Refusal, StoreError, Terms
from tests.hosting import HERE

ASHA, BIKRAM, CHITRA = Person(1, "Asha"), Person(2, "Bikram"), Person(3, "Chitra")
TERMS = Terms(game=GAMES["jaipur"], options={}, pace=Pace.LIVE, guild_id=9)


async def started(host):
    return await host.lobbies.join((await host.lobbies.open(ASHA, TERMS, HERE)).id, BIKRAM)


def move(host, match):
    (seat,) = match.awaited
    first = match.position.state.legal_moves(seat)[0]
    return host.play(match.id, match.seats[seat].user_id, first, match.turn)


async def only_one(*attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    (done,) = (result for result in results if not isinstance(result, Refusal))
    return done


async def test_two_accepts_seat_one_player(host):
    lobby = await host.lobbies.open(ASHA, TERMS, HERE)
    match = await only_one(*(host.lobbies.join(lobby.id, each) for each in (BIKRAM, CHITRA)))
    assert len(match.seats) == 2


async def test_a_double_tap_is_one_move(host):
    match = await started(host)
    assert (await only_one(move(host, match), move(host, match))).turn == 1


@pytest.mark.parametrize("order", [1, -1])
async def test_a_late_move_and_a_claim_never_both_happen(host, order):
    match = await started(host)
    await host.matches.change(match.id, lambda m: replace(m, clock=replace(m.clock, overdue=True)))
    claim = host.claim(match.id, match.seats[1 - match.awaited[0]].user_id, match.turn)
    done = await only_one(*[move(host, match), claim][::order])
    assert (len(done.log), done.running) == (1, order == 1)


async def test_two_resignations_award_one_seal(host):
    match = await started(host)
    for _ in range(10):
        match = await move(host, match)
    await only_one(host.resign(match.id, ASHA.id), host.resign(match.id, BIKRAM.id))
    rows = await host.db.rows("SELECT sum(points), sum(wins) FROM standings WHERE period = 'all'")
    assert tuple(rows[0]) == (1, 1)


async def test_everyone_pressing_rematch_at_once_starts_one_match(host):
    match = await host.resign((await started(host)).id, ASHA.id)
    presses = (host.lobbies.rematch(match, each, HERE) for each in (ASHA, BIKRAM) * 2)
    await asyncio.gather(*presses, return_exceptions=True)
    assert [each.running for each in await host.summaries.playing(ASHA.id)] == [True]


async def test_the_store_refuses_a_second_move_at_one_place_in_the_log(host):
    match = await move(host, await started(host))
    with pytest.raises(StoreError, match="UNIQUE"):
        async with host.db.transaction() as tx:
            await store.append(tx, match.id, 0, match.log, 0)
