"""What a ruling would do to the standings, for an organiser to read before making it."""

from cogs.core.fitting import fitted
from cogs.tournaments import words
from host.tournaments import Stage, Tournament, rounds, swiss
from host.tournaments.rulings import foreseen
from host.tournaments.standings import Rank, standings
from render.language import tr
from render.text import lines, listed

MOST_LINES = 9


def effects(before: Tournament, ruled: Tournament, room: float) -> str:
    """Those whose points change come first, then those who only change places."""
    after = foreseen(ruled)
    if not (before.has_results or after.has_results):
        return tr("There are no results yet.")
    old, new = ({rank.entrant.number: rank for rank in standings(t)} for t in (before, after))
    same_points = {n for n in old.keys() & new.keys() if old[n].points == new[n].points}
    places = before.has_results and after.has_results
    rows = [
        f"- {words.name(after, after.by_number[number])} · {change}"
        for number in sorted(new | old, key=lambda n: n in same_points)
        if (change := _change(old.get(number), new.get(number), places=places))
    ]
    trophy = _trophy(before, after)
    shown = fitted(rows, min(room - 3 * bool(trophy), MOST_LINES))
    return lines(shown or tr("No place or score changes."), trophy)


def early_end(removed: Tournament) -> str | None:
    """The warning for a removal that would end the tournament, now or before its last round."""
    if removed.stage is not Stage.RUNNING:
        return None
    if rounds.is_between_rounds(removed) and not swiss.can_pair(removed, 1):
        return tr("**This will end the tournament** now, for good.")
    if swiss.can_pair(removed, removed.rounds_left) or not removed.rounds_left:
        return None
    if swiss.can_pair(removed, 1):
        return tr("**This may end the tournament early:** too few would be left for every round.")
    return tr("**This will end the tournament** after this round: too few would be left to pair.")


def _change(was: Rank | None, now: Rank | None, *, places: bool) -> str:
    if now is None:
        return tr("leaves the standings")
    if was is None:
        return words.dotted(f"#{now.place}" if places else None, words.points(now.points))
    moved = f"#{was.place} → #{now.place}" if places and was.place != now.place else None
    scored = f"{was.points} → {words.points(now.points)}" if was.points != now.points else None
    return words.dotted(moved, scored)


def _trophy(before: Tournament, after: Tournament) -> str:
    had, has = ([e.number for e in t.entrants if e.trophy] for t in (before, after))
    if had == has:
        return ""
    if not has:
        return "- 🏆 " + tr("The trophy is taken back.")
    names = [words.name(after, after.by_number[each]) for each in has]
    return "- 🏆 " + tr("The trophy goes to {players}.", players=listed(names, most=2))
