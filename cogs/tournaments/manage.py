"""An organiser's panel: removals, corrections, cancelling and exporting."""

from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from cogs.app import audit
from cogs.app.base import UNKNOWN_CONTROL, Cog, Press, control
from cogs.app.game import require_playable
from cogs.core.controls import Button, Menu, Option
from cogs.core.finding import MOST_CHOICES
from cogs.core.paging import pager, pages_of
from cogs.core.reply import Reply
from cogs.core.screen import Document, Screen, panel
from cogs.tournaments import finding, screens, words
from cogs.tournaments.effects import early_end, effects
from cogs.tournaments.fitting import fitted, room
from cogs.tournaments.spreadsheet import spreadsheet
from host import Refusal
from host.tournaments import (
    IN_A_LIST,
    Entrant,
    Pairing,
    Ruling,
    Stage,
    Tournament,
    entries,
    rounds,
    rulings,
)
from render.language import phrase, tr, trc
from render.text import lines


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
        if side >= len(Ruling):
            raise Refusal(UNKNOWN_CONTROL)
        after = await self.host.tournaments.correct(before.id, number, list(Ruling)[side])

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
        after = await self.host.tournaments.if_removed(tournament, number)
        await press.reply.update(_removal(tournament, after, number))

    @control("tournament.ask-reinstate")
    async def ask_reinstate(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        await press.reply.update(_reinstatement(tournament, number))

    @control("tournament.remove", "tournament.reinstate")
    async def remove_or_reinstate(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        if press.control.action == "tournament.remove":
            after = await self.host.tournaments.remove(tournament.id, number)
            deed = phrase("{organiser} removed {player} from **{tournament}**.")
        else:
            after = await self.host.tournaments.reinstate(tournament.id, number)
            deed = phrase("{organiser} let {player} back into **{tournament}**.")

        def line(organiser: str) -> str:
            player = _bold(after, after.by_number[number])
            return tr(deed, organiser=organiser, player=player, tournament=words.title(after))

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
        screen = overview(tournament, reply).noting(line(f"<@{reply.user.id}>"))
        await audit.conclude(self, reply, screen, line)


def overview(tournament: Tournament, reply: Reply, page: int = 0) -> Screen:
    entrants = sorted(tournament.entrants, key=lambda e: words.label(tournament, e).casefold())
    pages = pages_of(entrants, MOST_CHOICES)
    page %= len(pages)
    options = [
        Option(words.label(tournament, e), str(e.number), description=_about(tournament, e))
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
        if rulings.correctable(each)
    ]
    buttons = [_back(tournament)]
    if entrant.removed:
        ask = screens.control_for("ask-reinstate", tournament, entrant.number)
        buttons.insert(0, Button(tr("Let them back in"), ask))
    elif tournament.stage.open:
        ask = screens.control_for("ask-remove", tournament, entrant.number)
        buttons.insert(0, Button(tr("Remove"), ask))
    account = None if entrant.erased else f"-# <@{entrant.user_id}>"
    top = lines(f"### {words.name(tournament, entrant)}", account)
    menu = [Menu(tr("Correct a result…"), screens.control_for("result", tournament), results)]
    rows = [words.pairing_line(tournament, each, {}) for each in theirs]
    return panel(top, fitted(rows, room(top, menu, buttons)), menu if results else None, buttons)


def _about(tournament: Tournament, entrant: Entrant) -> str | None:
    if not entrant.active:
        return words.presence(entrant)
    first_round = {n for each in tournament.pairings if each.round == 1 for n in each.players}
    late = first_round and entrant.number not in first_round
    return trc("a player, from a tournament", "joined after the start") if late else None


def _removal(tournament: Tournament, after: Tournament, number: int) -> Screen:
    forfeits = tr("They forfeit the match that they are playing, and it cannot be resumed.")
    question = lines(
        tr(
            "Remove {player}? They leave the standings.",
            player=_bold(tournament, tournament.by_number[number]),
        ),
        forfeits if after.pairings != tournament.pairings else None,
        early_end(after),
    )
    yes = Button(tr("Remove"), screens.control_for("remove", after, number), ButtonStyle.danger)
    return _confirmation(question, tournament, after, yes)


def _reinstatement(tournament: Tournament, number: int) -> Screen:
    after = rulings.reinstate(tournament, number)
    question = tr(
        "Let {player} back in, with their results? Rounds already paired stay as they are, and "
        "a forfeit stands until you correct it.",
        player=_bold(after, after.by_number[number]),
    )
    confirm = screens.control_for("reinstate", after, number)
    yes = Button(tr("Let them back in"), confirm, ButtonStyle.primary)
    return _confirmation(question, tournament, after, yes)


def _confirmation(question: str, before: Tournament, after: Tournament, yes: Button) -> Screen:
    buttons = [yes, _back(before)]
    return panel(question, effects(before, after, room(question, buttons)), buttons)


def _result(tournament: Tournament, pairing: Pairing) -> Screen:
    """A button for each way that the point could go, and what each would do."""
    buttons, outlooks = [], []
    for side, ruling in enumerate(Ruling):
        label = heading = tr("Nobody scores")
        if (scorer := pairing.favoured_by(ruling)) is not None:
            entrant = tournament.by_number[scorer]
            label = tr("{player} won", player=words.label(tournament, entrant, IN_A_LIST))
            heading = tr("{player} won", player=words.name(tournament, entrant, IN_A_LIST))
        if scorer != pairing.scorer:
            control = screens.control_for("correct", tournament, pairing.number, side)
            buttons.append(Button(label, control))
            note = " · " + tr("undoes the correction") if scorer == pairing.winner else ""
            outlooks.append((tr("If you press **{button}**", button=heading) + note, ruling))
    buttons.append(_back(tournament))
    top = f"**{words.round_name(pairing.round)}** · {words.result(tournament, pairing)}"
    note = "-# " + tr("Only `/server void` changes the leaderboard.")
    each_has = room(top, *(heading for heading, _ in outlooks), note, buttons) / len(outlooks)
    foretold = (
        lines(
            heading,
            effects(tournament, rulings.correct(tournament, pairing.number, ruling), each_has),
        )
        for heading, ruling in outlooks
    )
    return panel(top, *foretold, note, buttons, framed=False)


def _bold(tournament: Tournament, entrant: Entrant) -> str:
    return f"**{words.name(tournament, entrant)}**"


def _back(tournament: Tournament) -> Button:
    return Button(tr("Back"), screens.control_for("manage", tournament, 0))
