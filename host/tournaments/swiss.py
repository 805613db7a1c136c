"""Pairing a round, as a maximum-weight matching. It is pure, and the same every time."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random

from data.tournament_models import Tournament
from host.tournaments.standings import points

_BYE = -1
"""The opponent who evens an odd field."""

# Each cost outweighs all those below it, summed over a full field.
_SCORE_GAP, _SAME_TURN, _CHANCE = 10**11, 10**5, 10**3
_SCHEDULES_TRIED = 60

_Pair = tuple[int, int]


def pair(tournament: Tournament) -> list[tuple[int, int | None]] | None:
    """The next round, leaders first: who starts, and against whom. A bye comes last.

    None after the last round, or if all cannot be paired without a rematch or an unfair bye.
    """
    rng = Random(f"{tournament.id}/{tournament.round}")
    players = [each.number for each in tournament.active]
    if len(players) < 2 or not tournament.rounds_left:
        return None
    scored, lead = points(tournament), _leads(tournament)
    scored[_BYE] = min(scored[each] for each in players) - 1
    costs = {
        (a, b): _SCORE_GAP * (scored[a] - scored[b]) ** 2
        + _SAME_TURN * max(0, lead[a] * lead[b])
        + rng.randrange(_CHANCE)
        for a, b in _allowed(tournament, players)
    }
    tables, later = (len(players) + 1) // 2, tournament.rounds_left - 1
    if (best := _cheapest(costs, tables)) is None:
        return None
    safe = (
        each
        for each in _candidates(best, costs)
        if _can_play(later, sorted(costs.keys() - each), tables, rng)
    )
    chosen = sorted(next(safe, best), key=lambda p: (_BYE in p, -scored[p[0]] - scored[p[1]], p))
    return [_in_turn(each, lead, rng) for each in chosen]


def can_pair(tournament: Tournament, rounds: int) -> bool:
    """Whether it is sure to have so many more rounds, if nobody comes or goes."""
    players = [each.number for each in tournament.active]
    if len(players) < 2 or rounds > tournament.rounds_left:
        return False
    return _can_play(rounds, _allowed(tournament, players), (len(players) + 1) // 2, Random(0))


def _allowed(tournament: Tournament, players: list[int]) -> list[_Pair]:
    met = {frozenset(each.players) for each in tournament.pairings}
    allowed = [each for each in combinations(players, 2) if frozenset(each) not in met]
    if len(players) % 2:
        byes = Counter(each.first for each in tournament.pairings if each.second is None)
        fewest = min(byes[each] for each in players)
        allowed += [(each, _BYE) for each in players if byes[each] == fewest]
    return allowed


def _leads(tournament: Tournament) -> Counter[int]:
    """By how much each player has started more often than not. Their latest breaks a tie."""
    lead, latest = Counter[int](), dict[int, int]()
    for each in tournament.pairings:
        if each.second is not None:
            lead.update({each.first: 3, each.second: -3})
            latest |= {each.first: 1, each.second: -1}
    lead.update(latest)
    return lead


def _in_turn(pair: _Pair, lead: Counter[int], rng: Random) -> tuple[int, int | None]:
    if pair[1] == _BYE:
        return pair[0], None
    first, second = sorted(pair, key=lambda each: (lead[each], rng.random()))
    return first, second


def _candidates(best: set[_Pair], costs: Mapping[_Pair, int]) -> Iterator[set[_Pair]]:
    """The best round, then the best without each of its pairs."""
    yield best
    others = (
        _cheapest({pair: cost for pair, cost in costs.items() if pair != barred}, len(best))
        for barred in sorted(best)
    )
    yield from sorted(filter(None, others), key=lambda each: sum(costs[pair] for pair in each))


def _can_play(rounds: int, allowed: list[_Pair], tables: int, rng: Random) -> bool:
    """Whether so many more rounds are sure to be possible, if nobody comes or goes."""
    choices = Counter(player for pair in allowed for player in pair)
    fewest = min(choices.values()) if len(choices) == 2 * tables else 0
    if not rounds or fewest - (rounds - 1) >= tables:  # Dirac: half the field is always enough
        return True
    return fewest >= rounds and any(
        _schedules(rounds, allowed, tables, rng) for _ in range(_SCHEDULES_TRIED)
    )


def _schedules(rounds: int, allowed: list[_Pair], tables: int, rng: Random) -> bool:
    """One try at drawing all those rounds by chance."""
    for _ in range(rounds):
        drawn = _cheapest({pair: rng.randrange(_CHANCE) for pair in allowed}, tables)
        if drawn is None:
            return False
        allowed = [pair for pair in allowed if pair not in drawn]
    return True


def _cheapest(costs: Mapping[_Pair, int], tables: int) -> set[_Pair] | None:
    """The pairs that fill so many tables at the least cost, if any do."""
    import rustworkx  # here, so that a bot with no tournament never pays for it

    graph: rustworkx.PyGraph[int, _Pair] = rustworkx.PyGraph()
    players = sorted({player for pair in costs for player in pair})
    nodes = dict(zip(players, graph.add_nodes_from(players), strict=True))
    graph.add_edges_from([(nodes[a], nodes[b], (a, b)) for a, b in costs])
    ceiling = max(costs.values(), default=0) + 1
    matched = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda pair: ceiling - costs[pair]
    )
    return {graph.get_edge_data(*ends) for ends in matched} if len(matched) == tables else None
