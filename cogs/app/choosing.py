"""Which match a command means: the one whose hand its player is looking at.

1. The match that they name.
2. Else the hand that they last used in this place, within a quarter of an hour.
3. Else their only match in this channel, or their only match, unless another has ended since.
4. Else the bot asks. It also asks if it has since told them here of another match, and in a DM
   where two hands await their move.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from discord import ButtonStyle
from discord.utils import snowflake_time

from cogs.core import finding
from cogs.core.controls import Button, Control
from cogs.core.naming import match_label, match_title
from cogs.core.reply import Reply
from cogs.core.wording import name_of
from cogs.delivery import plan
from cogs.delivery.courier import Courier
from cogs.delivery.state import HAND
from host import Host, Summary
from host.match.clock import MINUTE
from host.match.names import as_name, letters
from host.play.players import LastHand
from render.language import phrase, tr
from render.text import lines

LOOKING_LASTS = 15 * MINUTE
ENDINGS_SEARCHED = 5
MOST_OFFERED = 8  # a row each on a phone
NAME_ON_A_BUTTON = 14

ENDED = phrase("{match}: this match has ended.")
NO_SUCH_NAME = phrase("You are in no match of that name.")
NOT_YOUR_MOVE = phrase("{match}: it is not your move there.")


class Unclear(Exception):
    """The player must say which of these they mean. `why` is a `phrase` `about` some match."""

    def __init__(
        self, candidates: Sequence[Summary], why: str = "", about: Summary | None = None
    ) -> None:
        self.candidates = candidates
        self.why = why
        self.about = about

    def offered(self, user_id: int) -> list[Summary]:
        """The most pressing few."""
        ordered = sorted(self.candidates, key=lambda m: (not m.awaits(user_id), m.deadline or inf))
        return ordered[:MOST_OFFERED]

    def question(self, user_id: int, deed: Control) -> finding.Question:
        """With a button for each match, which does the `deed` there."""
        buttons = [
            Button(button_label(m, user_id), replace(deed, match_id=m.id), ButtonStyle.primary)
            for m in self.offered(user_id)
        ]
        return finding.Question(self._text(user_id), buttons)

    def move_question(self, user_id: int, buttons: Sequence[Button]) -> finding.Question:
        """With a button for each match that is `offered`: blue if the move can be played there."""
        notes = [tr("Nothing is played yet.")]
        if any(button.style is ButtonStyle.primary for button in buttons):
            notes.append(tr("A blue button plays your move."))
        if any(button.style is not ButtonStyle.primary for button in buttons):
            notes.append(tr("A grey button opens your hand."))
        return finding.Question(self._text(user_id, *notes), buttons)

    def _text(self, user_id: int, *notes: str) -> str:
        if len(self.candidates) > MOST_OFFERED:
            notes += (tr("For a match that is not here, add the `match` option."),)
        return lines(
            self.why and tr(self.why, match=self.about and match_title(self.about, user_id)),
            tr("Which match do you mean?"),
            f"-# {' '.join(notes)}" if notes else None,
        )


def button_label(match: Summary, user_id: int, *more: str) -> str:
    return " · ".join([match_label(match, user_id, NAME_ON_A_BUTTON), *more])


@dataclass(frozen=True)
class Chooser:
    host: Host
    courier: Courier
    reply: Reply
    game_name: str
    mine: Sequence[Summary]
    """The player's open matches of this game."""

    async def meant(self, name: str | None) -> Summary | None:
        """One of `mine`, or one that has ended under their eyes. None if they have no match."""
        if name is not None:
            return self._named(name) if self.mine else None
        hands = await self.host.players.last_hands(self._me, self.game_name)
        hand = hands.get(finding.place_of(self.reply))
        shown = await self.host.summaries.read([hand.match_id] if hand else [])
        ended = await self.host.summaries.finished(self._me, None, self.game_name, ENDINGS_SEARCHED)
        if hand and shown and self._is_looking_at(hand):
            if self.mine:
                await self._require_undisturbed(hand, ended)
            return shown[0]
        if not self.mine:
            return None
        here = await finding.in_this_channel(self.host, self.reply, self.mine)
        match, *others = here or self.mine
        if others:
            raise Unclear(self.mine)
        if here:
            ended = await finding.in_this_channel(self.host, self.reply, ended)
        used_at = max((h.opened_at for h in hands.values() if h.match_id == match.id), default=0)
        for other in (*ended, *shown):
            if other.finished_at and not await self._used_since(match, used_at, other.finished_at):
                raise Unclear(self.mine, ENDED, other)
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
        if len(named) != 1:
            raise Unclear(named or self.mine, "" if named else NO_SUCH_NAME)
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
            told = plan.last_told(match, messages, seat, self.reply.channel_id)
            if match.id != hand.match_id and told > hand.interaction_id:
                raise Unclear(self.mine, ENDED, match) if match in ended else Unclear(self.mine)
            waiting_in_dm += bool(match.awaits(self._me) and messages.post(seat, HAND))
        if waiting_in_dm > 1 and self.reply.guild_id is None:
            raise Unclear(self.mine)

    async def _used_since(self, match: Summary, used_at: float, time: float) -> bool:
        # Opening a match is a use of it, but a tournament seats its next one unasked.
        opened_at = match.id / 1000 - LOOKING_LASTS * match.source.allows.refereed
        moved = self.host.summaries.moved_since
        return max(opened_at, used_at) > time or await moved(match, self._me, time)
