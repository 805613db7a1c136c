"""What Jaipur's cogs share."""

from cogs.app.game import GameCog
from cogs.jaipur.presenter import JaipurPresenter
from engine.jaipur.views import RoundView
from host import Match
from render.language import phrase


class JaipurBase(GameCog):
    presenter = JaipurPresenter()
    no_match = phrase(
        "You are not in a Jaipur match. Start one with `/jaipur challenge` or `/jaipur practice`."
    )


def round_seen_by(match: Match, user_id: int) -> RoundView:
    view: RoundView = match.view(match.seat_for(user_id)).round
    return view
