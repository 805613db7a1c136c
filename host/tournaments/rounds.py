"""A tournament's course: its sign-up, its rounds, their results and its end. All of it is pure."""

import math
from collections.abc import Sequence
from dataclasses import replace

from data.models import Pace, Uncounted
from data.tournament_models import Entrant, Pairing, Presence, Ruling, Settlement, Stage, Tournament
from host.errors import Refusal
from host.match.clock import DAY, HOUR, MINUTE
from host.match.values import Match
from host.tournaments.standings import medallists

FEWEST_PLAYERS, MOST_PLAYERS = 3, 128
MOST_ROUNDS = 10
SIGN_UP_LASTS = 30 * DAY
LARGEST_BANK_DAYS = 180

_BANKS = {Pace.LIVE: 15 * MINUTE, Pace.RELAXED: 12 * DAY, Pace.SLOW: 24 * DAY}


def rounds_for(players: int, asked: int | None) -> int:
    """Enough to leave one player unbeaten, or those asked for, up to all meeting all."""
    return min(asked or math.ceil(math.log2(players)), players - 1 + players % 2)


def bank_for(pace: Pace, deals: int, asked: float | None) -> int:
    """Each player's seconds for a match of so many deals, unless the organiser asked otherwise."""
    if asked is None:
        return deals * _BANKS[pace]
    if not (MINUTE if pace is Pace.LIVE else HOUR) <= asked <= LARGEST_BANK_DAYS * DAY:
        raise Refusal(
            "A bank is a player's time for a whole match: from an hour (a minute, at the live "
            "pace) to {limit} days. Give another, or none.",
            limit=LARGEST_BANK_DAYS,
        )
    return round(asked)


def reminds_at(pace: Pace, starts_at: float | None, now: float) -> float | None:
    """When entrants are reminded: half way to a start that is too near for the usual notice."""
    if starts_at is None:
        return None
    usual = starts_at - (15 * MINUTE if pace is Pace.LIVE else DAY)
    return usual if usual > now else (now + starts_at) / 2


def require_open(tournament: Tournament) -> None:
    if not tournament.stage.open:
        raise Refusal("That tournament is over, so nothing changed.")


def start(tournament: Tournament) -> Tournament:
    require_open(tournament)
    if tournament.stage is Stage.RUNNING:
        raise Refusal("That tournament has already started.")
    if (players := len(tournament.active)) < FEWEST_PLAYERS:
        raise Refusal(
            "A tournament needs at least {least} players. Wait for more to join.",
            least=FEWEST_PLAYERS,
        )
    rounds = rounds_for(players, tournament.rounds)
    return replace(tournament, stage=Stage.RUNNING, rounds=rounds, restored=False)


def keep_time(tournament: Tournament, now: float) -> Tournament:
    """Remind a sign-up's players, start it or call it off, if the time has come."""
    if tournament.stage is not Stage.SIGN_UP or tournament.restored:
        return tournament
    if now < (tournament.starts_at or tournament.lapses_at):
        return replace(tournament, reminded=now >= (tournament.reminds_at or math.inf))
    if tournament.starts_at and len(tournament.active) >= FEWEST_PLAYERS:
        return start(tournament)
    return replace(tournament, stage=Stage.LAPSED)


def cancel(tournament: Tournament) -> Tournament:
    require_open(tournament)
    pairings = (replace(p, decision=p.decision or Settlement.VOID) for p in tournament.pairings)
    return replace(tournament, stage=Stage.CANCELLED, pairings=tuple(pairings))


def move(tournament: Tournament, channel_id: int) -> Tournament:
    """Its messages go to another channel, and so do the tables of later rounds."""
    require_open(tournament)
    return replace(tournament, channel_id=channel_id)


def is_between_rounds(tournament: Tournament) -> bool:
    return tournament.stage is Stage.RUNNING and all(each.decision for each in tournament.current)


def unseated(tournament: Tournament) -> list[Pairing]:
    return [each for each in tournament.pairings if not (each.playing or each.decision)]


