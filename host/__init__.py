"""A match's life without Discord: lobbies, turns, clocks, results and ratings."""

from data.database import StoreError
from data.models import Pace, Post, Preferences, Rating, Seat, ServerSettings, Stage, Status
from data.results import ALL_TIME
from data.standings import Leaderboard, Measure, Profile, Standing
from host.errors import MatchUnavailable, Refusal, StaleControl
from host.host import Host
from host.lobbies import Person, Terms
from host.match import Match

__all__ = [
    "ALL_TIME",
    "Host",
    "Leaderboard",
    "Match",
    "MatchUnavailable",
    "Measure",
    "Pace",
    "Person",
    "Post",
    "Preferences",
    "Profile",
    "Rating",
    "Refusal",
    "Seat",
    "ServerSettings",
    "Stage",
    "StaleControl",
    "Standing",
    "Status",
    "StoreError",
    "Terms",
]
