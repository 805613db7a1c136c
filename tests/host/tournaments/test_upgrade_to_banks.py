"""Tournaments that release 1.1 stored, when rounds had a length and nobody had a bank."""

import sqlite3
from contextlib import closing

import pytest

from data.database import APPLICATION_ID, migrations
from host import Pace
from host.match.clock import DAY, MINUTE
from host.tournaments import Stage

FORMAT_OF_1_1 = 6
RENAMED = {"round_seconds": "1800", "ends_at": "0", "warned": "1", "dropped_in": "0"}


async def upgrade(cups):
    """Put what is stored into 1.1's tables, and start again on those."""
    await cups.__aexit__()
    now = cups.path.rename(cups.path.with_name("now.db"))
    with closing(sqlite3.connect(cups.path)) as db, db:
        db.execute("PRAGMA journal_mode=WAL")  # or it would be taken for a backup
        db.executescript(";".join(migrations()[:FORMAT_OF_1_1]))
        db.executescript(
            f"PRAGMA user_version={FORMAT_OF_1_1}; PRAGMA application_id={APPLICATION_ID}"
        )
        db.execute("ATTACH ? AS now", (str(now),))
        tables = "play_time servers players members matches seats moves timers tournaments"
        for table in (*tables.split(), "entrants", "pairings"):
            names = [row[1] for row in db.execute(f"PRAGMA main.table_info({table})")]
            values = ", ".join(RENAMED.get(name, name) for name in names)
            db.execute(f"DELETE FROM main.{table}")
            db.execute(f"INSERT INTO main.{table} SELECT {values} FROM now.{table}")
    await cups.__aenter__()


async def test_a_running_match_gets_full_banks_and_keeps_its_deadline(cups):
    await cups.begin(4, pace=Pace.LIVE, rounds=1, bank=DAY)
    match, other = await cups.matches()
    await cups.concede(other)
    for _ in range(12):  # more than a live bank each
        await cups.advance(170)
        match = await cups.move(match)
    await cups.advance(MINUTE)
    await upgrade(cups)
    match = await cups.match(match)
    assert (match.terms.bank, match.clock.used) == (15 * MINUTE, (0, 0))
    assert cups.host.snapshot(match).deadline == pytest.approx(cups.host.now() + 120, abs=1)
    await cups.advance(110)
    assert (await cups.match(match)).running
    await cups.finish()
    assert [each.absent for each in await cups.standings()] == [False] * 4


async def test_a_finished_one_keeps_its_places_and_trophies_through_an_erasure(cups):
    await cups.begin(3, rounds=1)
    await cups.advance(2 * DAY)
    cups.sql("UPDATE entrants SET trophy = number IN (SELECT winner FROM pairings)")
    await upgrade(cups)
    await cups.host.privacy.erase((await cups.standings())[-1].entrant.user_id)
    ranks = await cups.standings()
    assert [(each.place, each.medal, each.entrant.trophy) for each in ranks] == [
        *[(1, True, True)] * 2,
        (3, False, False),
    ]


async def test_a_sign_up_gains_its_reminder_and_starts_on_time(cups):
    await cups.open(3, starts_at=cups.host.now() + 3 * DAY)
    await upgrade(cups)
    await cups.advance(2 * DAY + 1)
    state = await cups.state()
    assert (state.stage, state.reminded, state.bank) == (Stage.SIGN_UP, True, 12 * DAY)
    await cups.advance(DAY)
    assert await cups.matches()
