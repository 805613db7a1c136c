"""`check` and `check --rebuild`, and what the host logs."""

import pytest

from bot import GAMES
from host.admin import upkeep
from host.match.clock import DAY
from tests.hosting import GUILD


async def mend(hosting, damage, down=0):
    """Damage the store, rebuild it and start again. Gives what `check` said of the damage."""
    await hosting.__aexit__()
    assert (await upkeep.check(hosting.path, GAMES)).problems == []
    hosting.sql(damage)
    report = await upkeep.check(hosting.path, GAMES)
    await upkeep.rebuild(hosting.path, GAMES)
    assert (await upkeep.check(hosting.path, GAMES)).problems == report.damage == []
    hosting.elapsed += down
    await hosting.__aenter__()
    return report.drift


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("UPDATE standings SET points = 99", "the standings of user"),
        ("DELETE FROM standings WHERE period != 'all'", "the standings of user"),
        ("UPDATE results SET rating = 1", "result or rating"),
        ("UPDATE results SET user_id = 7 WHERE won", "result or rating"),
        ("DELETE FROM credits", "added to user"),
        ("UPDATE matches SET places = '[2, 1]' WHERE finish", "the places in match"),
        ("UPDATE timers SET due_at = NULL", "no timer"),
    ],
)
async def test_check_says_what_differs_and_a_rebuild_mends_it(hosting, damage, complaint):
    await hosting.win(hosting.alice, hosting.bob)
    match, standings = await hosting.challenge(), hosting.sql("SELECT * FROM standings")
    assert complaint in (await mend(hosting, damage))[0]
    assert hosting.sql("SELECT * FROM standings") == standings
    await hosting.advance(190)
    assert (await hosting.match(match)).clock.overdue


async def test_a_rebuild_takes_up_voiding_whose_timer_is_gone(hosting):
    await hosting.challenge()
    (problem,) = await mend(hosting, "INSERT INTO voidings SELECT id FROM matches")
    assert "no timer" in problem
    assert hosting.sql("SELECT * FROM voidings") == []


async def test_check_finds_a_left_server_that_would_never_be_forgotten(hosting):
    await hosting.win(hosting.alice, hosting.bob)
    await hosting.host.servers.note(GUILD, member=False)
    (problem,) = await mend(hosting, "UPDATE timers SET due_at = NULL", down=31 * DAY)
    assert "no timer to forget it" in problem
    assert hosting.sql("SELECT * FROM matches") == []


async def test_the_log_has_a_line_for_the_start_and_the_end_of_a_match(hosting, caplog):
    caplog.set_level("INFO", "host")
    match = await hosting.win(hosting.alice, hosting.bob)
    assert caplog.messages == [
        f"Match {match.name} began (jaipur, lobby, live)",
        f"Match {match.name} ended after 10 turns, and counts",
    ]
