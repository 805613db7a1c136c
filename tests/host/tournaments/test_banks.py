"""Each player's bank, and the reminder of a scheduled start."""

import pytest

from host import Alert, Pace, Refusal
from host.match.clock import DAY, HOUR, MINUTE
from host.tournaments import Settlement, Stage, rounds
from tests.hosting import HERE


async def test_a_deal_answered_in_five_hours_and_four_is_won_at_the_table(cups):
    await cups.begin(3, rounds=1)
    (match,) = await cups.matches()
    while match.running:
        await cups.advance((5 if match.awaited == (0,) else 4) * HOUR)
        match = await cups.move(match)
    assert cups.elapsed > 7 * DAY
    assert (await cups.state()).pairing_in(match.id).decision is Settlement.PLAYED


async def test_an_empty_bank_loses_and_downtime_is_not_drawn_from_it(cups):
    await cups.begin(3, rounds=1, bank=30 * HOUR)
    (match,) = await cups.matches()
    (slow,) = match.awaited
    for wait in (20 * HOUR, HOUR):
        await cups.advance(wait)
        await cups.move(match)
    await cups.restart(down=5 * DAY)
    (listed,) = await cups.host.summaries.read([match.id])
    assert listed.deadline == pytest.approx(cups.host.now() + 10 * HOUR, abs=1)

    for wait, alert in ((2 * MINUTE, Alert.NUDGE), (8 * HOUR, Alert.REMINDER)):
        await cups.advance(wait)
        assert (await cups.match(match)).seats[slow].pending_alert is alert
    await cups.advance(2 * HOUR - 3 * MINUTE)
    assert (await cups.match(match)).running
    await cups.advance(2 * MINUTE)
    assert (await cups.match(match)).position.departure(slow).timed_out
    assert (await cups.state()).stage is Stage.FINISHED


async def test_a_rematch_has_no_bank(cups):
    await cups.begin(3, rounds=1)
    player, _, match = await cups.turn()
    await cups.concede(match)
    lobby = await cups.host.lobbies.rematch(await cups.match(match), player, HERE)
    assert (match.terms.bank, lobby.terms.bank) == (12 * DAY, None)


@pytest.mark.parametrize(
    ("pace", "bank"), [(Pace.LIVE, 15 * MINUTE), (Pace.RELAXED, 12 * DAY), (Pace.SLOW, 24 * DAY)]
)
def test_the_default_bank_is_the_paces_for_each_deal(pace, bank):
    assert [rounds.bank_for(pace, deals, None) for deals in (1, 3)] == [bank, 3 * bank]
    assert rounds.bank_for(pace, 3, 2 * HOUR) == 2 * HOUR


@pytest.mark.parametrize(
    ("pace", "asked"), [(Pace.LIVE, 0), (Pace.LIVE, 59), (Pace.SLOW, 3 * MINUTE), (Pace.SLOW, 1e99)]
)
def test_a_bank_out_of_range_is_refused(pace, asked):
    with pytest.raises(Refusal, match="whole match"):
        rounds.bank_for(pace, 1, asked)


@pytest.mark.parametrize(
    ("pace", "delay", "notice"),
    [(Pace.LIVE, DAY, 15 * MINUTE), (Pace.RELAXED, 3 * DAY, DAY), (Pace.SLOW, 2 * HOUR, HOUR)],
)
async def test_entrants_are_reminded_early_enough_for_the_pace(cups, pace, delay, notice):
    await cups.open(3, pace=pace, starts_at=cups.host.now() + delay)
    await cups.advance(delay - notice - 1)
    assert not (await cups.state()).reminded
    await cups.advance(2)
    assert (await cups.state()).reminded
    await cups.advance(notice)
    assert (await cups.state()).round == 1
