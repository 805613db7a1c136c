from hypothesis import given
from hypothesis import strategies as st

from host import Alert
from host.match.clock import DAY, HOUR, Clock

DAY_LONG = Clock(DAY, began=100, used=(0, 0))
LIVE = Clock(180, began=100, used=(0, 0))


def test_a_slow_turn_has_one_reminder_a_night_before_its_end_and_a_live_one_only_a_nudge():
    for days in (1, 3):
        assert Clock(days * DAY, 100, (0, 0)).alerts == {
            Alert.NUDGE: 160,
            Alert.REMINDER: 100 + days * DAY - 12 * HOUR,
            Alert.CLAIM: 100 + days * DAY,
        }
    assert LIVE.alerts == {Alert.NUDGE: 160, Alert.CLAIM: 280}
    assert Clock(45, 100, (0,)).alerts == {Alert.CLAIM: 145}


def test_an_untimed_turn_never_expires_but_is_closed_in_the_end():
    clock = Clock(None, 100, (0, 0))
    assert (clock.deadline, clock.expired(10**9), clock.closes_at) == (None, False, 100 + 30 * DAY)


def test_it_expires_on_the_deadline():
    assert [LIVE.expired(now) for now in (279, 280)] == [False, True]


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 10**6)), max_size=6))
def test_only_time_that_is_not_held_counts(spells):
    clock, now = LIVE, LIVE.began
    for running, held in spells:
        clock = clock.hold(now := now + running)
        assert clock.hold(now + held) == clock
        clock = clock.release(now := now + held)
    assert clock.deadline - now == 180 - sum(running for running, _ in spells)


def test_a_held_clock_does_not_expire_and_stays_held_into_the_next_turn():
    held = LIVE.hold(150)
    assert not held.expired(10**6)
    assert held.next_turn(5000, [1]) == Clock(180, 5000, (0, 50), held_at=5000)


def test_time_given_runs_from_the_deadline_or_from_now():
    assert LIVE.with_another_turn(110).deadline == 460
    assert LIVE.with_another_turn(300).deadline == 480
    assert LIVE.with_another_turn(110).next_turn(400, [0]).deadline == 580


def test_each_seat_is_charged_its_own_turns():
    assert LIVE.next_turn(130, [0]).next_turn(135, [1]).spent(145, [0]) == (40, 5)
