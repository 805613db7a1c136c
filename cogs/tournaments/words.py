"""The lines from which a tournament's messages are made."""

from collections.abc import Mapping, Sequence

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
)
from host.tournaments.standings import Rank
from render.language import phrase, tr, trc, trn
from render.text import LONGEST_NAME, countdown, duration, escaped, lines

LONGEST_TITLE = 60
IN_A_LIST = 20
"""How much of a player's name a list has room for."""
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

Links = Mapping[int, str]
"""To each table that there is, by its match."""

_STAGES = {
    Stage.SIGN_UP: phrase("Sign-up is open"),
    Stage.RUNNING: phrase("Round {round} of {rounds}"),
    Stage.FINISHED: phrase("Final standings"),
    Stage.CANCELLED: phrase("Cancelled by an organiser"),
    Stage.LAPSED: phrase("Closed without starting"),
}


def title(tournament: TournamentSummary) -> str:
    return escaped(tournament.name, LONGEST_TITLE)


def stage(tournament: TournamentSummary) -> str:
    return tr(_STAGES[tournament.stage], round=max(tournament.round, 1), rounds=tournament.rounds)


def raw_name(entrant: Entrant) -> str:
    return tr("Anonymous") if entrant.erased else entrant.name


def name(entrant: Entrant, longest: int = LONGEST_NAME) -> str:
    return escaped(raw_name(entrant), longest)


def points(count: int) -> str:
    return trn("{count} point", "{count} points", count)


def presence(entrant: Entrant) -> str:
    """Nothing, for someone who is still in."""
    return {
        Presence.IN: "",
        Presence.LEFT: trc("a player, from a tournament", "withdrew"),
        Presence.DROPPED: trc("a player, from a tournament", "no-show"),
        Presence.REMOVED: trc("a player, from a tournament", "removed"),
    }[entrant.presence]


def decision(pairing: Pairing) -> str:
    """Nothing, for a match that was played out or is still going."""
    said: dict[Settlement | None, str] = {
        Settlement.FORFEIT: trc("a tournament result", "forfeit"),
        Settlement.BYE: trc("a tournament result", "bye"),
        Settlement.VOID: trc("a tournament result", "void"),
        Settlement.CORRECTED: trc("a tournament result", "corrected"),
    }
    return said.get(pairing.decision, "")


def round_name(number: int) -> str:
    return trc("of a tournament", "Round {number}", number=number)


def round_ends(ends_at: float) -> str:
    return tr("The round ends {when}", when=countdown(ends_at))


def time_used(own: float, other: float) -> str:
    def reading(seconds: float) -> str:
        minutes, second = divmod(int(seconds), 60)
        hours, minute = divmod(minutes, 60)
        return f"{hours}:{minute:02}:{second:02}"

    return tr("Time used: you {own}, your opponent {other}", own=reading(own), other=reading(other))


def terms(tournament: Tournament, live_seconds: int) -> str:
    seconds = live_seconds if tournament.pace is Pace.LIVE else LONG_TURNS[tournament.pace]
    whole = tournament.options["length"] == "match"
    parts = [
        trn("{count} Swiss round", "{count} Swiss rounds", tournament.rounds)
        if tournament.rounds
        else tr("As many Swiss rounds as the field needs"),
        tr("Whole matches of Jaipur") if whole else tr("One deal of Jaipur a match"),
        tr(
            "{turn} a turn, and up to {round} a round",
            turn=duration(seconds),
            round=duration(tournament.round_seconds),
        ),
    ]
    return lines(*(f"- {part}" for part in parts), f"-# {time_rule()}")


def time_rule() -> str:
    return tr(
        "A missed clock loses the match. When a round's time is up, an unfinished match goes to "
        "whoever has used less time."
    )


def score(pairing: Pairing) -> str:
    if pairing.decision is None:
        return trc("between two players", "vs")
    return "–".join(str(int(player == pairing.winner)) for player in pairing.players)


def result(tournament: Tournament, pairing: Pairing) -> str:
    names = [name(tournament.by_number[each], IN_A_LIST) for each in pairing.players]
    first, *second = (
        f"**{each}**" if number == pairing.winner else each
        for each, number in zip(names, pairing.players, strict=True)
    )
    return f"{first} {score(pairing)} {second[0]}" if second else first


def pairing_line(tournament: Tournament, pairing: Pairing, links: Links) -> str:
    link = links.get(pairing.match_id or 0)
    table = link and f"[{trc('a link to a match', 'table')}]({link})"
    parts = (result(tournament, pairing), decision(pairing), table)
    return ("✅ " if pairing.decision else "⏳ ") + " · ".join(filter(None, parts))


def rank_line(tournament: Tournament, rank: Rank) -> str:
    medal = tournament.stage is Stage.FINISHED and rank.points and MEDALS.get(rank.place)
    margin = f"{rank.margin:+}" if rank.margin else "0"
    parts = (
        f"{medal or f'`{rank.place:>2}`'} {name(rank.entrant, IN_A_LIST)}",
        f"**{rank.points}** ({rank.buchholz}, {margin})",
        presence(rank.entrant),
    )
    return " · ".join(filter(None, parts))


def legend() -> str:
    return "-# " + tr("Points (opponents' points, rupee margin)")


def fitted(rows: Sequence[str], room: int, most: int, separator: str = "\n") -> str:
    """As many rows as there is room for, and a count of the rest."""
    for shown in range(min(most, len(rows)), -1, -1):
        rest = len(rows) - shown
        more = [trn("… and {count} more", "… and {count} more", rest)] if rest else []
        if len(text := separator.join([*rows[:shown], *more])) <= room:
            return text
    return ""
