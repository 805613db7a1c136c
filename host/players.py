"""A person's own data: preferences, an export, and erasure."""

import json
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial

from data import players as store
from data.database import Database
from data.models import ANONYMOUS, Preferences, Stage
from host import turns
from host.errors import Refusal
from host.lobbies import Lobbies
from host.match import Match
from host.matches import Matches


class Players:
    def __init__(self, db: Database, matches: Matches, lobbies: Lobbies) -> None:
        self._db = db
        self._matches = matches
        self._lobbies = lobbies

    async def preferences(self, user_id: int) -> Preferences:
        return await store.preferences(self._db, user_id)

    async def prefer(self, user_id: int, chosen: Preferences) -> None:
        """Save preferences. They hold at once in open matches, where DMs get another try."""

        def apply(match: Match) -> Match:
            seat = match.seat_for(user_id)
            return match.with_seat(seat, preferences=chosen, dm_closed=False, nudge=Stage.FRESH)

        await store.save_preferences(self._db, user_id, chosen)
        for match in await self._matches.open_for(user_id):
            await self._matches.change(match.id, apply)

    async def dm_channel(self, user_id: int) -> int | None:
        return await store.dm_channel(self._db, user_id)

    async def remember_dm_channel(self, user_id: int, channel_id: int) -> None:
        await store.save_dm_channel(self._db, user_id, channel_id)

    async def export(self, user_id: int) -> bytes:
        parts = await store.export(self._db, user_id)
        for row in (row for rows in parts.values() for row in rows):
            row.update({name: json.loads(row[name]) for name in ("moves", "feats") if name in row})
        return json.dumps({"user_id": user_id} | parts, indent=1, ensure_ascii=False).encode()

    async def erase(self, user_id: int) -> None:
        """Leave every open match, then take the person out of all that is stored."""
        anonymous_id = -1 - secrets.randbits(62)
        matches = await self._matches.open_for(user_id)
        for match in matches + await self._matches.inviting(user_id):
            with suppress(Refusal):  # it ended meanwhile, or they had already left it
                if match.running:
                    await self._matches.change(match.id, partial(turns.resign, user_id=user_id))
                else:
                    await self._lobbies.leave(match.id, user_id)
        async with self._db.transaction() as tx:
            await store.erase(tx, user_id, anonymous_id)
        self._matches.forget()
        for match in matches:
            await self._matches.change(match.id, partial(_anonymised, user_id, anonymous_id))


def _anonymised(user_id: int, anonymous_id: int, match: Match) -> Match:
    """Redraws a match that was open, and mends one that was saving its seats just then."""
    if (seat := match.seat_of(user_id)) is not None:
        match = match.with_seat(seat, user_id=anonymous_id, name=ANONYMOUS, alias=None)
    return replace(match, revision=match.revision + 1)
