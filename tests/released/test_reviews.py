"""The reviews that each release stored are read as they were, in today's one format."""

import json
import sqlite3
from contextlib import closing

import pytest

from data.database import Database
from engine.jaipur.review import Review
from tests.released import Release


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def stored(path):
    ((findings,),) = sql(path, "SELECT findings FROM reviews")
    return findings


async def upgraded(path):
    await (await Database.open(path)).close()
    return Review.from_json(stored(path))


async def test_a_review_of_1_2_is_left_as_it_is(tmp_path):
    path = Release("1.2").restore(tmp_path / "released.db")
    was = stored(path)
    assert (await upgraded(path)).to_json() == stored(path) == was


async def test_a_review_of_1_1_keeps_every_move_in_order(tmp_path):
    path = Release("1.1").restore(tmp_path / "released.db")
    was = json.loads(stored(path))
    now = json.loads((await upgraded(path)).to_json())["moves"]
    assert now == [pytest.approx(row, abs=0.00011) for row in was] != []


async def test_a_review_of_1_1_claims_no_certainty(tmp_path):
    path = Release("1.1").restore(tmp_path / "released.db")
    rows = [[1, turn, turn, "camels", turn, "take gold", turn, 0.1, None] for turn in (0, 1)]
    sql(path, "UPDATE reviews SET findings = ?", json.dumps(rows))
    lost, won = (await upgraded(path)).judgements
    assert (lost.chance, lost.best_chance) == (0.0001, 0.0001)
    assert (won.chance, won.best_chance) == (0.9999, 0.9999)
