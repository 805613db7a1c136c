import asyncio
import sqlite3
from contextlib import closing

import pytest

from data import database
from data.database import Database, StoreError
from data.models import Post
from data.posts import Posts
from tests.standin import Channel
from tests.wire import seeding

TABLE = Post(-1, "table", 2**62 + 1, 2**62 + 3, "0123")
HAND = Post(0, "hand", 5, 6, "")


@pytest.fixture
async def posts(tmp_path, monkeypatch):
    """For matches 1 to 3, none of them delivered."""
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    seeding.open_matches(tmp_path / "jaipur.db", 3, [Channel(guild=1)])
    db = await Database.open(tmp_path / "jaipur.db")
    await db.run("UPDATE matches SET delivered = 0")
    yield Posts(db)
    await db.close()


async def test_saves_made_together_each_land_and_a_purged_match_is_skipped(posts):
    await asyncio.gather(
        posts.save(1, [HAND]),
        posts.save(2, [TABLE, HAND], delivered=1),
        posts.save(99, [HAND]),
        posts.save(1, [TABLE]),
    )
    assert [await posts.of(id_) for id_ in (1, 2, 3, 99)] == [[TABLE], [TABLE, HAND], [], []]
    assert await posts.undelivered() == [3, 1]


async def test_every_save_that_shared_a_failed_write_is_told(posts, tmp_path):
    with closing(sqlite3.connect(tmp_path / "jaipur.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        saves = (posts.save(id_, [HAND]) for id_ in (1, 2, 3))
        errors = await asyncio.gather(*saves, return_exceptions=True)
    assert [type(error) for error in errors] == [StoreError] * 3
