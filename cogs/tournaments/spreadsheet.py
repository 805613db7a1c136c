"""A tournament's standings and results as CSV."""

import csv
import re
import unicodedata
from io import StringIO

from babel.numbers import get_decimal_symbol

from cogs.tournaments import words
from host.tournaments import Entrant, Tournament
from host.tournaments.standings import standings
from render.language import conventions, tr, trc

_TRUTH = {"true", "false", "vrai", "faux", "wahr", "falsch", "verdadero", "verdadeiro", "falso"}
"""A spreadsheet reads those of its own language, which need not be the organiser's."""
_FORMULA_AFTER_SEPARATOR = re.compile(r"""[,;](?=[ "]*[-=+@＝＋－＠])""")


def spreadsheet(tournament: Tournament) -> bytes:
    """A row for each player: their opponent and score in every round, then each round's note."""
    rounds = range(1, tournament.round + 1)
    results: dict[tuple[int, int], tuple[object, object]] = {}
    notes: dict[tuple[int, int], str] = {}
    for pairing in tournament.pairings:
        for player in pairing.players:
            opponent = pairing.opponent(player)
            notes[player, pairing.round] = note = words.decision(pairing)
            results[player, pairing.round] = (
                note if opponent is None else _text(tournament, tournament.by_number[opponent]),
                int(player == pairing.scorer) if pairing.decision else "",
            )

    def row(entrant: Entrant, status: str, place: object, *merits: object) -> list[object]:
        cells = (cell for n in rounds for cell in results.get((entrant.number, n), ("", "")))
        noted = (notes.get((entrant.number, n), "") for n in rounds)
        return [place, _text(tournament, entrant), *merits, status, *cells, *noted]

    # Where a comma marks decimals, spreadsheets expect semicolons between columns.
    file, point = StringIO(), get_decimal_symbol(conventions())
    writer = csv.writer(file, delimiter=";" if point == "," else ",")
    writer.writerow(_headings(rounds))
    for rank in standings(tournament):
        merits = (rank.points, f"{rank.buchholz:g}".replace(".", point), rank.margin)
        writer.writerow(row(rank.entrant, words.status(tournament, rank), rank.place, *merits))
    for removed in (each for each in tournament.entrants if each.removed):
        writer.writerow(row(removed, words.presence(removed), "", "", "", ""))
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
    return headings + [tr("Round {number} note", number=number) for number in rounds]


def _text(tournament: Tournament, entrant: Entrant) -> str:
    """An apostrophe keeps a name from being read as a formula, a number, a date or a truth value.

    One also follows a separator within the name, for a spreadsheet that splits it there.
    """
    name = words.label(tournament, entrant).replace("\u2068", "").replace("\u2069", "")
    plain = unicodedata.normalize(
        "NFKC", name.removesuffix(tournament.tags.get(entrant.number, ""))
    )
    doubtful = (
        (plain[0].isascii() and not plain[0].isalpha())
        or any(map(str.isdigit, plain))
        or plain.casefold() in _TRUTH
    )
    return "'" * doubtful + _FORMULA_AFTER_SEPARATOR.sub(r"\g<0>'", name)
