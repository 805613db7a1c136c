"""The short messages that any game's match has: its opening, its alerts, and what went wrong."""

from typing import Any

from cogs.core.presenter import Presenter, uncounted_note
from cogs.core.screen import Screen, panel, plain
from cogs.core.wording import name_of
from host import Alert, Snapshot, Status, Summary
from render.language import phrase, speaking, tr
from render.text import bold, countdown, lines, listed

_FATES = {
    Status.DECLINED: phrase("{player}'s {game} match was declined."),
    Status.WITHDRAWN: phrase("{player}'s {game} match was withdrawn."),
    Status.EXPIRED: phrase("{player}'s {game} match has expired."),
}
_GIVEN = phrase("You were given more time in **{match}** ({game}).")
_GIVEN_UNTIL = phrase(
    "Your move in **{match}** ({game}). You were given more time, which runs out {when}."
)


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


def closed_lobby(it: Summary, presenter: Presenter[Any]) -> Screen:
    fate = _FATES[it.status]
    return plain("-# " + tr(fate, player=bold(name_of(it.seats[0])), game=presenter.title))


def refused_lobby(name: str) -> Screen:
    return plain(
        tr(
            "Discord won't let me show **{match}** in its channel, so it is closed. "
            "Open it again in another.",
            match=name,
        )
    )


def lost_table(match: Summary) -> Screen:
    return plain(
        tr(
            "I can no longer post where **{match}** is being played, so it goes on here. "
            "Type `/{game} board` in another channel of that server to move it there.",
            match=match.name,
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
            "**{match}** to see your cards and play.",
            player=f"<@{player.reachable_id}>",
            match=match.name,
        )
    return plain(text, pings=[player.reachable_id or 0])


def put_away(match: Summary, presenter: Presenter[Any]) -> Screen:
    """In place of a private hand that can no longer be kept up to date."""
    text = tr("This copy of your hand in **{match}** has been put away.", match=match.name)
    return panel(text, presenter.hand_button(match))


def alert(match: Snapshot[Any], seat: int, presenter: Presenter[Any], link: str | None) -> Screen:
    """In a DM if the snapshot is the seat's own, and otherwise a mention in the channel.

    With no link it stands under the player's hand, which shows the last move and the deadline.
    """
    player = match.seats[seat]
    with speaking(player.preferences.reads):
        name = f"[{match.name}](<{link}>)" if link else match.name
        text = _alert_text(match, seat, {"match": name, "game": presenter.title}, dated=bool(link))
        if link and player.pending_alert < Alert.CLAIM:
            text = lines(presenter.news(match).rpartition("\n")[2], text)
        if match.seat == seat:
            return plain(text)
        buttons = presenter.hand_button(match) if match.running else []
    return plain(f"<@{player.reachable_id}> {text}", buttons, pings=[player.reachable_id or 0])


def _alert_text(match: Snapshot[Any], seat: int, which: dict[str, str], *, dated: bool) -> str:
    alert = match.seats[seat].pending_alert
    if alert is Alert.END:
        return _ending(match, seat, which)
    if alert is Alert.CLAIM:
        return tr(
            "Your opponent's time has run out in **{match}** ({game}). "
            "You can claim the win, or give them more time.",
            **which,
        )
    when = match.deadline and countdown(match.deadline)
    if when and match.clock.extra and alert < Alert.REMINDER:
        given = _GIVEN_UNTIL if dated else _GIVEN
        return tr(given, when=when, **which)
    if when and dated and (alert > Alert.NUDGE or match.terms.bank):
        return tr(
            "Your move in **{match}** ({game}), and your time runs out {when}.", when=when, **which
        )
    if when and alert is Alert.REMINDER:
        return tr("⏰ Your time in **{match}** ({game}) is nearly up.", **which)
    return tr("Your move in **{match}** ({game}).", **which)


def _ending(match: Snapshot[Any], seat: int, which: dict[str, str]) -> str:
    places = match.result.places if match.result else None
    if places is None:
        return tr("**{match}** ({game}) is over: it was closed with no winner.", **which)
    if places[seat] == 1:
        return tr("**{match}** ({game}) is over: you won!", **which)
    winner = bold(name_of(match.seats[places.index(1)]))
    if (gone := match.departure(seat)) and gone.timed_out:
        return tr(
            "**{match}** ({game}) is over: you lost on time, and {winner} won.",
            winner=winner,
            **which,
        )
    return tr("**{match}** ({game}) is over: {winner} won.", winner=winner, **which)
