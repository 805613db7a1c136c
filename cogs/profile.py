"""`/profile`: one player's record on a server."""

from typing import Any

import discord
from discord import app_commands

from cogs.app.base import Cog, Press, command, control, number
from cogs.core import watching
from cogs.core.controls import Button, Control, Menu, Option
from cogs.core.presenter import Presenter, find_button
from cogs.core.reply import Reply
from cogs.core.screen import Part, Picture, Screen, panel
from cogs.core.wording import name_of
from cogs.standings import servers_played_on
from host import Measure, NeedsServer, Profile, RecentMatch
from host.match.ratings import provisional
from render.charts import draw_ratings
from render.language import phrase, speaking, tr, trn
from render.text import escaped, lines, listed, shortened

_RECENT = 3
_PLACES = {
    1: phrase("1st of {seats} in {match}, against {rivals}"),
    2: phrase("2nd of {seats} in {match}, against {rivals}"),
    3: phrase("3rd of {seats} in {match}, against {rivals}"),
}
_LOWER_PLACE = phrase("{place}th of {seats} in {match}, against {rivals}")
_DUEL = {1: phrase("Won {match} against {rivals}"), 2: phrase("Lost {match} against {rivals}")}


class ProfileCog(Cog):
    @command(description=phrase("A player's record on this server"))
    @app_commands.describe(player=phrase("Whose record (yours by default)"))
    async def profile(self, reply: Reply, player: discord.User | None = None) -> None:
        user = player or reply.interaction.user
        if reply.guild_id is not None:
            with speaking(reply.shared_language):
                screen = await self._screen(reply, user.id, user.display_name, reply.guild_id)
            await reply.send(screen, private=False)
        elif user.id == reply.user.id:
            await reply.send(await self._own(reply))
        else:
            raise NeedsServer

    @control("profile.server")
    async def pick_server(self, press: Press) -> None:
        await press.reply.update(await self._own(press.reply, number(press.choice)))

    @control("profile.page")
    async def press_page(self, press: Press) -> None:
        reply, page = press.reply, press.control.turn
        user_id, _, guild_id = press.choice.partition(" ")
        if reply.guild_id is None:
            await reply.update(await self._own(reply, number(guild_id), page))
            return
        screen = await self._screen(reply, number(user_id), None, reply.guild_id, page)
        await (reply.update if press.private else reply.send)(screen)

    async def _own(self, reply: Reply, guild_id: int = 0, page: int = 0) -> Screen:
        """For a DM: their record on that server or where they last played, and a way to others."""
        servers = await servers_played_on(self, reply.user.id)
        shown = guild_id if guild_id in servers else next(iter(servers), 0)
        screen = await self._screen(reply, reply.user.id, reply.user.name, shown, page)
        options = [Option(name, str(id_), chosen=id_ == shown) for id_, name in servers.items()]
        menu = [Menu(tr("Another server…"), Control("profile.server"), options)]
        return panel(*screen.parts, menu if servers else None)

    async def _screen(
        self, reply: Reply, user_id: int, name: str | None, guild_id: int, page: int = 0
    ) -> Screen:
        barred = await self.host.moderation.is_barred(guild_id, user_id)
        note = "-# " + tr("Barred from this server's standings by an admin.") if barred else None
        heading = lines("### " + (escaped(shortened(name, 24)) if name else f"<@{user_id}>"), note)
        if not (pages := await self._pages(reply, user_id, guild_id, barred)):
            none = tr("No results yet.")
            return panel(heading, none, [find_button(next(iter(self.presenters)))] * bool(guild_id))
        page, whose = min(page, len(pages) - 1), f"{user_id} {guild_id}"
        tabs = [
            Button(title, Control("profile.page", whose, turn=to), enabled=to != page)
            for to, title in enumerate(pages)
        ]
        return panel(heading, *list(pages.values())[page], tabs if len(tabs) > 1 else None)

    async def _pages(
        self, reply: Reply, user_id: int, guild_id: int, barred: bool
    ) -> dict[str, list[Part]]:
        """By title: one for each game that they have played, and one for the rest."""
        pages, publicly = {}, reply.guild_id is not None and not reply.pressed
        for name, presenter in self.presenters.items():
            by = Measure.POINTS if presenter.points_name else Measure.WINS
            profile = await self.host.standings.profile(guild_id, name, by, user_id, reply.user.id)
            seen = await watching.results_among(self.host, reply, profile.recent, publicly=publicly)
            pages[name.title()] = _record(presenter, profile, seen[:_RECENT], barred)
        cogs = (cog for cog in self.client.cogs.values() if isinstance(cog, Cog))
        if more := [line for cog in cogs for line in await cog.profile_lines(guild_id, user_id)]:
            pages[tr("More")] = [lines(*more)]
        return {title: parts for title, parts in pages.items() if parts}


def result_line(match: RecentMatch) -> str:
    """Winning and losing are for two. Among more, it is the place that tells."""
    seats = len(match.rivals) + 1
    line = tr(
        (_DUEL if seats == 2 else _PLACES).get(match.place, _LOWER_PLACE),
        place=match.place,
        seats=seats,
        match=match.name,
        rivals=listed([escaped(shortened(name_of(seat))) for seat in match.rivals]),
    )
    return line if match.change is None else f"{line} ({match.change:+})"


def _record(
    presenter: Presenter[Any], profile: Profile, recent: list[RecentMatch], barred: bool
) -> list[Part]:
    facts = [*_standing(presenter, profile, barred), *presenter.bests(profile.feats)]
    if any(profile.head_to_head):
        won, lost = profile.head_to_head
        facts.append(tr("Against you: won **{won}**, lost **{lost}**", won=won, lost=lost))
    if not facts:
        return []
    results = (f"-# {result_line(match)}" for match in recent)
    parts: list[Part] = [lines(f"-# {presenter.title}", *facts, *results)]
    if ratings := profile.ratings:
        alt = tr("Rating after each match: {ratings}.", ratings=", ".join(map(str, ratings)))
        parts.append(Picture(f"rating-{presenter.game.name}", alt, draw_ratings, (ratings,)))
    return parts


def _standing(presenter: Presenter[Any], profile: Profile, barred: bool) -> list[str]:
    if (row := profile.standing) is None:
        return []
    figures = (
        presenter.points_name and f"**{presenter.points(row.points)}**",
        tr("won {wins} of {played}", wins=f"**{row.wins}**", played=row.played),
        tr("rank {rank}", rank=row.rank) if (row.points or row.wins) and not barred else None,
    )
    facts = [" · ".join(filter(None, figures))]
    if row.rating is not None and provisional(row.rated_games):
        facts.append(tr("Rating: **{rating}** (provisional)", rating=row.rating))
    elif row.rating is not None:
        facts.append(tr("Rating: **{rating}**", rating=row.rating))
    if (streak := profile.streak) > 0:
        facts.append(trn("Streak: **{count} win**", "Streak: **{count} wins**", streak))
    elif streak:
        facts.append(trn("Streak: **{count} loss**", "Streak: **{count} losses**", -streak))
    return facts
