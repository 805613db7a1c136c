"""A tournament's standings and results as CSV."""

import csv
import unicodedata
from io import StringIO

from cogs.tournaments import words
from host.tournaments import Entrant, Presence, Tournament
from host.tournaments.standings import standings
from render.language import tr, trc
from render.text import visible


def spreadsheet(tournament: Tournament) -> bytes:
    """A row for each player, with their opponent and score in every round."""
    rounds = range(1, tournament.round + 1)
    results: dict[tuple[int, int], tuple[object, object]] = {}
    for pairing in tournament.pairings:
        for player in pairing.players:
            opponent = pairing.opponent(player)
            results[player, pairing.round] = (
                words.decision(pairing)
                if opponent is None
                else _text(tournament.by_number[opponent]),
                int(player == pairing.winner) if pairing.decision else "",
            )

    def row(entrant: Entrant, place: object, *merits: object) -> list[object]:
        cells = (cell for n in rounds for cell in results.get((entrant.number, n), ("", "")))
        return [place, _text(entrant), *merits, words.presence(entrant), *cells]

    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_headings(rounds))
    writer.writerows(
        row(each.entrant, each.place, each.points, each.buchholz, each.margin)
        for each in standings(tournament)
    )
    removed = (each for each in tournament.entrants if each.presence is Presence.REMOVED)
    writer.writerows(row(each, "", "", "", "") for each in removed)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _headings(rounds: range) -> list[str]:
    headings = [
        trc("spreadsheet column", "Place"),
        trc("spreadsheet column", "Player"),
        trc("spreadsheet column", "Points"),
        "Buchholz",
        trc("spreadsheet column", "Rupee margin"),
        trc("spreadsheet column", "Status"),
    ]
    for number in rounds:
        headings.append(tr("Round {number} opponent", number=number))
        headings.append(tr("Round {number} points", number=number))
    return headings


def _text(entrant: Entrant) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date."""
    name = visible(words.raw_name(entrant)).strip("\u2068\u2069")
    first = unicodedata.normalize("NFKC", name)[0]
    return f"'{name}" if first.isascii() and not first.isalpha() else name
