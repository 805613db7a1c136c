"""Showing up, and what becomes of those who never do."""

import pytest

from host import ALL_TIME, Alert, Measure, Pace
from host.match.clock import DAY, MINUTE
from host.tournaments import Stage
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


async def test_only_the_player_who_waited_at_the_table_has_shown_up(cups):
    await cups.begin(6, rounds=1)
    waited, _, played = await cups.matches()
    starter, waiting, _ = await cups.turn(waited)
    loser, winner, _ = await cups.turn(played)
    for each in (starter, waiting):
        await cups.host.attend(await cups.match(waited), each.id)
    await cups.concede(played)
    await cups.restart()
    await cups.advance(2 * DAY)
    ranks = await cups.standings()
    assert {each.entrant.user_id for each in ranks[:2]} == {waiting.id, winner.id}
    assert [(each.points, each.absent) for each in ranks[2:4]] == [(0, False), (1, True)]
    assert ranks[2].entrant.user_id == loser.id


async def test_looking_after_the_starter_has_moved_is_not_showing_up(cups):
    await cups.begin(3, rounds=1)
    _, second, match = await cups.turn()
    await cups.host.attend(await cups.move(match), second.id)
    await cups.advance(2 * DAY)
    assert not (await cups.state()).entrant(second.id).showed_up


async def test_a_byes_holder_shows_up_by_asking_for_their_match(cups):
    await cups.begin(3, rounds=1)
    for each in (await cups.state()).entrants:
        await cups.do("check_in", each.user_id)
    await cups.advance(2 * DAY)
    state = await cups.state()
    assert [each.number for each in state.entrants if each.trophy] == [state.pairings[-1].first]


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
        await cups.do("check_in", champion.id)
        *players, match = await cups.turn()
        if champion in players:
            await cups.skip(match, lambda match: match.turn == 2)
        await cups.resign(next(each for each in players if each != champion), match)
        await cups.advance(10 * DAY)
    assert await champions(cups) == [(1, "Alice", 2), (2, "Bob", 1)]
    assert await champions(cups, "2027-01") == [(1, "Bob", 1), (1, "Alice", 1)]
    await cups.host.bars.set(GUILD, cups.alice.id, barred=True)
    assert await champions(cups) == [(1, "Bob", 1)]
