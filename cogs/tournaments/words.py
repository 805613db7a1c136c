"""The lines from which a tournament's messages are made."""

import unicodedata
from collections.abc import Mapping, Sequence

from cogs.core.wording import time_span
from engine.jaipur.game import JAIPUR
from engine.jaipur.match import SEALS_TO_WIN
from host import Pace
from host.match.values import LONG_TURNS
from host.tournaments import (
    Entrant,
    Pairing,
    Presence,
    Settlement,
    Stage,
    Tournament,
    TournamentSummary,
    in_a_list,
)
from host.tournaments.standings import Rank
from render.language import phrase, tr, trc, trn
from render.text import MEDALS, duration, escaped, lines, signed, visible

LONGEST_TITLE = 60
MOVES_A_DEAL = 24
"""Each player's, in a usual deal."""

Links = Mapping[int, str]
"""To each table that there is, by its match."""

_STAGES = {
    Stage.SIGN_UP: phrase("Sign-up is open"),
    Stage.RUNNING: phrase("Round {round} of {rounds}"),
    Stage.FINISHED: phrase("Final standings"),
    Stage.CANCELLED: phrase("Cancelled by an organiser"),
    Stage.LAPSED: phrase("Closed without starting"),
}
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
"""Letters and symbols, by their category, that are drawn as nothing."""


def legible(text: str) -> bool:
    return any(unicodedata.category(char)[0] in "LNSP" and char not in _BLANKS for char in text)


def title(tournament: TournamentSummary) -> str:
    return escaped(tournament.name, LONGEST_TITLE)


def stage(tournament: TournamentSummary) -> str:
    return tr(_STAGES[tournament.stage], round=max(tournament.round, 1), rounds=tournament.rounds)


def label(tournament: Tournament, entrant: Entrant) -> str:
    """A name that is theirs alone, for where no Markdown is shown."""
    return visible(_own_name(entrant)) + tournament.tags.get(entrant.number, "")


def name(tournament: Tournament, entrant: Entrant) -> str:
    return escaped(in_a_list(visible(_own_name(entrant)))) + tournament.tags.get(entrant.number, "")


def _own_name(entrant: Entrant) -> str:
    return tr("Anonymous") if entrant.erased else entrant.name


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def points(count: int) -> str:
    return trn("{count} point", "{count} points", count)


def presence(entrant: Entrant) -> str:
    """Nothing, for someone who is still in."""
    if entrant.removed:
        return trc("a player, from a tournament", "removed")
    return {
        Presence.IN: "",
        Presence.LEFT: trc("a player, from a tournament", "withdrew"),
        Presence.DROPPED: trc("a player, from a tournament", "no-show"),
    }[entrant.presence]


def status(tournament: Tournament, rank: Rank) -> str:
    """Beside a place. A medal stands alone, and whoever saw the last round out did not withdraw."""
    entrant = rank.entrant
    if rank.absent:
        return trc("a player, from a tournament", "no-show")
    saw_it_out = not tournament.rounds_left and tournament.pairing_of(entrant.user_id)
    if rank.medal or (entrant.presence is Presence.LEFT and saw_it_out):
        return ""
    return presence(entrant)


def decision(pairing: Pairing) -> str:
    """Nothing, for a match that was played out or is still going."""
    if pairing.ruling:
        return trc("a tournament result", "corrected")
    said: dict[Settlement | None, str] = {
        Settlement.FORFEIT: trc("a tournament result", "forfeit"),
        Settlement.BYE: trc("a tournament result", "bye"),
        Settlement.VOID: trc("a tournament result", "void"),
    }
    return said.get(pairing.decision, "")


def round_name(number: int) -> str:
    return trc("of a tournament", "Round {number}", number=number)


def deals(length: object) -> int:
    """The most that a match of this length takes, ties apart."""
    return 2 * SEALS_TO_WIN[str(length)] - 1


def terms(tournament: Tournament) -> str:
    """What a player commits to by joining."""
    turn = JAIPUR.live_seconds if tournament.pace is Pace.LIVE else LONG_TURNS[tournament.pace]
    length = tournament.options["length"]
    a_move = min(turn, tournament.bank // (deals(length) * MOVES_A_DEAL))
    match = tr("Whole matches of Jaipur") if length == "match" else tr("One deal of Jaipur a match")
    if count := tournament.rounds:
        match = f"{trn('{count} Swiss round', '{count} Swiss rounds', count)} · {match}"
    bank = tr(
        "A bank of **{bank}** for all your moves in a match: about {move} a move",
        bank=time_span(tournament.bank),
        move=duration(max(a_move, 1)),
    )
    longest = tr("A round lasts {round} at most", round=time_span(2 * tournament.bank))
    rule = tr(
        "You lose a match on time if your bank runs out, or if one turn takes over {turn}.",
        turn=duration(turn),
    )
    return lines(f"🃏 {match}", f"⏳ {bank}", f"-# {rule} {longest}.")


def score(pairing: Pairing) -> str:
    if pairing.decision is None:
        return trc("between two players", "vs")
    return "–".join(str(int(player == pairing.scorer)) for player in pairing.players)


def result(tournament: Tournament, pairing: Pairing) -> str:
    names = {each: name(tournament, tournament.by_number[each]) for each in pairing.players}
    shown = (f"**{who}**" if number == pairing.scorer else who for number, who in names.items())
    return f" {score(pairing)} ".join(shown)


def pairing_line(tournament: Tournament, pairing: Pairing, links: Links) -> str:
    link = links.get(pairing.match_id or 0)
    table = link and f"[{trc('a link to a match', 'table')}]({link})"
    icon = "✅" if pairing.decision else "⏳"
    return dotted(f"{icon} {result(tournament, pairing)}", decision(pairing), table)


def rank_line(tournament: Tournament, rank: Rank) -> str:
    place = MEDALS[rank.place] if rank.medal else f"`{rank.place:>2}`"
    whole, half = divmod(round(2 * rank.buchholz), 2)
    buchholz = f"{whole or ''}½" if half else whole
    merits = f"**{rank.points}** ({buchholz}, {signed(rank.margin)})"
    return dotted(f"{place} {name(tournament, rank.entrant)}", merits, status(tournament, rank))


def tie_break(rank: Rank, ranks: Sequence[Rank]) -> str | None:
    """What put a player above the next place, if that has as many points."""
    below = next((each for each in ranks if each.place > rank.place), None)
    if below is None or below.absent or below.points != rank.points:
        return None
    if below.buchholz != rank.buchholz:
        return tr("ahead on opponents' points")
    return tr("ahead on rupee margin")


def legend() -> str:
    return "-# " + tr("Points (opponents' points, rupee margin)")
