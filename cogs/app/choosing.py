"""Which match a command means: the one whose hand its player is looking at.

1. The match that they name.
2. Else the hand that they last used in this place, within a quarter of an hour.
3. Else their only match in this channel, or their only match, unless another has ended since.
4. Else the bot asks. It also asks if it has since told them here of another match, in a DM where
   two hands await their move, and before a move that is typed under a lesson or a puzzle.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from discord import ButtonStyle
from discord.utils import snowflake_time

from cogs.core import finding
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.wording import SHORT_NAME, match_label, match_title, name_of
from cogs.delivery import plan
from cogs.delivery.courier import Courier
from cogs.delivery.state import HAND
from host import Advice, Host, Refusal, Summary
from host.match.clock import MINUTE
from host.match.names import as_name, letters
from host.play.players import LastHand
from render.language import phrase, tr
from render.text import lines

LOOKING_LASTS = 15 * MINUTE
ENDINGS_SEARCHED = 5
MOST_OFFERED = 8  # a row each on a phone


@dataclass
class Unclear(Exception):
    """The player must say which of these matches they mean."""

    candidates: Sequence[Summary]
    why: str = ""
    ended: Summary | None = None
    """One that they may have meant, but that is over."""

    def question(
        self, user_id: int, deed: Control, moves: Mapping[int, Control] | None = None
    ) -> finding.Question:
        """A button for each match does the `deed` there, or makes that match's one of `moves`."""
        why, notes, playable = self.why, [], moves or {}
        if self.ended:
            why = tr(_over(self.ended), match=match_title(self.ended, user_id))
        offered = sorted(
            self.candidates,
            key=lambda m: (m.id not in playable, not m.awaits(user_id), m.deadline or inf),
        )[:MOST_OFFERED]
        if playable:
            notes.append(tr("Nothing is played until you tap a blue button."))
        if moves is not None and len(playable) < len(offered):
            notes.append(tr("Where that move cannot be played, a grey button opens your hand."))
        if len(offered) < len(self.candidates):
            notes.append(tr("For a match that is not here, add the `match` option."))
        buttons = [
            Button(
                match_label(match, user_id, SHORT_NAME),
                playable.get(match.id) or replace(deed, match_id=match.id),
                ButtonStyle.primary if match.id in playable else ButtonStyle.secondary,
            )
            for match in offered
        ]
        small_print = f"-# {' '.join(notes)}" if notes else ""
        return finding.Question(lines(why, tr("Which match do you mean?"), small_print), buttons)


@dataclass(frozen=True)
class Chooser:
    host: Host
    courier: Courier
    reply: Reply
    game_name: str
    mine: Sequence[Summary]
    """The player's open matches of this game."""

    async def meant(self, name: str | None, *, moving: bool = False) -> Summary | None:
        """One of `mine`, or one that has ended under their eyes. None if they have no match."""
        if name is not None:
            return self._named(name) if self.mine else None
        hands = await self.host.players.last_hands(self._me, self.game_name)
        hand = hands.get(finding.place_of(self.reply))
        shown = await self.host.summaries.read([hand.match_id] if hand else [])
        ended = await self.host.summaries.finished(self._me, None, self.game_name, ENDINGS_SEARCHED)
        looking = hand and self._is_looking_at(hand)
        if hand and looking and shown:
            if self.mine:
                await self._require_undisturbed(hand, ended)
            return shown[0]
        if not self.mine:
            return None
        here = await finding.in_this_channel(self.host, self.reply, self.mine)
        match, *others = here or self.mine
        if others or (looking and (moving or len(self.mine) > 1)):  # at a lesson, or a new match
            raise Unclear(self.mine)
        if here:
            ended = await finding.in_this_channel(self.host, self.reply, ended)
        used_at = max((h.opened_at for h in hands.values() if h.match_id == match.id), default=0)
        for other in (*ended, *shown):
            left = other.running and other.seat_of(self._me) not in other.present
            ended_at = self.host.now() if left else other.finished_at
            if ended_at and not await self._used_since(match, used_at, ended_at):
                raise Unclear(self.mine, ended=other)
        return match

    async def open_match(self, name: str | None, no_match: str, *, moving: bool = False) -> Summary:
        """As `meant`, but only one of `mine` will do. `no_match` is a `phrase` to refuse with."""
        if (match := await self.meant(name, moving=moving)) is None:
            raise Refusal(no_match)
        if not self.mine:
            raise Refusal(_over(match), Advice.HOW_TO_START, match=match_title(match, self._me))
        if all(match.id != each.id for each in self.mine):
            raise Unclear(self.mine, ended=match)
        return match

    async def to_move_in(self, name: str | None, no_match: str) -> Summary:
        """As `open_match`, but if it is not their move there, the others are offered."""
        match = await self.open_match(name, no_match, moving=True)
        others = [each for each in self.mine if each.id != match.id]
        if others and name is None and not match.awaits(self._me):
            title = match_title(match, self._me)
            raise Unclear(others, tr("{match}: it is not your move there.", match=title))
        return match

    @property
    def _me(self) -> int:
        return self.reply.user.id

    def _named(self, name: str) -> Summary:
        """By its own name, or else by an opponent's."""

        def against(match: Summary) -> bool:
            rivals = (name_of(seat) for seat in match.seats if seat.user_id != self._me)
            return letters(name) in filter(None, map(letters, rivals))

        named = [match for match in self.mine if match.name == as_name(name)]
        named = named or list(filter(against, self.mine))
        if not named:
            raise Unclear(self.mine, tr("You are in no match of that name."))
        if len(named) > 1:
            raise Unclear(named)
        return named[0]

    def _is_looking_at(self, hand: LastHand) -> bool:
        """By Discord's clock, which is right even if ours is not."""
        since = self.reply.interaction.created_at - snowflake_time(hand.interaction_id)
        return since.total_seconds() <= LOOKING_LASTS

    async def _require_undisturbed(self, hand: LastHand, ended: Sequence[Summary]) -> None:
        """Ask, if another match may have caught the player's eye since they used this hand."""
        ended = [match for match in ended if (match.finished_at or 0) >= hand.opened_at]
        waiting_in_dm = 0
        for match in (*self.mine, *ended):
            messages, seat = await self.courier.delivery(match), match.seat_for(self._me)
            told = plan.last_told(messages, seat, self.reply.channel_id) > hand.interaction_id
            called = match.source.allows.refereed and _opened_at(match) > hand.opened_at
            if match.id != hand.match_id and (told or called):
                raise Unclear(self.mine, ended=match if match in ended else None)
            waiting_in_dm += bool(match.awaits(self._me) and messages.post(seat, HAND))
        if waiting_in_dm > 1 and self.reply.guild_id is None:
            raise Unclear(self.mine)

    async def _used_since(self, match: Summary, used_at: float, time: float) -> bool:
        # Opening a match is a use of it, but a tournament seats its next one unasked.
        opened_at = _opened_at(match) - LOOKING_LASTS * match.source.allows.refereed
        moved, seat = self.host.summaries.moved_since, match.seat_for(self._me)
        return max(opened_at, used_at) > time or await moved(match.id, seat, time)


def _over(match: Summary) -> str:
    left = phrase("{match}: you have left this match.")
    return left if match.running else phrase("{match}: this match has ended.")


def _opened_at(match: Summary) -> float:
    return match.id / 1000  # ids follow the calendar