def to_stop(tournament: Tournament) -> list[Pairing]:
    """Those that a removal or a cancellation has settled while their match was running."""
    return [each for each in tournament.pairings if each.playing and each.decision]


def next_round(tournament: Tournament, pairs: list[tuple[int, int | None]] | None) -> Tournament:
    """With no pairs, the tournament ends as it stands."""
    if pairs is None:
        return replace(tournament, stage=Stage.FINISHED if tournament.round else Stage.LAPSED)
    round_ = tournament.round + 1
    made = [Pairing(n, round_, *pair) for n, pair in enumerate(pairs, len(tournament.pairings))]
    if made[-1].second is None:
        made[-1] = replace(made[-1], decision=Settlement.BYE, winner=made[-1].first)
    return replace(tournament, round=round_, pairings=(*tournament.pairings, *made))


def with_result(tournament: Tournament, match: Match) -> Tournament:
    """A match has ended, or been voided. An organiser's correction outlasts a void."""
    pairing = tournament.pairing_in(match.id)
    assert pairing
    # By the seats that they were given, since an erasure may be changing their ids.
    players = pairing.players[::-1] if match.opening.waiting_for[0] else pairing.players
    for seat, number in enumerate(players if pairing.playing else ()):
        entrant = _after_match(tournament.by_number[number], match, seat, pairing.round)
        tournament = with_entrant(tournament, entrant)
    if pairing.playing and pairing.decision:  # it was stopped because that had been settled
        return with_pairing(tournament, replace(pairing, playing=False))
    result = _as_played(pairing, match, players)
    return with_pairing(tournament, ruled(result, pairing.ruling))


def ruled(pairing: Pairing, ruling: Ruling | None) -> Pairing:
    """A ruling that agrees with what happened is dropped, which restores the result's margin."""
    differs = ruling and pairing.favoured_by(ruling) != pairing.winner
    return replace(pairing, ruling=ruling if differs else None)


def with_trophies(tournament: Tournament) -> Tournament:
    """Trophies follow the standings, which a ruling or a void can change after the end."""
    ranks = medallists(tournament) if tournament.stage is Stage.FINISHED else []
    champions = {rank.entrant.number for rank in ranks if rank.place == 1}
    entrants = (replace(each, trophy=each.number in champions) for each in tournament.entrants)
    return replace(tournament, entrants=tuple(entrants))


def with_entrant(tournament: Tournament, entrant: Entrant) -> Tournament:
    entrants = (entrant if each.number == entrant.number else each for each in tournament.entrants)
    return replace(tournament, entrants=tuple(entrants))


def with_pairing(tournament: Tournament, pairing: Pairing) -> Tournament:
    pairings = (pairing if each.number == pairing.number else each for each in tournament.pairings)
    return replace(tournament, pairings=tuple(pairings))


def _as_played(pairing: Pairing, match: Match, players: Sequence[int]) -> Pairing:
    """`players` are the entrants, by seat."""
    places, outcome = match.position.places, match.position.state.outcome
    if places is None or outcome is None or match.uncounted is Uncounted.VOIDED:
        return replace(pairing, playing=False, decision=Settlement.VOID, winner=None, margin=0)
    won, lost = places.index(1), 1 - places.index(1)
    margin = outcome.totals[won] - outcome.totals[lost] if outcome.totals else 0
    gone = match.position.departure(lost)
    return replace(
        pairing,
        playing=False,
        decision=Settlement.FORFEIT if gone else Settlement.PLAYED,
        winner=players[won],
        margin=max(margin, 0) if gone else margin,
        unplayed=not all(map(match.has_moved, match.people)),
    )


def _after_match(entrant: Entrant, match: Match, seat: int, round_: int) -> Entrant:
    """Whoever ran out of time without having moved is left out of later rounds."""
    gone = match.position.departure(seat)
    if match.has_moved(seat) or (gone and not gone.timed_out):
        return replace(entrant, showed_up=True)
    if gone:
        presence = Presence.DROPPED if entrant.presence is Presence.IN else entrant.presence
        return replace(entrant, presence=presence, missed_round=round_)
    return entrant
