# ruff: noqa: ASYNC240 (a test has nothing else to keep waiting)
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from host import StoreError
from host.admin import backups
from host.match.clock import DAY
from tests.hosting import START

FOLDER = Path("backups")


async def back_up(database, day, kept=3):
    return await backups.daily(database, FOLDER, kept, date(2030, 1, day))


def names():
    return sorted(path.name for path in FOLDER.iterdir())


def dailies(*days):
    return [f"jaipur-daily-2030-01-{day:02}.db" for day in days]


def leave(*files):
    FOLDER.mkdir(exist_ok=True)
    for name in files:
        (FOLDER / name).write_text("left here")


async def test_each_day_gets_one_backup_and_the_newest_are_kept(database):
    made = [bool(await back_up(database, day)) for day in (1, 1, 2, 5, 5, 6)]
    assert made == [True, False, True, True, False, True]
    assert names() == dailies(2, 5, 6)


async def test_only_daily_backups_of_this_database_are_pruned(database):
    theirs = ["jaipur-2020-01-01-000000.db", "jaipur-2020-01-01.db", "other-daily-2020-01-01.db"]
    leave(*theirs, *dailies(1))
    await back_up(database, 2, kept=1)
    assert names() == sorted(theirs + dailies(2))


async def test_half_a_backup_left_by_a_kill_does_not_count(database):
    leave(*(f"{name}.partial" for name in dailies(1, 2)))
    assert await back_up(database, 2)
    assert names() == dailies(2)


async def test_backup_dated_by_a_wrong_clock_does_not_push_out_todays(database):
    await back_up(database, 31, kept=1)
    await back_up(database, 2, kept=1)
    assert names() == dailies(2)


async def test_damaged_copy_never_replaces_a_good_one(database):
    await back_up(database, 1, kept=1)
    with closing(sqlite3.connect(database)) as db:
        db.executescript("CREATE TABLE t (id REFERENCES matches); INSERT INTO t VALUES (404)")
    with pytest.raises(StoreError, match="failed SQLite's checks"):
        await back_up(database, 2, kept=1)
    assert names() == dailies(1)


async def test_backups_dated_by_a_wrong_clock_are_the_first_to_go(database):
    for day in (30, 31, 1, 2, 3):
        await back_up(database, day)
    assert names() == dailies(1, 2, 3)


async def test_a_day_of_failures_is_trouble_despite_a_restart_and_until_one_works(hosting):
    def started():
        return backups.Daily(hosting.path, FOLDER, 3, hosting.host.facts)

    FOLDER.write_text("in the way")
    await (daily := started()).keep_up(START)
    assert daily.trouble(START + DAY) is None
    await (daily := started()).keep_up(later := START + DAY + 1)
    assert "more than a day. Cannot back up" in daily.trouble(later)
    FOLDER.unlink()
    await daily.keep_up(later)
    assert daily.trouble(later) is None
    FOLDER.rename("moved")
    FOLDER.write_text("in the way")
    await (daily := started()).keep_up(later)
    assert daily.trouble(later) is None
