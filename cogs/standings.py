"""`/leaderboard` and `/profile`."""

from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import discord
from discord import Interaction, app_commands

from cogs.core.base import UNKNOWN_CONTROL, Cog, Press, command, control, number
from cogs.core.controls import Button, Control
from cogs.core.presenter import Presenter, rating_text
from cogs.core.reply import Reply
from cogs.core.screen import Part, Picture, Screen, panel
from host import ALL_TIME, Measure, Profile, Refusal, Standing
from host.booking import month_of
from host.ratings import PROVISIONAL_GAMES, provisional
from render.charts import draw_ratings
from render.text import bold, counted, escaped, lines, listed

_MEASURES = {"seals": Measure.POINTS, "wins": Measure.WINS, "rating": Measure.RATING}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PROVISIONAL = f"-# ? marks a provisional rating: fewer than {PROVISIONAL_GAMES} rated matches."


@dataclass(frozen=True, slots=True)
class _Page:
    game: str
    by: str
    period: str
    number: int
    reader_id: int


class StandingsCog(Cog):
    @command(description="Who leads on this server")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.describe(
        game="Jaipur by default",
        by="Seals by default; races have none, so they rank by wins",
        period="All time by default; months are in UTC",
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        game: Literal["jaipur", "jodhpur"] = "jaipur",
        by: Literal["seals", "wins", "rating"] = "seals",
        period: Literal["all time", "this month", "last month"] = "all time",
    ) -> None:
        now = self.host.now()
        first = datetime.fromtimestamp(now, UTC).replace(day=1)
        months = {"this month": now, "last month": (first - timedelta(days=1)).timestamp()}
        key = month_of(months[period]) if period in months else ALL_TIME
        reply = Reply.to(interaction)
        page = _Page(game, by, key, 0, reply.user.id)
        await reply.send(await self._leaderboard(reply, page), private=False)

    @control("leaderboard")
    async def turn_page(self, press: Press) -> None:
        match press.choice.split():
            case [game, by, period, page, reader] if game in self.presenters and by in _MEASURES:
                wanted = _Page(game, by, period, number(page), press.user_id)
            case _:
                raise Refusal(UNKNOWN_CONTROL)
        screen = await self._leaderboard(press.reply, wanted)
        # Anyone else gets a copy of their own, with their own row on it.
        await (press.reply.update if number(reader) == press.user_id else press.reply.send)(screen)

    @command(description="A player's record on this server")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.describe(player="Whose record (yours by default)")
    async def profile(self, interaction: Interaction, player: discord.User | None = None) -> None:
        reply = Reply.to(interaction)
        user = player or interaction.user
        parts: list[Part] = []
        for name, presenter in self.presenters.items():
            by = Measure.POINTS if presenter.points_name else Measure.WINS
            profile = await self.host.standings.profile(
                reply.guild_id or 0, name, by, user.id, reply.user.id
            )
            parts += _profile(presenter, profile)
        nothing = "No results on this server yet. `/jaipur challenge` is the way to get some."
        screen = panel(f"## {escaped(user.display_name)}", *parts or [nothing])
        await reply.send(screen, private=False)

    async def _leaderboard(self, reply: Reply, page: _Page) -> Screen:
        presenter = self.presenters[page.game]
        by = "wins" if page.by == "seals" and not presenter.points_name else page.by
        board = await self.host.standings.leaderboard(
            reply.guild_id or 0, page.game, _MEASURES[by], page.period, page.number, page.reader_id
        )
        rows = [_row(presenter, row, by, own=row == board.own) for row in board.rows]
        if board.own and board.own not in board.rows:
            rows += ["⋯", _row(presenter, board.own, by, own=True)]
        elif rows and not board.own:
            rows += [f"-# {escaped(reply.user.name)} is not on this board yet."]

        def turn(label: str, to: int) -> Button:
            target = replace(page, number=max(0, min(to, board.pages - 1)))
            key = Control("leaderboard", " ".join(map(str, astuple(target))))
            return Button(label, key, enabled=0 <= to < board.pages)

        when = "all time" if page.period == ALL_TIME else escaped(page.period)
        unsure = by == "rating" and any(provisional(row.rated_games) for row in board.rows)
        return panel(
            f"## 🏆 {presenter.title}\n"
            f"-# By {by} · {when} · page {board.page + 1} of {board.pages}",
            lines(*rows) or f"Nobody is on this board yet. `/{page.game}` has the way to start.",
            _PROVISIONAL if unsure else None,
            [turn("Previous", board.page - 1), turn("Next", board.page + 1)]
            if board.pages > 1
            else None,
        )


def _row(presenter: Presenter[Any], row: Standing, by: str, *, own: bool) -> str:
    figures = {"wins": f"won {row.wins} of {row.played}"}
    if presenter.points_name:
        figures["seals"] = presenter.points(row.points)
    if by == "rating":
        figures = {"rating": rating_text(row.rating, row.rated_games), "wins": figures["wins"]}
    rest = " · ".join(
        [*(figures[name] for name in figures if name != by), *(["you"] if own else [])]
    )
    rank = f"`#{row.rank}` {_MEDALS.get(row.rank, '')}".strip()
    return lines(f"{rank} {bold(row.name)} · **{figures[by]}**", rest and f"-# {rest}")


def _profile(presenter: Presenter[Any], profile: Profile) -> list[Part]:
    facts = []
    if row := profile.standing:
        points = f"**{presenter.points(row.points)}** · " if presenter.points_name else ""
        facts.append(f"{points}won **{row.wins}** of {row.played} · rank {row.rank}")
        if row.rating is not None:
            caveat = " (provisional)" if provisional(row.rated_games) else ""
            facts.append(f"Rating: **{row.rating}**{caveat}")
    if streak := profile.streak:
        run = counted(streak, "win") if streak > 0 else counted(-streak, "loss", "losses")
        facts.append(f"Streak: **{run}**")
    facts += presenter.bests(profile.feats)
    if any(profile.head_to_head):
        facts.append("Against you: won **{}**, lost **{}**".format(*profile.head_to_head))
    if not facts:
        return []
    recent = [
        f"-# {'Won' if match.won else 'Lost'} {match.name} against "
        + listed([escaped(name) for name in match.rivals])
        + (f" ({match.change:+})" if match.change is not None else "")
        for match in profile.recent
    ]
    parts: list[Part] = [lines(f"### {presenter.title}", *facts, *recent)]
    if ratings := profile.ratings:
        alt = f"Rating after each match: {', '.join(map(str, ratings))}."
        parts.append(Picture(f"rating-{presenter.game.name}", alt, draw_ratings, (ratings,)))
    return parts
