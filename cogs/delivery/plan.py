"""Which messages a match should have right now. Delivery makes Discord agree with this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from cogs.delivery.desk import CHANNEL, HAND, LOBBY, OPENING, TABLE, Desk, Lane
from cogs.presenter import Presenter
from cogs.screen import Screen, plain
from engine.shuffle import seed_hash
from host import Match, Post, Stage, Status
from render.text import bold, countdown, lines, listed


@dataclass(frozen=True, slots=True)
class Wanted:
    name: str
    screen: Callable[[], Screen]
    live: bool = False
    """Edited as the match goes on. Any other message is posted once."""
    follows: bool = False
    """Posted afresh once it is old or has scrolled away."""
    optional: bool = False
    """Kept up to date if it is there, but never posted."""
    alert: bool = False


def link(match: Match, post: Post | None) -> str:
    if post is None:
        return f"https://discord.com/channels/{match.guild_id or '@me'}/{match.channel_id}"
    server = match.guild_id if post.audience == CHANNEL else "@me"
    return f"https://discord.com/channels/{server}/{post.channel_id}/{post.message_id}"


def takes_dms(match: Match, seat: int) -> bool:
    player = match.seats[seat]
    welcome = player.preferences.dms or match.guild_id is None
    return bool(player.reachable_id) and welcome and not player.dm_closed


def wanted(match: Match, audience: int, presenter: Presenter, desk: Desk) -> list[Wanted]:
    """In the order that they should stand in."""
    if audience == CHANNEL:
        return list(_in_channel(match, presenter, desk)) if match.guild_id else []
    if match.progress and takes_dms(match, audience):
        return list(_in_dm(match, audience, presenter, desk))
    return []


def _in_channel(match: Match, presenter: Presenter, desk: Desk) -> Iterator[Wanted]:
    if match.status is Status.LOBBY:
        yield Wanted(LOBBY, partial(presenter.lobby, match), live=True)
        return
    if match.progress:
        yield from _in_play(match, presenter, desk)
    # Last, since it may be old, and Discord can keep an old message's edit waiting.
    yield Wanted(LOBBY, partial(_closed_lobby, match, presenter), live=True, optional=True)


def _in_play(match: Match, presenter: Presenter, desk: Desk) -> Iterator[Wanted]:
    yield from _record(match, presenter)
    yield Wanted(TABLE, partial(presenter.table, match), live=True, follows=True)
    for seat in match.present:
        if match.seats[seat].dm_closed and presenter.has_hands and match.running:
            yield Wanted(f"closed-dm-{seat}", partial(_closed_dm, match, seat))
        if match.seats[seat].nudge and not takes_dms(match, seat):
            yield _nudge(match, seat, presenter, lambda: desk.post(CHANNEL, TABLE), mention=True)


def _in_dm(match: Match, seat: int, presenter: Presenter, desk: Desk) -> Iterator[Wanted]:
    if match.guild_id is None:
        yield from _record(match, presenter)
    if presenter.has_hands:
        draft = desk.draft(Lane(seat), match.turn)
        yield Wanted(HAND, partial(presenter.hand, match, seat, draft), live=True, follows=True)
    elif match.lost_at and match.running and seat in match.present:
        yield Wanted("lost-table", partial(_lost_table, match))
    if match.seats[seat].nudge:
        place = (seat, HAND) if presenter.has_hands else (CHANNEL, TABLE)
        yield _nudge(match, seat, presenter, lambda: desk.post(*place), mention=False)


def _record(match: Match, presenter: Presenter) -> Iterator[Wanted]:
    yield Wanted(OPENING, partial(_opening, match, presenter))
    for number, sheet in enumerate(presenter.sheets(match), 1):
        yield Wanted(f"sheet-{number}", sheet)


def _opening(match: Match, presenter: Presenter) -> Screen:
    people = [seat.reachable_id for seat in match.seats if seat.reachable_id]
    text = lines(
        f"{listed([f'<@{id_}>' for id_ in people])}, your {presenter.title} match "
        f"**{match.name}** begins.",
        f"-# Every shuffle is already fixed. Seed hash: `{seed_hash(match.seed)}`",
    )
    return plain(text, pings=people)


def _closed_lobby(match: Match, presenter: Presenter) -> Screen:
    fate = "has begun" if match.progress else f"was {match.status}"
    fate = "has expired" if match.status is Status.EXPIRED else fate
    return plain(f"-# {bold(match.seats[0].name)}'s {presenter.title} match {fate}.")


def _lost_table(match: Match) -> Screen:
    return plain(
        f"I can no longer post where **{match.name}** is being played. "
        f"Type `/{match.game_name} board` in another channel of that server to move it there."
    )


def _closed_dm(match: Match, seat: int) -> Screen:
    user_id = match.seats[seat].reachable_id or 0
    return plain(
        f"<@{user_id}>, I can't send you DMs, and that's fine: press **My hand** on the table of "
        f"**{match.name}** to see your cards and play.",
        pings=[user_id],
    )


def _nudge(
    match: Match,
    seat: int,
    presenter: Presenter,
    target: Callable[[], Post | None],
    *,
    mention: bool,
) -> Wanted:
    player = match.seats[seat]

    def screen() -> Screen:
        text = f"Your move in **{match.name}** ({presenter.title})"
        if player.nudge is Stage.REMINDER and match.deadline:
            text += f", and your time runs out {countdown(match.deadline)}"
        text += f": {link(match, target())}"
        user_id = player.reachable_id or 0
        return plain(f"<@{user_id}> {text}", pings=[user_id]) if mention else plain(text)

    return Wanted(f"nudge-{seat}-{match.turn}-{player.nudge}", screen, alert=True)
