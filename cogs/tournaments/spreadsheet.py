"""A tournament's standings and results as CSV."""

import csv
import re
import unicodedata
from io import StringIO
from itertools import chain

from babel.numbers import get_decimal_symbol

from cogs.tournaments import words
from host.tournaments import Entrant, Tournament
from host.tournaments.standings import standings
from render.language import conventions, tr, trc

_TRUTH = {"true", "false", "vrai", "faux", "wahr", "falsch", "verdadero", "verdadeiro", "falso"}
_FORMULA_AFTER_SEPARATOR = re.compile(r"""[,;](?=[ "]*[-=+@＝＋－＠])""")


def spreadsheet(tournament: Tournament) -> bytes:
    """A row for each player: their opponent and score in every round, then each round's note."""
    # Where a comma marks decimals, spreadsheets expect semicolons between columns.
    file, point = StringIO(), get_decimal_symbol(conventions())
    writer = csv.writer(file, delimiter=";" if point == "," else ",")
    writer.writerow(_headings(range(1, tournament.round + 1)))
    for rank in standings(tournament):
        name, status = _text(tournament, rank.entrant), words.status(tournament, rank)
        merits = (rank.points, f"{rank.buchholz:g}".replace(".", point), rank.margin)
        writer.writerow([rank.place, name, *merits, status, *_rounds(tournament, rank.entrant)])
    for removed in (each for each in tournament.entrants if each.removed):
        name, status = _text(tournament, removed), words.presence(removed)
        writer.writerow(["", name, "", "", "", status, *_rounds(tournament, removed)])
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


def _rounds(tournament: Tournament, entrant: Entrant) -> list[object]:
    """The cells of a round that they sat out are empty."""
    results: list[tuple[object, object]] = [("", "")] * tournament.round
    notes = [""] * tournament.round
    for pairing in tournament.cards[entrant.number]:
        opponent, note = pairing.opponent(entrant.number), words.decision(pairing)
        against = note if opponent is None else _text(tournament, tournament.by_number[opponent])
        score = int(entrant.number == pairing.scorer) if pairing.decision else ""
        results[pairing.round - 1], notes[pairing.round - 1] = (against, score), note
    return [*chain(*results), *notes]


def _text(tournament: Tournament, entrant: Entrant) -> str:
    """An apostrophe keeps a name from being read as a formula, a number, a date or a truth value.

    One also follows a separator within the name, for a spreadsheet that splits it there.
    """
    name = words.label(tournament, entrant).replace("\u2068", "").replace("\u2069", "")
    untagged = name.removesuffix(tournament.tags.get(entrant.number, ""))
    plain = unicodedata.normalize("NFKC", untagged)
    doubtful = (plain[0].isascii() and not plain[0].isalpha()) or any(map(str.isdigit, plain))
    doubtful |= plain.casefold() in _TRUTH
    return "'" * doubtful + _FORMULA_AFTER_SEPARATOR.sub(r"\g<0>'", name)
