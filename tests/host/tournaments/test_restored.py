"""After a restore, no clock decides anything until someone in the tournament has acted."""

from host import Pace
from host.match.clock import DAY, HOUR
from host.tournaments import Stage, rounds


async def test_a_move_in_one_match_starts_the_clocks_of_all(cups):
    await cups.begin(6, pace=Pace.LIVE, rounds=1)
    before = await cups.state()
    await cups.restore()
    await cups.advance(40 * DAY)
    assert (await cups.state()).pairings == before.pairings
    await cups.move((await cups.matches())[0])
    await cups.advance(HOUR)
    assert (await cups.state()).stage is Stage.FINISHED


async def test_a_round_that_was_about_to_be_paired_waits(cups):
    await cups.open(4, pace=Pace.LIVE)
    await cups.host.tournaments.change(cups.id, rounds.start)
    await cups.restore()
    await cups.advance(DAY)
    assert (await cups.state()).round == 0
    await cups.host.tournaments.wake(cups.id)
    await cups.settle()
    assert len(await cups.matches()) == 2


async def test_a_start_that_has_passed_waits_for_an_organiser(cups):
    await cups.open(4, starts_at=cups.host.now() + HOUR)
    await cups.restore(down=DAY)
    await cups.advance(DAY)
    assert (await cups.state()).stage is Stage.SIGN_UP
    await cups.do("start")
    assert len(await cups.matches()) == 2


async def test_so_does_one_that_is_still_to_come_since_it_may_have_been_cancelled(cups):
    await cups.open(5, starts_at=cups.host.now() + DAY)
    await cups.restore()
    deleted = (await cups.state()).entrants[0]
    await cups.host.tournaments.erase(deleted.user_id, -1)  # as a restore repeats a deletion
    await cups.restart(down=HOUR)
    await cups.advance(DAY)
    assert await cups.matches() == []
    await cups.do("start")
    assert len(await cups.matches()) == 2
