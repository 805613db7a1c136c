"""What Jaipur's cogs share."""

from cogs.app.game import GameCog
from cogs.jaipur.presenter import JaipurPresenter
from render.language import phrase


class JaipurBase(GameCog):
    presenter = JaipurPresenter()
    no_match = phrase(
        "You are not in a Jaipur match. Start one with `/jaipur challenge` or `/jaipur practice`."
    )
