"""Which match a command means. Where there are several the bot asks, and never guesses."""

from collections.abc import Iterable, Sequence
from functools import partial

from discord import app_commands

from cogs.core.reply import Reply
from cogs.core.wording import name_of
from host import Address, Gathering, Host, Match, Refusal, Summary
from host.match.clock import MINUTE
from host.match.names import as_name, letters
from host.play.players import LastHand
from render.language import phrase
from render.text import listed, visible

MOST_CHOICES = 25
LONGEST_CHOICE = 100
MOST_NAMED = 10
JUST_ENDED = 30 * MINUTE
PRACTICE_IDLE_AFTER = 15 * MINUTE
TYPING_SECONDS = 30
ANSWER_SECONDS = 3

_WHICH = phrase("Which match do you mean? Add the `match` option: {names}.")
_WHICH_SINCE = phrase(
    "**{ended}** has just ended. Which match do you mean? Add the `match` option: {names}."
)

MatchName = app_commands.Range[str, 1, LONGEST_CHOICE]


class Unclear(Refusal):
    """A command could mean any of these matches, or one that has just ended."""

    def __init__(self, candidates: Sequence[Summary], ended: Summary | None = None) -> None:
        message = _WHICH_SINCE if ended else _WHICH
        super().__init__(message, None, names=_either(candidates), ended=ended and ended.name)
        self.candidates = candidates
        self.ended = ended


async def pick(
    host: Host, reply: Reply, mine: Sequence[Summary], name: str | None, none: str
) -> Summary:
    """The named match, else the player's one match in this channel, else their only match.

    The match whose hand they last opened here is always a candidate too.
    `none` is the `phrase` with which to refuse a player who has no match.
    """
    if not mine:
        raise Refusal(none)
    if name is not None:
        if named := next((match for match in mine if match.name == as_name(name)), None):
            return named
        raise Refusal(
            "You are in no match of that name. Set `match` to {names}.", names=_either(mine)
        )
    hand = await _last_hand(host, reply, mine[0])
    opened = [match for match in mine if hand and match.id == hand.match_id]
    here = await in_this_channel(host, reply, mine) or mine
    either = [*opened, *(match for match in here if match not in opened)]
    candidates = [m for m in either if not await _gives_way(host, reply, m, either, hand)]
    if len(candidates) > 1:
        raise Unclear(candidates)
    await _require_moved_on(host, reply, candidates[0], hand)
    return candidates[0]


async def require_noticed(host: Host, reply: Reply, match: Match) -> None:
    """A tournament seats its next match unasked, perhaps while a move for the last is typed."""
    if match.source.allows.refereed and match.turn < len(match.seats):
        for last in await host.summaries.finished(reply.user.id, match.guild_id, None, 1):
            if abs(host.now() - (last.finished_at or 0)) < TYPING_SECONDS:
                raise Unclear([host.snapshot(match)], last)


def note_opened(host: Host, reply: Reply, match: Match) -> None:
    """The player has asked for this match's hand here."""
    note = partial(host.players.note_hand, reply.user.id, _place(reply), match, host.now())
    host.tasks.start(note)


def note_tapped(host: Host, reply: Reply, match: Match, address: Address) -> None:
    """Using a hand away from its match's channel is as good as opening it there."""
    if reply.guild_id and not _is_here(reply, address):
        note_opened(host, reply, match)


async def looks_elsewhere(
    host: Host, reply: Reply, match: Summary, among: Sequence[Summary]
) -> bool:
    """Whether the hand last opened here is another match's, which they may not be done with."""
    hand = await _last_hand(host, reply, match)
    other = next((m for m in among if hand and m.id == hand.match_id != match.id), None)
    if hand is None or other is None:
        return False
    if reply.guild_id and not await in_this_channel(host, reply, [other]):
        return True
    # A typed move comes just before the hand that answers it.
    since = hand.opened_at - ANSWER_SECONDS
    return not await host.summaries.moved_since(other, reply.user.id, since)


def lately(host: Host, ended: Summary) -> bool:
    """Whether a player who looks in once a turn may not yet know of its end."""
    ago = abs(host.now() - (ended.finished_at or 0))
    return ago < max(JUST_ENDED, ended.terms.turn_seconds or 0)


async def in_this_channel(host: Host, reply: Reply, matches: Sequence[Summary]) -> list[Summary]:
    """A DM holds the hands of all a player's matches, so there it gives none."""
    addresses = await host.addresses.of([match.id for match in matches]) if reply.guild_id else {}
    here = {id_ for id_, address in addresses.items() if _is_here(reply, address)}
    return [match for match in matches if match.id in here]


def choices(matches: Iterable[Gathering], typed: str) -> list[app_commands.Choice[str]]:
    labels = {
        m.name: f"{m.name} · {', '.join(visible(name_of(s)) for s in m.seats)}" for m in matches
    }
    return [
        app_commands.Choice(name=label[:LONGEST_CHOICE], value=name)
        for name, label in labels.items()
        if letters(typed) in letters(label) or as_name(typed) == name
    ][:MOST_CHOICES]


async def _gives_way(
    host: Host, reply: Reply, match: Summary, others: Sequence[Summary], hand: LastHand | None
) -> bool:
    """Whether this is an idle practice match, beside a match with a person."""
    with_people = [_opened_at(other) for other in others if len(other.people) > 1]
    if not (match.practice and with_people):
        return False
    if hand and hand.match_id == match.id and hand.opened_at > min(with_people):
        return False
    idle_since = host.now() - PRACTICE_IDLE_AFTER
    if _opened_at(match) > max(idle_since, min(with_people)):
        return False
    return not await host.summaries.moved_since(match, reply.user.id, idle_since)


async def _require_moved_on(
    host: Host, reply: Reply, match: Summary, hand: LastHand | None
) -> None:
    """Ask, if the player may mean one that ended while this match was open all along."""
    me = reply.user.id
    ended = await host.summaries.finished(me, reply.guild_id, match.game.name, 3)
    if reply.guild_id:
        ended = await in_this_channel(host, reply, ended)
    else:  # in a DM nothing says which match is meant, so a resignation settles it
        ended = [each for each in ended if each.seat_of(me) in each.present]
    ended = [each for each in ended if lately(host, each)]
    if hand and hand.match_id != match.id:
        ended += [m for m in await host.summaries.read([hand.match_id]) if m.finished_at]
    for other in ended:
        ended_at = other.finished_at or 0
        if _opened_at(match) <= ended_at and not await host.summaries.moved_since(
            match, me, ended_at
        ):
            raise Unclear([match], other if lately(host, other) else None)


async def _last_hand(host: Host, reply: Reply, like: Gathering) -> LastHand | None:
    """The one that the player last opened here, in the same game as this match."""
    return await host.players.last_hand(reply.user.id, _place(reply), like.game.name)


def _opened_at(match: Gathering) -> float:
    return match.id / 1000  # ids follow the calendar


def _place(reply: Reply) -> int:
    """A player has one DM with the bot, so its id need not be stored."""
    return reply.channel_id if reply.guild_id else 0


def _is_here(reply: Reply, address: Address) -> bool:
    return reply.channel_id in (address.channel_id, address.origin_id)


def _either(matches: Iterable[Gathering]) -> str:
    return listed([f"**{match.name}**" for match in matches], "or", MOST_NAMED)
