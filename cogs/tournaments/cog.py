"""`/tournament`, and the buttons on its messages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

from discord import app_commands

from cogs.app import audit
from cogs.app.base import Cog, Press, Services, choices, command, completion
from cogs.app.places import require_playable, role_to_mention
from cogs.core.controls import Button, Control
from cogs.core.finding import MatchName
from cogs.core.fitting import fitted
from cogs.core.reply import Reply
from cogs.core.screen import Part, Screen, plain
from cogs.core.watching import can_see, require_in_sight
from cogs.delivery.delivery import Deliveries
from cogs.tournaments import announcer, finding, manage, screens, words
from cogs.tournaments.announcer import TournamentDelivery
from cogs.tournaments.finding import tournament_control
from cogs.tournaments.starts import read_bank, read_start
from cogs.tournaments.words import LONGEST_TITLE
from engine.jaipur.game import JAIPUR
from host import Match, Pace, Refusal, Source, Uncounted
from host.tournaments import Settlement, Stage, Tournament, TournamentSummary, entries
from host.tournaments.rounds import MOST_ROUNDS, bank_for, start
from render.language import phrase, tr, trn
from render.text import escaped, lines, shortened

TROPHY_LINES = 2

_WHICH = phrase("Which tournament, if there are several")
_JOINED = phrase("You are in **{tournament}**. I will call you when its next round begins.")
_JOINED_LATE = phrase("{player} joined **{tournament}** after its start.")


class TournamentCog(Cog):
    group = app_commands.Group(name="tournament", description=phrase("Swiss Jaipur tournaments"))

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        host, tournaments = self.host, self.host.tournaments
        self.deliveries = Deliveries(host, tournaments.posts, partial(TournamentDelivery, cog=self))
        tournaments.listeners.append(lambda it: self.deliveries[it.id].announce())
        tournaments.direct(lambda it: self.deliveries[it.id].venue(it))
        self.courier.kinds.append(self.deliveries)
        self.courier.footers[Source.TOURNAMENT] = self._footer
        self.courier.on_table_moved.append(lambda id_: host.tasks.start(partial(self._relink, id_)))

    @command(group, description=phrase("Open a tournament's sign-up in this channel"))
    @app_commands.describe(
        name=phrase("What to call it"),
        pace=phrase("live: 3 minutes a turn. relaxed: 24 hours. slow: 3 days"),
        length=phrase("round: one deal a match (the default). match: first to two seals"),
        rounds=phrase("How many Swiss rounds (by default, what the field needs)"),
        starts=phrase(
            "A delay (in 2 hours), a Discord timestamp, or a date (2027-01-09 18:00 UTC)"
        ),
        bank=phrase(
            "Each player's time for all their moves in a match, like 20 minutes or 10 days"
        ),
    )
    @app_commands.choices(
        pace=choices(phrase("relaxed"), phrase("live"), phrase("slow")),
        length=choices(phrase("round"), phrase("match")),
    )
    async def create(
        self,
        reply: Reply,
        name: app_commands.Range[str, 1, LONGEST_TITLE],
        pace: str | None = None,
        length: str = "round",
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        starts: app_commands.Range[str, 1, 100] | None = None,
        bank: app_commands.Range[str, 1, 100] | None = None,
    ) -> None:
        guild_id = finding.require_organiser(reply)
        await require_playable(self.host, reply)
        if not words.legible(name):
            raise Refusal("A tournament needs a name that can be read. Try another.")
        settings = await self.host.servers.settings(guild_id)
        chosen = Pace(pace or settings.pace or self.presenters[JAIPUR.name].default_pace)
        draft = Tournament(
            guild_id=guild_id,
            channel_id=reply.channel_id,
            language=reply.language,
            name=" ".join(name.split()),
            game_name=JAIPUR.name,
            options={"length": length},
            pace=chosen,
            bank=bank_for(chosen, words.deals(length), read_bank(bank) if bank else None),
            rounds=rounds,
            starts_at=read_start(starts, self.host.now()) if starts else None,
        )
        role_id = await role_to_mention(self.host, reply)
        created = await self.host.tournaments.create(draft, role_id)
        self.deliveries[created.id].open_sign_up(reply)

    @command(group, description=phrase("A tournament's standings and pairings"))
    @app_commands.describe(tournament=_WHICH)
    async def standings(self, reply: Reply, tournament: MatchName | None = None) -> None:
        found = await finding.pick(self.host, reply, await self._in_sight(reply), tournament)
        await reply.send(screens.standings_page(found, 0, reply.user.id))

    @command(group, description=phrase("Withdraw from a tournament"))
    @app_commands.describe(tournament=_WHICH)
    async def leave(self, reply: Reply, tournament: MatchName | None = None) -> None:
        if not (theirs := await self._theirs(reply)):
            raise Refusal("You are in no tournament here, so there is nothing to leave.")
        among = await self._in_sight(reply) if tournament else theirs
        await self._leave(reply, await finding.pick(self.host, reply, among, tournament))

    @command(group, description=phrase("Remove a player, correct a result, cancel or export"))
    @app_commands.describe(tournament=_WHICH)
    async def manage(self, reply: Reply, tournament: MatchName | None = None) -> None:
        finding.require_organiser(reply)
        found = await finding.pick(self.host, reply, await self._in_sight(reply), tournament)
        await reply.send(manage.overview(found, reply.channel_id))

    @standings.autocomplete("tournament")
    @manage.autocomplete("tournament")
    @completion
    async def _any(self, reply: Reply, typed: str) -> list[app_commands.Choice[str]]:
        return finding.choices(await self._in_sight(reply), typed)

    @leave.autocomplete("tournament")
    @completion
    async def _own(self, reply: Reply, typed: str) -> list[app_commands.Choice[str]]:
        return finding.choices(await self._theirs(reply), typed)

    @tournament_control("join")
    async def join(self, press: Press, tournament: Tournament) -> None:
        person = press.reply.user
        if press.reply.guild_id is None and (known := tournament.entrant(person.id)):
            person = replace(person, name=known.name)  # a DM knows no nickname
        tournament = await self.host.tournaments.join(tournament.id, person)
        title = words.title(tournament)
        text = tr(_JOINED, tournament=title)
        entrant = tournament.entrant(person.id)
        assert entrant
        if entrant.number in tournament.tags:
            text += " " + tr("You are listed as **{name}**.", name=words.name(tournament, entrant))

        def line(player: str) -> str:
            return tr(_JOINED_LATE, player=player, tournament=title)

        try:
            await self.router.confirm(press.reply, text)
        finally:
            if tournament.stage is Stage.RUNNING:
                await audit.post(self, press.reply, line, by_player_on=tournament.guild_id)

    @tournament_control("leave")
    async def press_leave(self, press: Press, tournament: Tournament) -> None:
        await self._leave(press.reply, tournament)

    @tournament_control("start", organisers_only=True)
    async def start(self, press: Press, tournament: Tournament) -> None:
        tournament = await self.host.tournaments.change(tournament.id, start)
        if press.private:
            await press.reply.update(manage.overview(tournament, press.reply.channel_id))

    @tournament_control("match")
    async def my_match(self, press: Press, tournament: Tournament) -> None:
        if tournament.restored and tournament.entrant(press.user_id):
            await self.host.tournaments.wake(tournament.id)
        pairing = tournament.pairing_of(press.user_id)
        if pairing and pairing.second is None:
            raise Refusal("You have a bye in this round, which scores a point.")
        if pairing and not (pairing.match_id or pairing.decision):
            raise Refusal("Your match is being dealt. Try again in a moment.")
        if not (pairing and pairing.match_id):
            raise Refusal("You have no match in this round. **Pairings** shows the others.")
        match = await self.host.matches.get(pairing.match_id)
        self.courier.send_hand(press.reply, await self.host.attend(match, press.user_id))

    @tournament_control("standings", numbers=1)
    async def page_standings(self, press: Press, tournament: Tournament, page: int) -> None:
        await _turn_to(press, screens.standings_page(tournament, page, press.user_id))

    @tournament_control("pairings", numbers=1)
    async def page_pairings(self, press: Press, tournament: Tournament, page: int) -> None:
        pages = screens.pairing_pages(tournament)
        links = await announcer.links(self, finding.at(pages, page))
        await _turn_to(press, screens.pairings_page(tournament, pages, page, links))

    @tournament_control("watch", numbers=1)
    async def watch(self, press: Press, tournament: Tournament, number: int) -> None:
        match = await self.host.matches.get(finding.at(tournament.pairings, number).match_id or 0)
        if press.reply.guild_id:  # in a DM it is an entrant who asks
            await require_in_sight(self.host, press.reply, match)
        await self.show_table(press.reply, match)

    async def profile_lines(self, guild_id: int, user_id: int) -> list[str]:
        if not (won := await self.host.tournaments.trophies(guild_id, user_id)):
            return []
        names = [f"**{escaped(name, LONGEST_TITLE)}**" for name in won]
        count = trn("{count} tournament won", "{count} tournaments won", len(won))
        return [f"🏆 {count} · {fitted(names, TROPHY_LINES, ', ')}"]

    async def _in_sight(self, reply: Reply) -> list[TournamentSummary]:
        found = await self.host.tournaments.summaries(reply.guild_id, reply.user.id)
        if finding.is_organiser(reply):
            return found
        playing = await self.host.tournaments.playing(reply.user.id)
        return [it for it in found if it.id in playing or can_see(reply, it.channel_id)]

    async def _theirs(self, reply: Reply) -> list[TournamentSummary]:
        playing = await self.host.tournaments.playing(reply.user.id)
        return [each for each in await self._in_sight(reply) if each.id in playing]

    async def _leave(self, reply: Reply, tournament: Tournament) -> None:
        tournament = await self.host.tournaments.change(tournament.id, entries.leave, reply.user.id)
        text = tr("You have left **{tournament}**.", tournament=words.title(tournament))
        pairing = tournament.pairing_of(reply.user.id)
        if not (pairing and pairing.playing) or pairing.decision:
            await self.router.confirm(reply, text)
            return
        still = tr("Your match in this round goes on. Play it out, or resign it.")
        resign = Button(tr("Resign"), Control("resign", match_id=pairing.match_id or 0))
        await reply.send(plain(lines(text, still), [screens.button("match", tournament), resign]))

    async def _relink(self, match_id: int) -> None:
        """A table has moved, and the live message links to it."""
        if (its := await self.host.tournaments.of_match(match_id)) and its.stage.open:
            self.deliveries[its.id].announce()

    async def _footer(self, match: Match, seat: int) -> Sequence[Part]:
        """Under a hand: one short line, and the standings once the match is over."""
        if match.log and seat in match.awaited:
            return []  # the controls need all of a phone's screen
        if (its := await self.host.tournaments.of_match(match.id)) is None:
            return []
        title = f"-# 🏆 {escaped(shortened(its.name, 22))}"
        if match.running:
            return [f"{title} · {words.stage(its)}"]
        why, late = None, [gone.seat for gone in match.position.departures if gone.timed_out]
        if match.uncounted is Uncounted.CLOSED:
            why = _removal(match, await self.host.tournaments.get(its.id))
        elif any(round(match.clock.used[each]) >= (match.terms.bank or inf) for each in late):
            title += " · " + tr("It was lost on an empty bank.")
        return [lines(title, why), [screens.button("standings", its)]]


def _removal(match: Match, tournament: Tournament) -> str | None:
    """Only a removal makes a forfeit of a match that was closed."""
    pairing = tournament.pairing_in(match.id)
    if pairing is None or pairing.decision is not Settlement.FORFEIT:
        return None
    (removed,) = (tournament.by_number[n] for n in pairing.players if n != pairing.winner)
    player = words.name(tournament, removed)
    return tr("An organiser removed {player}, who forfeits this match.", player=player)


async def _turn_to(press: Press, screen: Screen) -> None:
    """The live message is everyone's, so its buttons open a page of the player's own."""
    await (press.reply.update if press.private else press.reply.send)(screen)
