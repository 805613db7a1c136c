"""A tournament's course: its start, its rounds, their results and its end. All of it is pure."""

import math
from collections.abc import Sequence
from dataclasses import replace

from data.models import Pace, Uncounted
from data.tournament_models import Entrant, Pairing, Presence, Settlement, Stage, Tournament
from engine.log import Mover
from host.errors import Refusal
from host.match import turns
from host.match.clock import DAY, MINUTE
from host.match.values import Match
from host.tournaments.standings import medallists

FEWEST_PLAYERS, MOST_PLAYERS = 3, 128
MOST_ROUNDS = 10
SIGN_UP_LASTS = 30 * DAY


def round_seconds(pace: Pace, deals: int) -> int:
    """A round's length, for matches that may take so many deals."""
    return deals * (30 * MINUTE if pace is Pace.LIVE else 7 * DAY)


def warns_at(tournament: Tournament) -> float:
    return tournament.ends_at - (5 * MINUTE if tournament.pace is Pace.LIVE else DAY)


def rounds_for(players: int, asked: int | None) -> int:
    """Enough to leave one player unbeaten, or those asked for, up to all meeting all."""
    return min(asked or math.ceil(math.log2(players)), players - 1 + players % 2)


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
    return replace(tournament, stage=Stage.RUNNING, rounds=rounds_for(players, tournament.rounds))


def close_sign_up(tournament: Tournament) -> Tournament:
    """Its time has come."""
    if tournament.starts_at is not None and len(tournament.active) >= FEWEST_PLAYERS:
        return start(tournament)
    return replace(tournament, stage=Stage.LAPSED)


def cancel(tournament: Tournament) -> Tournament:
    require_open(tournament)
    pairings = (replace(p, decision=p.decision or Settlement.VOID) for p in tournament.pairings)
    return replace(tournament, stage=Stage.CANCELLED, pairings=tuple(pairings))


def is_between_rounds(tournament: Tournament) -> bool:
    return tournament.stage is Stage.RUNNING and all(each.decision for each in tournament.current)


def next_round(
    tournament: Tournament, pairs: Sequence[tuple[int, int | None]] | None, now: float
) -> Tournament:
    """With no pairs, the tournament ends as it stands."""
    if pairs is None:
        return replace(tournament, stage=Stage.FINISHED if tournament.round else Stage.LAPSED)
    round_ = tournament.round + 1
    made = (Pairing(n, round_, *pair) for n, pair in enumerate(pairs, len(tournament.pairings)))
    pairings = (p if p.second is not None else _bye(p) for p in made)
    return replace(
        tournament,
        round=round_,
        pairings=(*tournament.pairings, *pairings),
        ends_at=now + tournament.round_seconds,
        warned=False,
    )


def call_time(match: Match, now: float) -> Match:
    """The round is over, so whoever has used more time loses; if level, whoever is to move."""
    if not match.running:
        return match
    spent = match.clock.spent(now, match.awaited)
    return turns.forfeit(match, max(match.people, key=lambda n: (spent[n], n in match.awaited)))


def with_result(tournament: Tournament, match: Match) -> Tournament:
    """A match has ended, or been voided."""
    pairing = next(each for each in tournament.pairings if each.match_id == match.id)
    if pairing.playing and pairing.decision:  # it was stopped because that had been settled
        return with_pairing(tournament, replace(pairing, playing=False))
    if pairing.decision is Settlement.CORRECTED:  # an organiser's word outlasts a void
        return tournament
    places, outcome = match.position.places, match.position.state.outcome
    if places is None or outcome is None or match.uncounted is Uncounted.VOIDED:
        return void(tournament, pairing.number)
    won, lost = places.index(1), 1 - places.index(1)
    # By the seats that they were given, since an erasure may be changing their ids.
    starter = match.opening.waiting_for[0]
    winner, loser = pairing.players if won == starter else pairing.players[::-1]
    margin = outcome.totals[won] - outcome.totals[lost] if outcome.totals else 0
    gone = match.position.departure(lost)
    moved = any(entry.seat == lost and entry.by is Mover.PLAYER for entry in match.log)
    absent = tournament.by_number[loser]
    if gone and gone.timed_out and not moved and absent.presence is Presence.IN:
        absent = replace(absent, presence=Presence.DROPPED, dropped_in=pairing.round)
    decided = replace(
        pairing,
        playing=False,
        decision=Settlement.FORFEIT if gone else Settlement.PLAYED,
        winner=winner,
        margin=max(margin, 0) if gone else margin,
    )
    return with_entrant(with_pairing(tournament, decided), absent)


def void(tournament: Tournament, number: int) -> Tournament:
    """Nobody scores, and the two do not meet again."""
    pairing = replace(tournament.pairings[number], playing=False, decision=Settlement.VOID)
    return with_pairing(tournament, replace(pairing, winner=None, margin=0))


def correctable(pairing: Pairing) -> bool:
    return pairing.decision not in (None, Settlement.BYE)


def correct(tournament: Tournament, number: int, winner: int | None) -> Tournament:
    """Give a result's point to either player, or to neither. Rounds already paired stay so."""
    if tournament.stage is not Stage.FINISHED:
        require_open(tournament)
    pairing = tournament.pairings[number]
    if not correctable(pairing) or winner not in (None, *pairing.players):
        raise Refusal("Only a finished match's result can be corrected.")
    if winner == pairing.winner:
        raise Refusal("That is the result already, so nothing changed.")
    corrected = replace(pairing, decision=Settlement.CORRECTED, winner=winner, margin=0)
    return with_pairing(tournament, corrected)


def with_trophies(tournament: Tournament) -> Tournament:
    """They follow the standings, which a correction or a void can change after the end."""
    if tournament.stage is not Stage.FINISHED:
        return tournament
    champions = {rank.entrant.number for rank in medallists(tournament) if rank.place == 1}
    entrants = (replace(each, trophy=each.number in champions) for each in tournament.entrants)
    return replace(tournament, entrants=tuple(entrants))


def with_entrant(tournament: Tournament, entrant: Entrant) -> Tournament:
    entrants = (entrant if each.number == entrant.number else each for each in tournament.entrants)
    return replace(tournament, entrants=tuple(entrants))


def with_pairing(tournament: Tournament, pairing: Pairing) -> Tournament:
    pairings = (pairing if each.number == pairing.number else each for each in tournament.pairings)
    return replace(tournament, pairings=tuple(pairings))


def _bye(pairing: Pairing) -> Pairing:
    return replace(pairing, decision=Settlement.BYE, winner=pairing.first)
