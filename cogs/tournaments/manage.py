"""An organiser's panel: removing a player, correcting a result, cancelling and exporting."""

from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from cogs.app import audit
from cogs.app.base import Cog, Press, control
from cogs.app.game import require_playable
from cogs.core.controls import Button, Menu, Option
from cogs.core.finding import MOST_CHOICES
from cogs.core.paging import pager, pages_of
from cogs.core.reply import Reply
from cogs.core.screen import Document, Screen, panel
from cogs.tournaments import finding, screens, words
from cogs.tournaments.spreadsheet import spreadsheet
from host.tournaments import Entrant, Pairing, Presence, Stage, Tournament, entries, rounds
from render.language import tr
from render.text import lines, visible


class ManageCog(Cog):
    @control("tournament.manage")
    async def turn_to(self, press: Press) -> None:
        tournament, (page,) = await self._managed(press, 1)
        await press.reply.update(overview(tournament, press.reply, page))

    @control("tournament.player")
    async def player(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        await press.reply.update(_player(tournament, entries.numbered(tournament, number)))

    @control("tournament.result")
    async def result(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        await press.reply.update(_result(tournament, finding.pairing(tournament, number)))

    @control("tournament.correct")
    async def correct(self, press: Press) -> None:
        before, (number, side) = await self._managed(press, 2)
        was = finding.pairing(before, number)
        winner = dict(enumerate(was.players)).get(side)
        after = await self.host.tournaments.correct(before.id, number, winner)

        def line(organiser: str) -> str:
            return tr(
                "{organiser} corrected a result in round {round} of **{tournament}**, "
                "from {before} to {after}.",
                organiser=organiser,
                round=was.round,
                tournament=words.title(after),
                before=words.result(before, was),
                after=words.result(after, after.pairings[number]),
            )

        await self._report(press.reply, after, line)

    @control("tournament.ask-remove")
    async def ask_remove(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        question = tr(
            "Remove {player} for good? They leave the standings, and a match that they are "
            "playing goes to their opponent.",
            player=f"**{words.name(entries.numbered(tournament, number))}**",
        )
        yes = Button(
            tr("Remove"), screens.control_for("remove", tournament, number), ButtonStyle.danger
        )
        await press.reply.update(panel(question, [yes, _back(tournament)]))

    @control("tournament.remove")
    async def remove(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        after = await self.host.tournaments.remove(tournament.id, number)

        def line(organiser: str) -> str:
            return tr(
                "{organiser} removed {player} from **{tournament}**.",
                organiser=organiser,
                player=f"**{words.name(after.by_number[number])}**",
                tournament=words.title(after),
            )

        await self._report(press.reply, after, line)

    @control("tournament.ask-cancel")
    async def ask_cancel(self, press: Press) -> None:
        tournament, _ = await self._managed(press)
        rounds.require_open(tournament)
        question = tr(
            "Cancel **{tournament}** for good? Its running matches stop, and it has no champion. "
            "Finished matches stay on the leaderboard.",
            tournament=words.title(tournament),
        )
        cancel = screens.control_for("cancel", tournament)
        yes = Button(tr("Cancel the tournament"), cancel, ButtonStyle.danger)
        await press.reply.update(panel(question, [yes, _back(tournament)]))

    @control("tournament.cancel")
    async def cancel(self, press: Press) -> None:
        tournament, _ = await self._managed(press)
        after = await self.host.tournaments.cancel(tournament.id)

        def line(organiser: str) -> str:
            return tr(
                "{organiser} cancelled **{tournament}**.",
                organiser=organiser,
                tournament=words.title(after),
            )

        await self._report(press.reply, after, line)

    @control("tournament.move")
    async def move(self, press: Press) -> None:
        tournament, _ = await self._managed(press)
        rounds.require_open(tournament)
        await require_playable(self.host, press.reply)
        moved = await self.host.tournaments.move(tournament.id, press.reply.channel_id)
        await press.reply.update(overview(moved, press.reply))

    @control("tournament.export")
    async def export(self, press: Press) -> None:
        tournament, _ = await self._managed(press)
        file = Document("tournament.csv", spreadsheet(tournament))
        await self.hand_over(press.reply, panel(screens.heading(tournament), file))

    async def _managed(self, press: Press, count: int = 0) -> tuple[Tournament, list[int]]:
        finding.require_organiser(press.reply)
        return await finding.pressed(self.host, press, count)

    async def _report(
        self, reply: Reply, tournament: Tournament, line: Callable[[str], str]
    ) -> None:
        """To the organiser and to the server's log, in the same words."""
        try:
            await reply.update(overview(tournament, reply).noting(line(f"<@{reply.user.id}>")))
        finally:
            await audit.post(self, reply, line)


def overview(tournament: Tournament, reply: Reply, page: int = 0) -> Screen:
    entrants = sorted(tournament.entrants, key=lambda each: words.raw_name(each).casefold())
    pages = pages_of(entrants, MOST_CHOICES)
    page %= len(pages)
    options = [
        Option(visible(words.raw_name(e)), str(e.number), description=words.presence(e) or None)
        for e in pages[page]
    ]
    buttons = [screens.start_button(tournament)] if tournament.stage is Stage.SIGN_UP else []
    buttons.append(Button(tr("Export CSV"), screens.control_for("export", tournament)))
    if tournament.stage.open:
        if tournament.channel_id != reply.channel_id:
            buttons.append(Button(tr("Move it here"), screens.control_for("move", tournament)))
        buttons.append(
            Button(tr("Cancel the tournament"), screens.control_for("ask-cancel", tournament))
        )
    elif tournament.stage is not Stage.FINISHED:
        return panel(screens.heading(tournament), buttons)
    return panel(
        screens.heading(tournament),
        tr("Pick a player to remove them, or to correct one of their results.")
        if tournament.stage.open
        else tr("Pick a player to correct one of their results."),
        [Menu(tr("Pick a player…"), screens.control_for("player", tournament), options)],
        pager(page, len(pages), partial(screens.control_for, "manage", tournament)),
        buttons,
    )


def _player(tournament: Tournament, entrant: Entrant) -> Screen:
    theirs = [each for each in tournament.pairings if entrant.number in each.players]
    results = [
        Option(
            screens.label(tournament, each),
            str(each.number),
            description=words.round_name(each.round),
        )
        for each in theirs
        if rounds.correctable(each)
    ]
    remove = Button(tr("Remove"), screens.control_for("ask-remove", tournament, entrant.number))
    removable = tournament.stage.open and entrant.presence is not Presence.REMOVED
    return panel(
        lines(
            f"### {words.name(entrant)}", *(words.pairing_line(tournament, p, {}) for p in theirs)
        ),
        [Menu(tr("Correct a result…"), screens.control_for("result", tournament), results)]
        if results
        else None,
        [remove, _back(tournament)] if removable else [_back(tournament)],
    )


def _result(tournament: Tournament, pairing: Pairing) -> Screen:
    names = (visible(words.raw_name(tournament.by_number[each])) for each in pairing.players)
    labels = [*(tr("{player} won", player=name) for name in names), tr("Nobody scores")]
    winners = [*pairing.players, None]
    buttons = [
        Button(
            label,
            screens.control_for("correct", tournament, pairing.number, side),
            enabled=winner != pairing.winner,
        )
        for side, (label, winner) in enumerate(zip(labels, winners, strict=True))
    ]
    note = tr(
        "This changes the tournament's standings alone. To take the match off the leaderboard, "
        "use `/server void`."
    )
    return panel(
        lines(
            "### " + words.round_name(pairing.round),
            words.result(tournament, pairing),
            f"-# {note}",
        ),
        [*buttons, _back(tournament)],
    )


def _back(tournament: Tournament) -> Button:
    return Button(tr("Back"), screens.control_for("manage", tournament, 0))
