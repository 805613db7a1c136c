"""A match's life without Discord: seating, turns, clocks, results and ratings."""

from data.daily import Attempt, DailyRank
from data.database import StoreError
from data.deletions import Deletions
from data.models import Address, Alert, Pace, Post, Preferences, Seat, Source, Status, Uncounted
from data.posts import Posts
from data.results import ALL_TIME
from data.servers import ServerSettings
from data.standings import Leaderboard, Measure, Profile, RecentMatch, Standing
from host.errors import Advice, NeedsServer, Refusal, StaleControl, Unavailable, UnknownControl
from host.host import Host
from host.match.snapshot import Snapshot, Summary
from host.match.values import Gathering, Lobby, Match, Person, Terms
