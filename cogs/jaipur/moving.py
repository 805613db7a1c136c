"""Making a move, tapped or typed, and giving up."""

from collections.abc import Callable

from cogs.app.base import Press, control
from cogs.core.controls import Control
from cogs.core.naming import rivals
from cogs.core.reply import Reply
from cogs.core.wording import tournament_note, uncounted_text
from cogs.jaipur import hand
from cogs.jaipur.base import JaipurBase, round_seen_by
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import CONFIRM_MOVES
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView
from host import Match, StaleControl, Uncounted
from render.language import tr
from render.text import lines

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

    @control("jaipur.resign")
    async def press_resign(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        if not match.running:
            await self.courier.redraw_hand(press.reply, match)
        await self.offer_resignation(press.reply, match)

    @control("jaipur.resign-here")
    async def press_match_to_resign(self, press: Press) -> None:
        await self.offer_resignation(press.reply, press.match_of(JAIPUR))

    async def typed(self, reply: Reply, name: str | None, read: Reading) -> None:
        def here(match: Match, move: Move) -> Control:
            return Control.on(match, "jaipur.here", Draft.of(move))

        match, _ = await self.play_typed(reply, name, lambda view: read(view.round), here)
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
        rival = rivals(match, reply.user.id)
        question = tr("Resign against {rival}, in {match}?", rival=rival, match=match.name)
        await self.confirm_leaving(reply, match, lines(question, cost), tr("Resign"))


def _draft(press: Press) -> Draft:
    return Draft.parse(press.choice)
