"""What an operator does to the database: check it, back it up, rebuild its standings."""

import asyncio
import errno
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from data import copies, erasures, moderation, results, servers, timers, tournaments
from data import matches as store
from data.database import Database, Facts, StoreError, Transaction, damage_in, reported
from data.database import copy as backup
from data.disk import reason
from host.admin.moderation import VOID_TIMER, rerate_slice
from host.admin.privacy import ERASE_TIMER
from host.admin.servers import KEPT_AFTER_LEAVING, PURGE_TIMER
from host.match.values import Match
from host.play import booking
from host.play.matches import MATCH_TIMER
from host.play.storage import Games, UnreadableMatch, load, row_of
from host.tournaments.ledger import TOURNAMENT_TIMER

__all__ = ["backup", "check", "counted", "finish_migrating", "reason", "rebuild"]

_DIFFERENCES = {
    "standings": "the standings of user {user} on server {id} are not what the matches give",
    "results": "the result or rating of user {user} in match {id} is not what the matches give",
    "credits": "what match {id} added to user {user}'s standings is not what its log gives",
}


@dataclass(frozen=True, slots=True)
class Report:
    matches: int
    damage: list[str]
    """What only a backup can mend."""
    drift: list[str]
    """What `rebuild` mends."""
    erasing: bool = False
    """A deletion of data is under way, so the standings could not be compared."""

    @property
    def problems(self) -> list[str]:
        return self.damage + self.drift


async def check(path: Path, games: Games) -> Report:
    """Replay every match and rebuild all that follows. On a copy, so a running bot is safe."""
    with reported(f"DATABASE_PATH {path}: ", path):
        if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
            raise PermissionError(errno.EACCES, "the file and its folder must be writable")
        # Of the file itself, since copying it builds its indexes afresh.
        if damage := await asyncio.to_thread(damage_in, path):
            raise StoreError(
                f"it is corrupt, or is no database ({damage}). "
                "Stop the bot and run `jaipur-bot restore` on a backup."
            )
        with copies.scratch(path) as folder:
            await backup(path, folder / path.name)
            async with _opened(folder / path.name, games) as db:
                return await _compare(db, games)


async def rebuild(path: Path, games: Games) -> int:
    """Work out all standings, ratings and timers again from the logs, or change nothing.

    No erasure may be under way, since half of one makes two players of one person.
    """
    async with _opened(path, games) as db:
        async with db.transaction() as tx:
            report = await _rebuild(tx, games)
            if report.damage:
                raise StoreError(f"Nothing was rebuilt, because {report.damage[0]}")
            if report.erasing:
                raise StoreError("Nothing was rebuilt, because a deletion of data is under way")
        await db.rewrite()
    return report.matches


async def finish_migrating(db: Database, games: Games) -> None:
    """The step that needs the rules: schema 1 stored neither places nor who is to move."""
    if await Facts(db).get("unfilled"):
        async with db.transaction() as tx:
            for id_ in await store.begin_filling_in(tx):
                with suppress(UnreadableMatch):  # which `check` reports
                    if isinstance(it := await load(tx, games, id_), Match):
                        await store.fill_in(tx, replace(row_of(it), places=it.position.places))


def counted(count: int, noun: str) -> str:
    ending = "es" if noun.endswith("h") else "s"
    return f"{count:,} {noun}{ending * (count != 1)}"


async def _compare(db: Database, games: Games) -> Report:
    while await rerate_slice(db) is not None:
        pass
    async with db.transaction() as tx:
        await results.set_aside(tx)
        report = await _rebuild(tx, games)
        # Without some match's log, all that follows from it would differ too.
        if report.damage or report.erasing:
            return report
        differences = await results.differences(tx)
    drift = [_DIFFERENCES[table].format(id=id_, user=user) for table, id_, user in differences]
    return replace(report, drift=report.drift + drift)


async def _rebuild(tx: Transaction, games: Games) -> Report:
    await results.clear(tx)
    ids, timed = await store.every_id(tx), await timers.keys(tx, MATCH_TIMER)
    report = Report(len(ids), [], [], erasing=bool(await erasures.under_way(tx)))
    for id_ in ids:
        try:
            it = await load(tx, games, id_)
        except UnreadableMatch as error:
            report.damage.append(str(error))
            continue
        if it and it.status.open and id_ not in timed:
            report.drift.append(f"match {id_} is open but has no timer, so its clock is dead")
            await timers.put(tx, MATCH_TIMER, id_, 0, calendar=False)
        if isinstance(it, Match):
            if it.result and it.result.places != it.position.places:
                report.drift.append(f"the places in match {id_} are not what its log gives")
                it = replace(it, result=replace(it.result, places=it.position.places))
                await store.fill_in(tx, row_of(it))
            await _book_again(tx, it)
    report.drift.extend(await _restart_timers(tx))
    return report


async def _restart_timers(tx: Transaction) -> list[str]:
    """Set going again whatever waits for a timer that is gone, and say what that was."""
    waiting = {
        TOURNAMENT_TIMER: ("tournament {} is open", await tournaments.open_ids(tx)),
        ERASE_TIMER: ("a deletion of data is under way", await erasures.under_way(tx)),
        VOID_TIMER: ("matches are to be voided", [0] if await moderation.voidings(tx, 1) else []),
    }
    found = []
    for event, (what, keys) in waiting.items():
        for key in set(keys) - await timers.keys(tx, event):
            found.append(f"{what.format(key)} but there is no timer for it")
            await timers.put(tx, event, key, 0, calendar=False)
    purging = await timers.keys(tx, PURGE_TIMER)
    for key, left_at in (await servers.left_at(tx)).items():
        if left_at is not None and key not in purging:
            found.append(f"the bot has left server {key} but there is no timer to forget it")
            await timers.put(tx, PURGE_TIMER, key, left_at + KEPT_AFTER_LEAVING, calendar=True)
    return found


async def _book_again(tx: Transaction, match: Match) -> None:
    before = replace(match, position=match.opening, ruled_out=match.uncounted, result=None)
    for entry, made_at in await store.log(tx, match.id):
        after = before.after(entry)
        if not after.running:
            after = replace(after, result=match.result)
        await booking.book(tx, before, after, made_at)
        before = after


@asynccontextmanager
async def _opened(path: Path, games: Games) -> AsyncIterator[Database]:
    db = await Database.open(path, current=True)
    try:
        await finish_migrating(db, games)
        yield db
    finally:
        await db.close()
