"""An organiser's panel: removals, corrections, cancelling and exporting."""

from functools import partial

from cogs.app import audit
from cogs.app.base import Cog, Press
from cogs.app.places import require_playable
from cogs.core.controls import Button, Menu, Option
from cogs.core.finding import MOST_CHOICES
from cogs.core.fitting import fitted, room
from cogs.core.paging import pager, pages_of
from cogs.core.screen import Document, Screen, panel
from cogs.tournaments import finding, screens, words
from cogs.tournaments.screens import button, control_for
from cogs.tournaments.spreadsheet import spreadsheet
from host.tournaments import (
    Entrant,
    Pairing,
    Ruling,
    Stage,
    Tournament,
    entries,
    rounds,
    rulings,
    swiss,
)
from render.language import phrase, tr
from render.text import escaped, lines

_CORRECTED = phrase(
    "{organiser} corrected a result in round {round} of **{tournament}**, from {before} to {after}."
)
_REMOVED = phrase("{organiser} removed {player} from **{tournament}**.")
_REINSTATED = phrase("{organiser} let {player} back into **{tournament}**.")
_CANCELLED = phrase("{organiser} cancelled **{tournament}**.")

organiser_control = partial(finding.tournament_control, organisers_only=True)


class ManageCog(Cog):
    @organiser_control("manage", numbers=1)
    async def turn_to(self, press: Press, tournament: Tournament, page: int) -> None:
        await press.reply.update(overview(tournament, press.reply.channel_id, page))

    @organiser_control("player", numbers=1)
    async def player(self, press: Press, tournament: Tournament, number: int) -> None:
        await press.reply.update(_player(tournament, entries.numbered(tournament, number)))

    @organiser_control("result", numbers=1)
    async def result(self, press: Press, tournament: Tournament, number: int) -> None:
        await press.reply.update(_result(tournament, finding.at(tournament.pairings, number)))

    @organiser_control("correct", numbers=2)
    async def correct(self, press: Press, before: Tournament, number: int, side: int) -> None:
        pairing, ruling = finding.at(before.pairings, number), finding.at(list(Ruling), side)
        after = await self.host.tournaments.change(before.id, rulings.correct, number, ruling)
        was, now = words.result(before, pairing), words.result(after, after.pairings[number])
        await self._report(press, after, _CORRECTED, round=pairing.round, before=was, after=now)

    @organiser_control("ask-remove", numbers=1)
    async def ask_remove(self, press: Press, tournament: Tournament, number: int) -> None:
        await press.reply.update(_removal(tournament, number))

    @organiser_control("remove", numbers=2)
    async def remove(self, press: Press, tournament: Tournament, number: int, warned: int) -> None:
        if not warned and _early_end(rulings.remove(tournament, number)):  # play has moved on
            await press.reply.update(_removal(tournament, number))
            return
        after = await self.host.tournaments.change(tournament.id, rulings.remove, number)
        await self._report(press, after, _REMOVED, player=_bold(after, number))

    @organiser_control("ask-reinstate", numbers=1)
    async def ask_reinstate(self, press: Press, tournament: Tournament, number: int) -> None:
        await press.reply.update(_reinstatement(tournament, number))

    @organiser_control("reinstate", numbers=1)
    async def reinstate(self, press: Press, tournament: Tournament, number: int) -> None:
        after = await self.host.tournaments.change(tournament.id, rulings.reinstate, number)
        await self._report(press, after, _REINSTATED, player=_bold(after, number))

    @organiser_control("ask-cancel")
    async def ask_cancel(self, press: Press, tournament: Tournament) -> None:
        rounds.require_open(tournament)
        question = tr(
            "Cancel **{tournament}** for good? Its running matches stop, and it has no champion. "
            "Finished matches stay on the leaderboard.",
            tournament=words.title(tournament),
        )
        buttons = [button("cancel", tournament), button("manage", tournament)]
        await press.reply.update(panel(question, buttons))

    @organiser_control("cancel")
    async def cancel(self, press: Press, tournament: Tournament) -> None:
        after = await self.host.tournaments.change(tournament.id, rounds.cancel)
        await self._report(press, after, _CANCELLED)

    @organiser_control("move")
    async def move(self, press: Press, tournament: Tournament) -> None:
        await require_playable(self.host, press.reply)
        here = press.reply.channel_id
        moved = await self.host.tournaments.change(tournament.id, rounds.move, here)
        await press.reply.update(overview(moved, here))

    @organiser_control("export")
    async def export(self, press: Press, tournament: Tournament) -> None:
        file = Document("tournament.csv", spreadsheet(tournament))
        await self.hand_over(press.reply, panel(screens.heading(tournament), file))

    async def _report(self, press: Press, it: Tournament, deed: str, /, **details: object) -> None:
        """To the organiser and to the server's log, in the same words."""

        def line(organiser: str) -> str:
            return tr(deed, organiser=organiser, tournament=words.title(it), **details)

        screen = overview(it, press.reply.channel_id).noting(line(f"<@{press.user_id}>"))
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
    theirs = tournament.cards[entrant.number]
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


def _removal(before: Tournament, number: int) -> Screen:
    after = rulings.remove(before, number)
    forfeits = tr("They forfeit the match that they are playing, and it cannot be resumed.")
    question = lines(
        tr("Remove {player}? They leave the standings.", player=_bold(before, number)),
        forfeits if after.pairings != before.pairings else None,
        warning := _early_end(after),
    )
    remove = button("remove", before, number, int(bool(warning)))
    return panel(question, [remove, button("manage", before)])


def _early_end(removed: Tournament) -> str | None:
    """The warning for a removal that would end the tournament, now or before its last round."""
    if removed.stage is not Stage.RUNNING:
        return None
    if rounds.is_between_rounds(removed) and not swiss.can_pair(removed, 1):
        return tr("**This will end the tournament** now, for good.")
    if swiss.can_pair(removed, removed.rounds_left) or not removed.rounds_left:
        return None
    if swiss.can_pair(removed, 1):
        return tr("**This may end the tournament early:** too few would be left for every round.")
    return tr("**This will end the tournament** after this round: too few would be left to pair.")


def _reinstatement(before: Tournament, number: int) -> Screen:
    after = rulings.reinstate(before, number)
    question = tr(
        "Let {player} back in, with their results? Rounds already paired stay as they are, and "
        "a forfeit stands until you correct it.",
        player=_bold(after, number),
    )
    return panel(question, [button("reinstate", before, number), button("manage", before)])


def _result(tournament: Tournament, pairing: Pairing) -> Screen:
    """A button for each other way that the point could go."""
    top = f"**{words.round_name(pairing.round)}** · {words.result(tournament, pairing)}"
    buttons, notes = [], [tr("Only `/server void` changes the leaderboard.")]
    for side, ruling in enumerate(Ruling):
        if (scorer := pairing.favoured_by(ruling)) == pairing.scorer:
            continue
        label = tr("Nobody scores")
        if scorer is not None:
            label = tr("{player} won", player=words.label(tournament, tournament.by_number[scorer]))
        buttons.append(Button(label, control_for("correct", tournament, pairing.number, side)))
        if scorer == pairing.winner:
            notes.append(tr("**{button}** undoes the correction.", button=escaped(label, 80)))
    return panel(top, f"-# {' '.join(notes)}", [*buttons, button("manage", tournament)])


def _bold(tournament: Tournament, number: int) -> str:
    return f"**{words.name(tournament, tournament.by_number[number])}**"
