"""Swiss tournaments without Discord."""

from data.tournament_models import Entrant as Entrant
from data.tournament_models import Pairing as Pairing
from data.tournament_models import Presence as Presence
from data.tournament_models import Ruling as Ruling
from data.tournament_models import Settlement as Settlement
from data.tournament_models import Stage as Stage
from data.tournament_models import Tournament as Tournament
from data.tournament_models import TournamentSummary as TournamentSummary
from data.tournament_models import in_a_list as in_a_list
from data.tournament_models import widened as widened
