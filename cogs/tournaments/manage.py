"""An organiser's panel: removals, corrections, cancelling and exporting."""

from collections.abc import Callable
from functools import partial

from cogs.app import audit
from cogs.app.base import Cog, Press, control
from cogs.app.places import require_playable
from cogs.core.controls import Button, Menu, Option
from cogs.core.finding import MOST_CHOICES
from cogs.core.fitting import fitted, room
from cogs.core.paging import pager, pages_of
from cogs.core.screen import Document, Screen, panel
from cogs.tournaments import finding, screens, words
from cogs.tournaments.effects import early_end, effects
from cogs.tournaments.screens import button, control_for
from cogs.tournaments.spreadsheet import spreadsheet
from host.tournaments import Entrant, Pairing, Ruling, Stage, Tournament, entries, rounds, rulings
from render.language import phrase, tr
from render.text import lines


class ManageCog(Cog):
    @control("tournament.manage")
    async def turn_to(self, press: Press) -> None:
        tournament, (page,) = await self._managed(press, 1)
        await press.reply.update(overview(tournament, press.reply.channel_id, page))

    @control("tournament.player")
    async def player(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        await press.reply.update(_player(tournament, entries.numbered(tournament, number)))

    @control("tournament.result")
    async def result(self, press: Press) -> None:
        tournament, (number,) = await self._managed(press, 1)
        await press.reply.update(_result(tournament, finding.at(tournament.pairings, number)))

    @control("tournament.correct")
    async def correct(self, press: Press) -> None:
        before, (number, side) = await self._managed(press, 2)
        was, ruling = finding.at(before.pairings, number), finding.at(list(Ruling), side)
        after = await self.host.tournaments.change(before.id, rulings.correct, number, ruling)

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

        await self._report(press, after, line)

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
            after = await self.host.tournaments.change(tournament.id, rulings.remove, number)
            deed = phrase("{organiser} removed {player} from **{tournament}**.")
        else:
            after = await self.host.tournaments.change(tournament.id, rulings.reinstate, number)
            deed = phrase("{organiser} let {player} back into **{tournament}**.")
        said = partial(tr, deed, tournament=words.title(after))
        await self._report(press, after, lambda by: said(organiser=by, player=_bold(after, number)))

    @control("tournament.ask-cancel")
    async def ask_cancel(self, press: Press) -> None:
        tournament, _ = await self._managed(press)
        rounds.require_open(tournament)
        question = tr(
            "Cancel **{tournament}** for good? Its running matches stop, and it has no champion. "
            "Finished matches stay on the leaderboard.",
            tournament=words.title(tournament),
        )
        buttons = [button("cancel", tournament), button("manage", tournament)]
        await press.reply.update(panel(question, buttons))

    @control("tournament.cancel")
    async def cancel(self, press: Press) -> None:
        tournament, _ = await self._managed(press)
        after = await self.host.tournaments.change(tournament.id, rounds.cancel)
        deed, title = phrase("{organiser} cancelled **{tournament}**."), words.title(after)
        await self._report(press, after, lambda by: tr(deed, organiser=by, tournament=title))

    @control("tournament.move")
    async def move(self, press: Press) -> None:
        (tournament, _), here = await self._managed(press), press.reply.channel_id
        await require_playable(self.host, press.reply)
        moved = await self.host.tournaments.change(tournament.id, rounds.move, here)
        await press.reply.update(overview(moved, here))

    @control("tournament.export")
    async def export(self, press: Press) -> None:
        tournament, _ = await self._managed(press)
        file = Document("tournament.csv", spreadsheet(tournament))
        await self.hand_over(press.reply, panel(screens.heading(tournament), file))

    async def _managed(self, press: Press, count: int = 0) -> tuple[Tournament, list[int]]:
        finding.require_organiser(press.reply)
        return await finding.pressed(self.host, press, count)

    async def _report(self, press: Press, after: Tournament, line: Callable[[str], str]) -> None:
        """To the organiser and to the server's log, in the same words."""
        screen = overview(after, press.reply.channel_id).noting(line(f"<@{press.user_id}>"))
        await audit.conclude(self, press.reply, screen, line)


def overview(tournament: Tournament, channel_id: int, page: int = 0) -> Screen:
    """For an organiser in that channel."""
    stage = tournament.stage
    offered = {
        "start": stage is Stage.SIGN_UP,
        "export": True,
        "move": stage.open and tournament.channel_id != channel_id,
        "ask-cancel": stage.open,
    }
    buttons = [button(action, tournament) for action in offered if offered[action]]
    if not stage.open and stage is not Stage.FINISHED:
        return panel(screens.heading(tournament), buttons)
    options = [
        Option(words.label(tournament, e), str(e.number), description=words.presence(e) or None)
        for e in tournament.entrants
    ]
    pages = pages_of(sorted(options, key=lambda each: each.label.casefold()), MOST_CHOICES)
    page %= len(pages)
    return panel(
        screens.heading(tournament),
        tr("Pick a player to remove them, or to correct one of their results.")
        if stage.open
        else tr("Pick a player to correct one of their results."),
        [Menu(tr("Pick a player…"), control_for("player", tournament), pages[page])],
        pager(page, len(pages), partial(control_for, "manage", tournament)),
        buttons,
    )


def _player(tournament: Tournament, entrant: Entrant) -> Screen:
    theirs = [each for each in tournament.pairings if entrant.number in each.players]
    results = [screens.option(tournament, each) for each in theirs if rulings.correctable(each)]
    menu = Menu(tr("Correct a result…"), control_for("result", tournament), results)
    buttons = [button("manage", tournament)]
    if entrant.removed or tournament.stage.open:
        action = "ask-reinstate" if entrant.removed else "ask-remove"
        buttons.insert(0, button(action, tournament, entrant.number))
    account = None if entrant.erased else f"-# <@{entrant.user_id}>"
    top = lines(f"### {words.name(tournament, entrant)}", account)
    rows = [words.pairing_line(tournament, each, {}) for each in theirs]
    return panel(top, fitted(rows, room(top, controls=2)), [menu] if results else None, buttons)


def _removal(before: Tournament, after: Tournament, number: int) -> Screen:
    forfeits = tr("They forfeit the match that they are playing, and it cannot be resumed.")
    question = lines(
        tr("Remove {player}? They leave the standings.", player=_bold(before, number)),
        forfeits if after.pairings != before.pairings else None,
        early_end(after),
    )
    buttons = [button("remove", before, number), button("manage", before)]
    return panel(question, effects(before, after, room(question, controls=1)), buttons)


def _reinstatement(before: Tournament, number: int) -> Screen:
    after = rulings.reinstate(before, number)
    question = tr(
        "Let {player} back in, with their results? Rounds already paired stay as they are, and "
        "a forfeit stands until you correct it.",
        player=_bold(after, number),
    )
    buttons = [button("reinstate", before, number), button("manage", before)]
    return panel(question, effects(before, after, room(question, controls=1)), buttons)


def _result(tournament: Tournament, pairing: Pairing) -> Screen:
    """A button for each other way that the point could go, and what each would do."""
    top = f"**{words.round_name(pairing.round)}** · {words.result(tournament, pairing)}"
    note = "-# " + tr("Only `/server void` changes the leaderboard.")
    buttons, outlooks = [], []
    for side, ruling in enumerate(Ruling):
        if (scorer := pairing.favoured_by(ruling)) == pairing.scorer:
            continue
        label = named = tr("Nobody scores")
        if scorer is not None:
            label = tr("{player} won", player=words.label(tournament, tournament.by_number[scorer]))
            named = tr("{player} won", player=words.name(tournament, tournament.by_number[scorer]))
        buttons.append(Button(label, control_for("correct", tournament, pairing.number, side)))
        undoes = tr("undoes the correction") if scorer == pairing.winner else None
        choice = words.dotted(tr("If you press **{button}**", button=named), undoes)
        after = rulings.correct(tournament, pairing.number, ruling)
        half = room(top, choice, choice, note, controls=3) / 2
        outlooks.append(lines(choice, effects(tournament, after, half)))
    return panel(top, *outlooks, note, [*buttons, button("manage", tournament)], framed=False)


def _bold(tournament: Tournament, number: int) -> str:
    return f"**{words.name(tournament, tournament.by_number[number])}**"
