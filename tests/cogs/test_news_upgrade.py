"""The upgrade to one reminder a turn, and to word of lobbies that close."""

from data.database import migrations
from host import Alert
from host.match.clock import HOUR, MINUTE

(UPGRADE,) = (script for script in migrations() if "half-time alert" in script)


def upgrade(sim):
    """Its changes to rows: the database already has its column."""
    for statement in UPGRADE.split(";\n")[1:]:
        sim.sql(statement)


async def test_whoever_had_the_half_time_alert_still_gets_the_reminder(sim):
    match = await sim.challenge(pace="slow")
    (seat,) = match.awaited
    await sim.env.advance_time(37 * HOUR)
    sim.sql("UPDATE seats SET alerted = 2, nudge = 2 WHERE seat = ?", seat)
    upgrade(sim)
    await sim.restart()
    await sim.env.advance_time(23 * HOUR + MINUTE)
    assert (await sim.match()).seats[seat].pending_alert is Alert.REMINDER


async def test_a_challenge_that_closed_before_the_upgrade_is_not_announced(sim):
    await sim.alice.slash(sim.channel, "jaipur challenge", opponent=sim.bob)
    sim.sql("UPDATE matches SET status = 'declined', delivered = 0")
    upgrade(sim)
    await sim.restart()
    assert "declined" in sim.public()[-1].content
    assert sim.dms(sim.alice) == []
