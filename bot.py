"""Wiring: which games and cogs make up the bot."""

import sys

from cli.main import run
from cli.settings import Settings, load_settings
from cogs.account import AccountCog
from cogs.app.base import Cog
from cogs.app.client import Client
from cogs.app.game import GameCog
from cogs.check.cog import CheckCog
from cogs.events import EventsCog
from cogs.help import HelpCog
from cogs.jaipur.cog import JaipurCog
from cogs.jodhpur.cog import JodhpurCog
from cogs.lobby import LobbyCog
from cogs.matches import MatchesCog
from cogs.matchmaking import MatchmakingCog
from cogs.moderation import ModerationCog
from cogs.noticeboard.cog import NoticeboardCog
from cogs.profile import ProfileCog
from cogs.replays import ReplaysCog
from cogs.server import ServerCog
from cogs.standings import StandingsCog
from cogs.tournaments.cog import TournamentCog
from cogs.tournaments.manage import ManageCog

GAME_COGS: tuple[type[GameCog], ...] = (JaipurCog, JodhpurCog)
COGS: tuple[type[Cog], ...] = (
    *GAME_COGS,
    *(companion for game in GAME_COGS for companion in game.companions),
    TournamentCog,
    ManageCog,
    LobbyCog,
    MatchmakingCog,
    MatchesCog,
    StandingsCog,
    ProfileCog,
    ReplaysCog,
    AccountCog,
    ServerCog,
    NoticeboardCog,
    CheckCog,
    ModerationCog,
    HelpCog,
    EventsCog,
)
PRESENTERS = {cog.presenter.game.name: cog.presenter for cog in GAME_COGS}
GAMES = {name: presenter.game for name, presenter in PRESENTERS.items()}


def create_bot(settings: Settings | None = None) -> Client:
    """The client, configured and not yet logged in."""
    settings = settings or load_settings()
    return Client(
        settings.database_path, PRESENTERS, COGS, settings.backups_kept, settings.backup_folder
    )


def main() -> None:
    sys.exit(run(create_bot, GAMES))


if __name__ == "__main__":
    main()
