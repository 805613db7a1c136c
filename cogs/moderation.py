"""What an admin can do about a match or a player, reached through `/server`."""

from discord import ButtonStyle

from cogs.app import audit
from cogs.app.base import Cog, Press, control, number
from cogs.core import watching
from cogs.core.controls import Button, Control, yes_or_no
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.core.wording import name_of
from cogs.profile import result_line
from host import Match, Refusal, Source, Summary
from host.admin.moderation import NO_SUCH_MATCH
from render.language import phrase, tr, trn
from render.text import bold, countdown, lines, listed, shortened

_RECENT = 3
_IN_A_TOURNAMENT = phrase(
    "In a tournament, a void match gives nobody a point unless an organiser corrects its result, "
    "and the trophy follows."
)
_VOIDED = phrase("{admin} voided **{match}**, played by {players}.")
_BARRED = phrase("{admin} barred {player} from the standings.")
_UNBARRED = phrase("{admin} lifted the bar on {player}.")
_NOTHING_TO_VOID = phrase("That player has no results left to void on this server.")


def managed(reply: Reply) -> int:
    """The server's id. Checked at every step: anyone may be let in, and roles get taken away."""
    if reply.guild_id is None or not reply.interaction.permissions.manage_guild:
        raise Refusal("Only those with **Manage Server** can do this. Ask an admin.")
    return reply.guild_id


class ModerationCog(Cog):
    async def ask_to_void(self, reply: Reply, name: str) -> None:
        guild_id = managed(reply)
        named = await self.host.summaries.named(name)
        if not (named and await self.in_sight(reply, [named])):
            raise Refusal(NO_SUCH_MATCH)
        match = await self.host.matches.get(named.id)
        daily = await self.host.moderation.check(guild_id, match)
        question = lines(
            tr(
                "Void **{match}**, played by {players}? All that it added to the standings is "
                "taken out for good.",
                match=match.name,
                players=_players(match),
            ),
            tr("It leaves this server's daily board, and stays on any other's.") if daily else None,
            tr("It is still running, and stops now.") if match.running and not daily else None,
            tr(_IN_A_TOURNAMENT) if match.source.allows.refereed else None,
        )
        confirm = Control("server.void", str(match.id))
        await reply.send(panel(question, yes_or_no(tr("Void the match"), confirm, tr("Cancel"))))

    async def in_sight(self, reply: Reply, matches: list[Summary]) -> list[Summary]:
        """Those that this admin may see, and daily attempts, which the server's board shows."""
        seen = await watching.among(self.host, reply, matches)
        return [match for match in matches if match in seen or match.source is Source.DAILY]

    @control("server.void")
    async def void(self, press: Press) -> None:
        match = await self.host.moderation.void(managed(press.reply), number(press.choice))

        def line(admin: str) -> str:
            return tr(_VOIDED, admin=admin, match=match.name, players=_players(match))

        done = tr("**{match}** is void, and out of the standings.", match=match.name)
        await audit.conclude(self, press.reply, panel(done), line)

    @control("server.bar", "server.unbar")
    async def set_bar(self, press: Press) -> None:
        guild_id, user_id = managed(press.reply), number(press.choice)
        barred = press.control.action == "server.bar"
        changed = await self.host.moderation.set_bar(guild_id, user_id, barred=barred)
        screen = await self.record(press.reply, user_id)

        def line(admin: str) -> str:
            return tr(_BARRED if barred else _UNBARRED, admin=admin, player=f"<@{user_id}>")

        if changed:
            await audit.conclude(self, press.reply, screen, line)
        else:
            await press.reply.update(screen)

    @control("server.ask-void-all")
    async def ask_to_void_all(self, press: Press) -> None:
        guild_id, user_id = managed(press.reply), number(press.choice)
        if not (ids := await self.host.moderation.voidable(guild_id, user_id)):
            raise Refusal(_NOTHING_TO_VOID)
        question = trn(
            "Void {count} match of {player}? It leaves the standings for good, for their "
            "opponents too, and stops now if it is running.",
            "Void all {count} matches of {player}? They leave the standings for good, for their "
            "opponents too, and any that are running stop now.",
            len(ids),
            player=f"<@{user_id}>",
        )
        if await self.host.moderation.voidable_in_tournaments(guild_id, user_id):
            question = lines(question, tr(_IN_A_TOURNAMENT))
        # However late the answer comes, it takes no match that was opened after the question.
        confirm = Control("server.void-all", f"{user_id} {max(ids)}")
        buttons = yes_or_no(tr("Void them all"), confirm, tr("Cancel"))
        await press.reply.update(panel(question, buttons))

    @control("server.void-all")
    async def void_all(self, press: Press) -> None:
        user_id, _, newest_id = press.choice.partition(" ")
        guild_id = managed(press.reply)
        count = await self.host.moderation.void_all(guild_id, number(user_id), number(newest_id))
        if not count:
            raise Refusal(_NOTHING_TO_VOID)

        def line(admin: str) -> str:
            return trn(
                "{admin} voided {count} match of {player}.",
                "{admin} voided all {count} matches of {player}.",
                count,
                admin=admin,
                player=f"<@{user_id}>",
            )

        wait = "-# " + tr("With many matches, the standings take a few minutes to catch up.")
        done = lines(line(f"<@{press.user_id}>"), wait)
        await audit.conclude(self, press.reply, panel(done), line)

    async def record(self, reply: Reply, user_id: int) -> Screen:
        guild_id, standings = managed(reply), self.host.standings
        results = [
            match
            for game in self.presenters
            for match in await standings.recent(guild_id, game, user_id)
        ]
        results = await watching.results_among(self.host, reply, results)
        results.sort(key=lambda match: -match.finished_at)
        recent = [f"-# {result_line(m)} · {countdown(m.finished_at)}" for m in results[:_RECENT]]
        against = phrase("Against {rival}: won {won}, lost {lost}")
        opponents = [
            "-# " + tr(against, rival=bold(shortened(name_of(rival))), won=won, lost=lost)
            for rival, won, lost in await standings.opponents(guild_id, user_id)
        ]
        if await self.host.moderation.is_barred(guild_id, user_id):
            note = "🚫 " + tr("Barred from this server's standings by an admin.")
            bar = Button(tr("Lift the bar"), Control("server.unbar", str(user_id)))
        else:
            note = tr("A barred player can still play, and keeps their results for their return.")
            bar = Button(tr("Bar from standings"), Control("server.bar", str(user_id)))
        void_all = Button(
            tr("Void all results"),
            Control("server.ask-void-all", str(user_id)),
            ButtonStyle.danger,
            enabled=bool(await self.host.moderation.voidable(guild_id, user_id)),
        )
        return panel(
            f"### <@{user_id}>",
            lines(f"**{tr('Recent results')}**", *recent or [tr("None that count.")]),
            lines(f"**{tr('Most frequent opponents')}**", *opponents) if opponents else None,
            [bar, void_all],
            f"-# {note}",
            framed=False,
        )


def _players(match: Match) -> str:
    return listed([bold(name_of(seat)) for seat in match.seats])
