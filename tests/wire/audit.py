"""Comparing what players were shown with what the database holds."""

import asyncio
import json
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from engine.jaipur.game import JAIPUR
from engine.log import Entry, Position
from render.jaipur.text import table_alt
from tests.wire.players import Duel


async def eventually(condition: Callable[[], object], seconds: float = 60) -> float:
    """How long it took for the condition to hold, or `TimeoutError`."""
    began = time.monotonic()
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (the condition may be about another process)
            await asyncio.sleep(0.05)
    return time.monotonic() - began


def rows(database: Path, sql: str, *values: object) -> list[tuple]:
    # Read-only, so that recovering from a kill is left to the bot.
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql, values).fetchall()


def wrong_moves(database: Path, duels: Iterable[Duel]) -> list[str]:
    """Moves that were shown but are not in the log, or are in the log but were never asked for."""
    return [
        f"match {duel.match_id}: {problem}"
        for duel in duels
        if duel.match_id
        for problem in _compare(database, duel)
    ]


def untidy(duels: Iterable[Duel]) -> list[str]:
    """Messages that are behind, missing or there twice."""
    problems = []
    for duel in duels:
        if not duel.in_step:
            problems.append(f"match {duel.match_id}: not every message shows turn {duel.turn}")
        for place in duel.places:
            public = [each for each in place.messages.values() if not each.only_for]
            if duel.over and {duel.turn_of(each) for each in public} - {None, duel.turn}:
                problems.append(f"match {duel.match_id}: a message does not show its end")
            copies = Counter("table or hand" for each in public if duel.turn_of(each) is not None)
            copies.update(
                each.text for each in public if not each.controls and "challenge" not in each.text
            )
            problems += [
                f"match {duel.match_id}: {n} of {what!r}" for what, n in copies.items() if n > 1
            ]
    return problems


async def play_on(duels: list[Duel], moves: int) -> None:
    async with asyncio.timeout(90):
        await asyncio.gather(*(duel.play(duel.turn + moves, patience=1.5) for duel in duels))


async def assert_all_is_well(bot, duels: list[Duel]) -> None:
    try:
        await eventually(lambda: not untidy(duels))
    finally:
        assert untidy(duels) == []
    assert wrong_moves(bot.database, duels) == []
    assert "Traceback" not in bot.log


def _compare(database: Path, duel: Duel) -> Iterator[str]:
    id_ = duel.match_id
    ((seed, options),) = rows(database, "SELECT seed, options FROM matches WHERE id = ?", id_)
    position = Position.opening(JAIPUR, seed, 2, json.loads(options))
    tables = {(0, table_alt(position.state.view(None)))}
    log = "SELECT number, seat, move FROM moves WHERE match_id = ? ORDER BY number"
    for turn, seat, move in rows(database, log, id_):
        if not duel.tried[turn] & {move, move.split()[0]}:
            yield f"nobody asked for {move!r} at turn {turn}"
        position = position.after(Entry(seat, move))
        tables.add((turn + 1, table_alt(position.state.view(None))))
    for turn, _ in duel.shown - tables:
        yield f"the table shown at turn {turn} is not the one in the log"
