"""The short messages that any game's match has: its opening, its alerts, and what went wrong."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.presenter import Presenter
from cogs.core.screen import Screen, panel, plain
from cogs.core.wording import match_title, name_of, no_winner, rivals, uncounted_note
from host import Alert, Snapshot, Status, Summary
from render.language import phrase, speaking, tr
from render.text import bold, countdown, lines, listed

_FATES = {
    Status.DECLINED: phrase("{player}'s {game} match was declined."),
    Status.WITHDRAWN: phrase("{player}'s {game} match was withdrawn."),
    Status.EXPIRED: phrase("{player}'s {game} match has expired."),
}


def opening(match: Snapshot[Any], presenter: Presenter[Any]) -> Screen:
    people = [seat.reachable_id for seat in match.seats if seat.reachable_id]
    players = listed([f"<@{id_}>" for id_ in people]) or tr("Anonymous")
    text = lines(
        tr(
            "{players}, your {game} match **{match}** begins.",
            players=players,
            game=presenter.title,
            match=match.name,
        ),
        uncounted_note(match),
        "-# " + tr("Every shuffle is already fixed. Seed hash: `{hash}`", hash=match.seed_hash),
    )
    return plain(text, pings=people)


def closed_lobby(lobby: Summary, presenter: Presenter[Any]) -> Screen:
    opener = bold(name_of(lobby.seats[0]))
    return plain("-# " + tr(_FATES[lobby.status], player=opener, game=presenter.title))


def fate(lobby: Summary, seat: int, presenter: Presenter[Any], invited: str | None) -> str:
    """Why a lobby closed, for someone who was waiting in it. `invited` is safe to show."""
    which = {"player": invited or bold(name_of(lobby.seats[0])), "game": presenter.title}
    if lobby.status is Status.DECLINED:
        return tr("{player} declined your {game} challenge.", **which)
    if lobby.status is Status.WITHDRAWN:
        return tr("{player} called off the {game} match that you had joined.", **which)
    if seat:
        return tr(
            "{player} did not start the {game} match that you had joined, and it has expired.",
            **which,
        )
    if invited:
        return tr("{player} did not answer your {game} challenge, and it has expired.", **which)
    return tr("Your {game} match did not start in time, and has expired.", **which)


def rematch_offer(lobby: Summary, presenter: Presenter[Any]) -> Screen:
    """The invitation again, for the DM of whoever is invited."""
    if not lobby.status.open:
        return closed_lobby(lobby, presenter)
    accept = Button(tr("Accept"), Control.on(lobby, "join"), ButtonStyle.success)
    decline = Button(tr("Decline"), Control.on(lobby, "decline"))
    return plain(str(presenter.lobby(lobby, pings=True).parts[0]), [accept, decline])


def refused_lobby(name: str) -> Screen:
    return plain(
        tr(
            "Discord won't let me show **{match}** in its channel, so it is closed. "
            "Open it again in another.",
            match=name,
        )
    )


def lost_table(match: Summary, seat: int) -> Screen:
    return plain(
        tr(
            "I can no longer post where {match} is being played, so it goes on here. "
            "Type `/{game} board` in another channel of that server to move it there.",
            match=match_title(match, match.seats[seat].user_id),
            game=match.game.name,
        )
    )


def lost_table_note(match: Summary) -> str:
    return tr(
        "The table's channel is out of reach. `/{game} board` in another moves it there.",
        game=match.game.name,
    )


def closed_dm(match: Summary, seat: int) -> Screen:
    player = match.seats[seat]
    with speaking(player.preferences.reads):
        text = tr(
            "{player}, I can't send you DMs, and that's fine: press **My hand** on the table of "
            "{match} to see your cards and play.",
            player=f"<@{player.reachable_id}>",
            match=match_title(match, player.user_id),
        )
    return plain(text, pings=[player.reachable_id or 0])


def put_away(match: Snapshot[Any], presenter: Presenter[Any]) -> Screen:
    """In place of a private hand that can no longer be kept up to date."""
    title = match_title(match, match.seats[match.seat or 0].user_id)
    text = tr("{match}: this copy of your hand has been put away.", match=title)
    return panel(text, presenter.hand_button(match))


def alert(match: Snapshot[Any], seat: int, presenter: Presenter[Any], link: str | None) -> Screen:
    """In a DM if the snapshot is the seat's own, and otherwise a mention in the channel.

    Its first line is all that a lock screen needs. With no link it stands under the hand.
    """
    player = match.seats[seat]
    with speaking(player.preferences.reads):
        small_print = [match_title(match, player.user_id, link), presenter.title]
        if match.deadline and gives_deadline(match, seat):
            small_print.append(tr("Time runs out {when}", when=countdown(match.deadline)))
        text = lines(_headline(match, seat, presenter), "-# " + " · ".join(small_print))
        if match.seat == seat:
            return plain(text)
        buttons = presenter.hand_button(match) if match.running else []
    return plain(f"<@{player.reachable_id}> {text}", buttons, pings=[player.reachable_id or 0])


def gives_deadline(match: Snapshot[Any], seat: int) -> bool:
    """Whether the seat's alert says when time runs out: when that is not the usual turn away."""
    alert = match.seats[seat].pending_alert
    unusual = bool(match.clock.extra or match.terms.bank)
    return alert is Alert.REMINDER or (alert is Alert.NUDGE and unusual)


def _headline(match: Snapshot[Any], seat: int, presenter: Presenter[Any]) -> str:
    alert, rival = match.seats[seat].pending_alert, rivals(match, match.seats[seat].user_id)
    if alert is Alert.END:
        return _ending(match, seat, rival)
    if alert is Alert.CLAIM:
        return tr("{rival} is out of time. You can claim the win, or give more time.", rival=rival)
    if alert is Alert.NUDGE and match.clock.extra:
        return tr("{rival} gave you more time. Your move.", rival=rival)
    # A spectator's view, since the channel may read it.
    news = presenter.news(replace(match, view=match.public, seat=seat, text_board=True))
    if alert is Alert.REMINDER:
        short = tr("Your move, and your time is running short.")
        return " ".join(filter(None, ("⏰", news, short)))
    if not news and rival:
        news = tr("Your match against {rival} has begun.", rival=rival)
    return f"{news} {tr('Your move.')}".strip()


def _ending(match: Snapshot[Any], seat: int, rival: str) -> str:
    places = match.result.places if match.result else None
    if places is None:
        return no_winner(match)
    if places[seat] != 1:
        winner = bold(name_of(match.seats[places.index(1)]))
        if (gone := match.departure(seat)) and gone.timed_out:
            return tr("{winner} won the match, as you lost on time.", winner=winner)
        return tr("{winner} won the match.", winner=winner)
    if len(match.seats) == 2 and (gone := match.departure(1 - seat)):
        if gone.timed_out:
            return tr("{rival} lost on time, so you won!", rival=rival)
        return tr("{rival} resigned, so you won!", rival=rival)
    return tr("You won against {rival}!", rival=rival) if rival else tr("You won!")
