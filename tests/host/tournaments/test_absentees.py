"""Showing up, and what becomes of those who never do."""

import pytest

from host import ALL_TIME, Alert, Measure, Pace
from host.match.clock import DAY, MINUTE
from host.tournaments import Ruling, Stage
from tests.hosting import GUILD


async def champions(cups, period=ALL_TIME):
    board = await cups.host.standings.leaderboard(GUILD, "jaipur", Measure.TROPHIES, period, 0, 0)
    return [(row.rank, row.name, row.trophies) for row in board.rows]


async def test_five_join_and_nobody_moves_so_nobody_has_a_medal(cups):
    await cups.begin(5)
    await cups.advance(10 * DAY)
    ranks = await cups.standings()
    assert (await cups.state()).stage is Stage.FINISHED and ranks[0].points
    assert not any(each.medal or each.entrant.trophy for each in ranks)


async def test_she_whose_opponents_resign_before_her_turn_is_no_absentee(cups):
    await cups.begin(4, rounds=2)
    _, lucky, _ = await cups.turn()
    while matches := await cups.matches():
        mover, other, match = await cups.turn(matches[0])
        if lucky in (mover, other):
            await cups.resign(other if mover == lucky else mover, match)
        else:
            await cups.concede(match)
    ranks = await cups.standings()
    assert (ranks[0].entrant.user_id, ranks[0].points) == (lucky.id, 2)
    assert ranks[0].entrant.trophy and not any(each.absent for each in ranks)


async def test_a_no_show_has_missed_their_own_deadline_and_finishes_below_everyone_else(cups):
    await cups.begin(4, rounds=2)
    _, absentee, match = await cups.turn()
    await cups.resign((await cups.turn())[0], match)
    await cups.concede(*await cups.matches())
    for match in await cups.matches():
        mover, other, _ = await cups.turn(match)
        if absentee != mover:
            await (cups.move if absentee == other else cups.concede)(match)
    await cups.do("leave", absentee.id)
    await cups.advance(2 * DAY)
    *others, last = await cups.standings()
    assert (last.entrant.user_id, last.points, last.absent) == (absentee.id, 1, True)
    assert not last.medal and not any(each.absent for each in others)


@pytest.mark.parametrize(
    ("pace", "moves", "only"),
    [
        (Pace.RELAXED, 0, Alert.REMINDER),
        (Pace.RELAXED, 1, Alert.NUDGE),
        (Pace.LIVE, 0, Alert.NUDGE),
    ],
)
async def test_a_no_show_has_one_alert_from_their_match(cups, pace, moves, only):
    await cups.begin(3, rounds=1, pace=pace)
    match = await cups.skip(await cups.match(), lambda match: match.turn == moves)
    (seat,), alerts = match.awaited, set()
    cups.host.matches.listeners.append(lambda match: alerts.add(match.seats[seat].pending_alert))
    await cups.advance(DAY + MINUTE)
    assert not (await cups.match(match)).running
    assert alerts - {Alert.NONE} == {only}


async def test_the_trophy_board_ranks_champions_by_month_and_without_the_barred(cups):
    people = [cups.alice, cups.bob, cups.carol]
    for champion in (cups.bob, cups.alice, cups.alice):
        await cups.begin(people, rounds=1)
        *players, match = await cups.turn()
        state = await cups.state()
        (bye,) = (each.first for each in state.pairings if each.second is None)
        if champion in players:
            await cups.do("remove", bye)
        await cups.resign(next(each for each in players if each != champion), match)
        if champion not in players:
            await cups.do("correct", 0, Ruling.NOBODY)
        await cups.advance(10 * DAY)
    assert await champions(cups) == [(1, "Alice", 2), (2, "Bob", 1)]
    assert await champions(cups, "2027-01") == [(1, "Bob", 1), (1, "Alice", 1)]
    await cups.host.moderation.set_bar(GUILD, cups.alice.id, barred=True)
    assert await champions(cups) == [(1, "Bob", 1)]
