"""Exports and erasures cover whatever the schema holds, in a database that has some of it all."""

import json

import pytest

from tests.hosting import Hosting
from tests.released import Release

TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
ABOUT_NOBODY = {"servers", "deals", "outages", "play_time", "facts", "tournament_addresses"}
ABOUT_NOBODY |= {"noticeboards", "noticeboard_addresses", "noticeboard_posts"}
WORK_IN_HAND = {"timers", "sqlite_sequence", "reratings", "voidings", "erasures", "hands_to_delete"}
EXPORTED_AS = {
    "players": "player",
    "members": "names",
    "seats": "matches",
    "addresses": "matches",
    "posts": "messages",
    "attempts": "daily",
    "listings": "daily_boards",
    "entrants": "tournaments",
    "pairings": "tournaments",
    "tournament_posts": "tournament_notices",
}
EXPORTED_OTHERWISE = {"invited_id": "invited", "closed_dms": "dms_closed"}


@pytest.fixture
async def stored(tmp_path):
    async with Hosting(Release("1.2").restore(tmp_path / "jaipur.db")) as hosting:
        hosting.sql("INSERT OR IGNORE INTO bars SELECT guild_id, user_id FROM members LIMIT 1")
        hosting.sql(
            "INSERT INTO tournament_posts SELECT tournament_id, number, '', 0, 0, '' FROM entrants"
        )
        hosting.people = [id_ for (id_,) in hosting.sql("SELECT id FROM players")]
        hosting.tables = {name for (name,) in hosting.sql(TABLES)}
        yield hosting


async def export(stored, user_id):
    (document,) = [each async for each in stored.host.privacy.export(user_id)]
    return document.decode()


async def test_every_column_about_a_person_is_exported(stored):
    exports = [json.loads(await export(stored, user_id)) for user_id in stored.people]
    for table in stored.tables - ABOUT_NOBODY - WORK_IN_HAND - {"moves"}:
        rows = [row for each in exports for row in each[EXPORTED_AS.get(table, table)]]
        columns = stored.sql("SELECT name FROM pragma_table_info(?)", table)
        assert {EXPORTED_OTHERWISE.get(name, name) for (name,) in columns} <= set().union(*rows)
    moves = sum(len(match["moves"]) for each in exports for match in each["matches"])
    theirs = "SELECT count(*) FROM moves JOIN seats USING (match_id, seat) WHERE user_id > 0"
    assert [(moves,)] == stored.sql(theirs)


async def test_an_export_holds_no_other_persons_id_and_no_seed_that_is_secret(stored):
    stored.calendar_error = (
        stored.sql("SELECT max(day) * 86400 FROM deals")[0][0] - stored.host.now()
    )
    secret = stored.sql(
        "SELECT lower(hex(seed)) FROM matches WHERE status = 'running'"
        " UNION SELECT lower(hex(seed)) FROM (SELECT seed, max(day) FROM deals)"
    )
    for user_id in stored.people:
        document = await export(stored, user_id)
        others = stored.sql("SELECT id, dm_channel_id FROM players WHERE id != ?", user_id)
        assert [it for row in others + secret for it in row if it and str(it) in document] == []


async def test_an_erasure_leaves_the_id_and_the_name_in_no_table(stored):
    for user_id in stored.people:
        names = stored.sql("SELECT name FROM members WHERE user_id = ?", user_id)
        assert await stored.host.privacy.erase(user_id)
        everything = str([stored.sql(f"SELECT * FROM {table}") for table in stored.tables])
        assert [it for (it,) in [(user_id,), *names] if str(it) in everything] == []
