"""Making a move, tapped or typed, and giving up."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from discord import ButtonStyle

from cogs.app.base import Press, control
from cogs.core import finding
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import name_of, refusal_text, tournament_note, uncounted_text
from cogs.jaipur import hand
from cogs.jaipur.base import JaipurBase, round_seen_by
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import CONFIRM_MOVES
from engine.errors import MoveError
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView
from host import Match, StaleControl, Summary, Uncounted
from render.language import tr
from render.text import lines, visible

MATCHES_OFFERED = 5
NAME_ON_A_LABEL = 12

Reading = Callable[[RoundView], Move]
"""What was typed, as a move: "all spice" depends on the position."""


class MovingCog(JaipurBase):
    @control("jaipur.hand")
    async def press_my_hand(self, press: Press) -> None:
        reply, match = press.reply, press.match_of(JAIPUR)
        if press.private:  # a hand that was put away
            await self.courier.redraw_hand(reply, match)
        else:
            self.courier.send_hand(reply, match)

    @control(hand.PLAY)
    async def press_move(self, press: Press) -> None:
        view = round_seen_by(press.match_of(JAIPUR), press.user_id)
        asks = press.reply.preferences.is_on(CONFIRM_MOVES.name)
        if asks and _draft(press).move in view.legal_moves():
            await self.show_draft(press)
        else:
            await self.press_confirm(press)

    @control(hand.TAKE)
    async def show_draft(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        current = match.running and press.control.turn == match.turn
        await self.courier.redraw_hand(press.reply, match, str(_draft(press)) if current else "")
        if not current:
            raise StaleControl

    @control(hand.CONFIRM)
    async def press_confirm(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        try:
            await self.host.play(match.id, press.user_id, _draft(press).move, press.control.turn)
        finally:
            await self.courier.redraw_hand(press.reply, match)

    @control("jaipur.here")
    async def press_match_meant(self, press: Press) -> None:
        match, move = press.match_of(JAIPUR), _draft(press).move
        match = await self.host.play(match.id, press.user_id, move, press.control.turn)
        self.courier.send_hand(press.reply, match)
        await press.reply.update(plain(tr("Played in **{match}**.", match=match.name)))

    @control("jaipur.resign")
    async def press_resign(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        if not match.running:
            await self.courier.redraw_hand(press.reply, match)
        await self.offer_resignation(press.reply, match)

    async def typed(self, reply: Reply, name: str | None, read: Reading) -> None:
        try:
            match = await self.find(reply, name)
            if name is None:
                await finding.require_noticed(self.host, reply, match)
        except finding.Unclear as unclear:
            if not (buttons := await self._playable_in(reply, unclear.candidates, read)):
                raise
            text = lines(refusal_text(unclear), tr("Nothing is played yet. You can also tap:"))
            await reply.send(plain(text, buttons))
            return
        match = await self.play_typed(reply, match, lambda view: read(view.round))
        self.courier.send_hand(reply, match)

    async def offer_resignation(self, reply: Reply, match: Match) -> None:
        uncounted = await self.host.if_resigned(match, reply.user.id)
        if not match.source.allows.rematch:
            cost = tr("You cannot try this deal again.")
        elif uncounted is Uncounted.EARLY:
            cost = tr("It has hardly begun, so it would count in no standings.")
        elif uncounted:
            cost = uncounted_text(uncounted)
        else:
            cost = tr("You lose the match, and your opponent gets this round's seal.")
        if match.source.allows.refereed:
            cost = lines(tr("It is a loss in the tournament."), cost)
            cost += tournament_note(match.source, uncounted)
        question = lines(tr("Resign **{match}**?", match=match.name), cost)
        await self.confirm_leaving(reply, match, question, tr("Resign"))

    async def _playable_in(
        self, reply: Reply, candidates: Sequence[Summary], read: Reading
    ) -> list[Button]:
        """A button for each match in which what was typed is a legal move."""
        buttons = []
        for summary in [m for m in candidates if m.awaits(reply.user.id)][:MATCHES_OFFERED]:
            match = await self.host.matches.get(summary.id)
            view = round_seen_by(match, reply.user.id)
            with suppress(MoveError):
                if (move := read(view)) in view.legal_moves():
                    rival = name_of(match.seats[1 - match.seat_for(reply.user.id)])
                    which = f"{match.name} · {visible(rival, NAME_ON_A_LABEL)}"
                    label = f"{hand.warned(which, view, move)} · {hand.describe(view, move)}"
                    here = Control.on(match, "jaipur.here", Draft.of(move))
                    buttons.append(Button(label, here, ButtonStyle.primary))
        return buttons


def _draft(press: Press) -> Draft:
    return Draft.after(press.control.action, press.control.argument, press.values)
