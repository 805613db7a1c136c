"""What a tournament shows and reads, with no bot."""

import csv
from dataclasses import replace
from io import BytesIO, StringIO
from random import Random

import PIL.Image
import pytest

from cogs.tournaments import screens, words
from cogs.tournaments.spreadsheet import spreadsheet
from cogs.tournaments.starts import read_bank, read_start
from host import Refusal
from host.match.clock import DAY, HOUR, MINUTE
from host.tournaments import Pairing, Ruling, Settlement, Stage, entries, rounds
from host.tournaments.standings import standings
from render.canvas import MAX_BYTES, WIDTH
from render.language import speaking
from render.podium import PodiumStep, draw_podium
from tests import pseudo
from tests.host.tournaments.fields import decided, field, paired
from tests.standin.model import COMPONENTS_V2
from tests.standin.validation import message_faults

NOW = 1_800_000_000


def named(tournament, names):
    entrants = (replace(e, name=name) for e, name in zip(tournament.entrants, names, strict=True))
    return replace(tournament, entrants=tuple(entrants))


@pytest.mark.parametrize("name", ["*" * 32, "🐪" * 32])
async def test_128_players_with_the_longest_names_fit_every_screen(name, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    sign_up = named(field(128, id=10**13, name=name[0] * 60), [name] * 128)
    running = decided(paired(rounds.start(sign_up)), Random(1))
    tables = tuple(replace(each, match_id=each.number + 1) for each in running.pairings)
    running = replace(running, pairings=tables)
    links = dict.fromkeys(range(1, 65), "https://discord.com/channels" + f"/{10**19}" * 3)
    end = paired(replace(running, rounds=1))
    with speaking(pseudo.PSEUDO):
        shown = [
            *(screens.live(each, links) for each in (sign_up, running, end)),
            screens.standings_page(running, 6, 10**18),
            screens.pairings_page(running, screens.pairing_pages(running), 3, links),
            screens.podium(end).as_text(),
        ]
    for screen in shown:
        components = (await screen.to_send())["view"].to_components()
        assert message_faults("", components, [], COMPONENTS_V2) == []


@pytest.mark.parametrize("name", ["Al", "W" * 32])
def test_the_pages_hold_every_player_and_pairing_once(name):
    cup = named(field(128), [name] * 128)
    for _ in range(2):
        cup = decided(paired(cup if cup.round else rounds.start(cup)), Random(1))
    pages = screens.pairing_pages(cup)
    assert [each.number for page in pages for each in page] == [*range(64, 128), *range(64)]
    assert max(map(len, pages)) <= 25  # a menu's options
    tables = dict.fromkeys(screens.standings_page(cup, n, 0).parts[1] for n in range(50))
    rows = [row for table in tables for row in table.splitlines()[1:]]
    assert rows == [words.rank_line(cup, each) for each in standings(cup)]


def finished(*results):
    """One round, from each table's margin. Players 0, 2, 4 and so on win."""
    pairings = tuple(
        Pairing(n, 1, 2 * n, 2 * n + 1, decision=Settlement.PLAYED, winner=2 * n, margin=margin)
        for n, margin in enumerate(results)
    )
    return field(2 * len(results), stage=Stage.FINISHED, round=1, rounds=1, pairings=pairings)


def test_the_podium_names_all_who_share_a_step_and_says_what_decided_a_tie():
    assert screens.podium(finished(9, 7, 3, 3)).parts[-1].splitlines()[:3] == [
        "🥇 **Player 0** · 1 point · ahead on rupee margin",
        "🥈 **Player 2** · 1 point · ahead on rupee margin",
        "🥉 **Player 4** and **Player 6** · 1 point",
    ]
    cup = finished(9, 7)
    ranks = [replace(each, buchholz=-each.place) for each in standings(cup)]
    assert words.tie_break(ranks[0], ranks) == "ahead on opponents' points"


def test_a_spreadsheet_marks_each_void_forfeit_and_correction():
    cup = finished(9, 7, 5, 3)
    _, void, forfeit, corrected = cup.pairings
    for pairing in (
        replace(void, decision=Settlement.VOID, winner=None, margin=0),
        replace(forfeit, decision=Settlement.FORFEIT),
        replace(corrected, ruling=Ruling.SECOND),
    ):
        cup = rounds.with_pairing(cup, pairing)
    rows = csv.DictReader(StringIO(spreadsheet(cup).decode("utf-8-sig")))
    assert sorted(
        (row["Player"][-1], row["Round 1 points"], row["Round 1 note"]) for row in rows
    ) == [
        *(("0", "1", ""), ("1", "0", "")),
        *(("2", "0", "void"), ("3", "0", "void")),
        *(("4", "1", "forfeit"), ("5", "0", "forfeit")),
        *(("6", "0", "corrected"), ("7", "1", "corrected")),
    ]


def test_names_stay_text_in_a_spreadsheet():
    typed = [
        "=cmd|' /C calc'!A0",
        "+1",
        "-2",
        "Zoë",
        "Sam",
        "false",
        "@SUM(A1)",
        "\t=1",
        "＝2",
        "a;=b",
        "MARCH1",
        "True",
        "007",
        'A,"b";\r\nc',
        "é🐪",
    ]
    content = spreadsheet(paired(rounds.start(named(field(15), typed))))
    rows = list(csv.reader(StringIO(content.decode("utf-8-sig"))))[1:]
    kept = {
        "'=cmd|' /C calc'!A0",
        "'+1",
        "'-2",
        "Zoë",
        "Sam",
        "'false",
        "'@SUM(A1)",
        "'=1",
        "'＝2",
        "a;'=b",
        "'MARCH1",
        "'True",
        "'007",
        'A,"b";c',
        "é🐪",
    }
    assert {row[1] for row in rows} == kept
    assert {row[6] for row in rows} - kept == {"bye"}


@pytest.mark.parametrize(
    ("language", "separator", "half"), [("en", ",", "0.5"), ("de", ";", "0,5")]
)
def test_a_spreadsheet_opens_in_columns_in_its_language(language, separator, half):
    with speaking(language):
        content = spreadsheet(decided(paired(rounds.start(field(3))), Random(1)))
    rows = list(csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert {len(row) for row in rows} == {9}
    assert half in [row[3] for row in rows]


def test_names_that_would_look_the_same_are_numbered_in_order_of_joining():
    long = "Maharaja Sawai Jai Singh "
    cup = named(field(6), ["Sam", "SAM", "Sam (2)", "Zoë", long + "I", long + "II"])
    assert [words.name(cup, each) for each in cup.entrants] == [
        *("Sam (1)", "SAM (3)", "Sam (2)", "Zoë"),
        *("Maharaja Sawai Jai S (1)", "Maharaja Sawai Jai S (2)"),
    ]


def test_leaving_during_the_last_round_is_no_withdrawal():
    cup = decided(paired(rounds.start(field(8, rounds=1))), Random(1))
    for each in cup.entrants:
        cup = entries.leave(cup, each.user_id)
    cup = paired(cup)
    shown = [words.rank_line(cup, each) for each in standings(cup)]
    assert shown[0].startswith("🥇") and not any("withdrew" in each for each in shown)


def test_a_name_that_the_podium_cannot_letter_stands_beneath_it():
    cup = named(field(3, rounds=1), ["मीरा", "山田", "🐪"])
    cup = paired(decided(paired(rounds.start(cup)), Random(1)))
    beneath = screens.podium(cup).parts[-1]
    assert all(f"**{each.entrant.name}**" in beneath for each in standings(cup)[:2])


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2800", "\u200d\ufe0f", "\u0301"])
def test_a_name_of_invisible_characters_cannot_be_read(name):
    assert not words.legible(name) and words.legible(name + "🏆")


def test_the_podium_letters_what_its_typeface_has_and_no_empty_boxes():
    def podium(name):
        return draw_podium(
            "Cup", (PodiumStep(1, name, "3 points"), PodiumStep(2, "Dev", "2 points"))
        )

    assert podium("Zoë 🐪") == podium("𝐙𝐨ë") != podium("")
    assert podium("山田") == podium("")
    longest = podium("W" * 32)
    assert len(longest) < MAX_BYTES and PIL.Image.open(BytesIO(longest)).width == WIDTH


@pytest.mark.parametrize(
    ("typed", "delay"),
    [
        *((each, 2 * HOUR) for each in ("2h", " 2 H ", "in 2 hours", "`2h`", "two hours", "２h")),
        *((each, 90 * MINUTE) for each in ("1h30", "1h 30m", "1.5h", "1,5 hours", "90 mins")),
        *((each, 2 * HOUR) for each in ("“2h”", "2 hours later!", "dans 2 heures", "2 horas")),
        ("an hour from now", HOUR),
        *((each, 30 * MINUTE) for each in ("half an hour", "une demi-heure", "meia hora")),
        *((each, 90 * MINUTE) for each in ("an hour and a half", "hora y media")),
        *((each, 10 * MINUTE) for each in ("dix minutes", "in zehn Minuten")),
        ("dans 20h30", 20.5 * HOUR),
        *((each, 3 * DAY) for each in ("3 days", "3 días", "in 3 Tagen")),
        *(
            (f"2027-01-15{each}", 10 * HOUR)
            for each in (
                " 18:00 UTC",
                "T18:00:00Z",
                "T19:00+01:00",
                " 23:30 GMT+5:30",
                " 13:00 -0500",
            )
        ),
        ("21h", 21 * HOUR),
        ("1 week, 2 days and 1 hour", 9 * DAY + HOUR),
        *((each, 100) for each in (f"<t:{NOW + 100}>", f"<t:{NOW + 100}:F>", f"{NOW + 100}")),
    ],
)
def test_a_start_is_read_as_people_type_it(typed, delay):
    assert read_start(typed, NOW) == NOW + delay


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((each, "cannot tell") for each in ("20:00", "8pm", "2", "-2h", "2 months", " ", "2h x")),
        *((each, "cannot tell") for each in ("1,000 minutes", "2-3 days", "à 20h")),
        *((each, "time of day") for each in ("20h30", "às 20h", "las 8h", "21 heures")),
        *((each, "its zone") for each in ("2027-01-20 18:00", "2027-01-20 UTC", "18:00 UTC")),
        ("2027-01-20 18:00 CET", "its zone"),
        ("0m", "has passed"),
        (f"<t:{NOW - 1}:R>", "has passed"),
        ("91 days", "within 90 days"),
        ("9" * 90 + "w", "within 90 days"),
    ],
)
def test_a_start_that_is_unclear_or_out_of_range_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_start(typed, NOW)


@pytest.mark.parametrize(
    ("language", "typed", "why"),
    [
        *(("fr", each, "time of day") for each in ("21h", "9 h", "9h30", "8 heures", "21h30min")),
        *((each, "20h", "time of day") for each in ("de", "es", "pt-BR")),
        ("pt-BR", "19 horas", "time of day"),
        *((each, typed, "one unit") for each in ("fr", "de", "es") for typed in ("2s", "2 m")),
    ],
)
def test_what_could_be_a_time_of_day_or_another_unit_is_questioned(language, typed, why):
    with speaking(language), pytest.raises(Refusal) as refused:
        read_start(typed, NOW)
    assert why in refused.value.message


@pytest.mark.parametrize(
    ("language", "typed", "hours"),
    [("fr", "dans 21h", 21), ("fr", "48h", 48), ("de", "2 Stunden", 2), ("es", "en 1h 30m", 1.5)],
)
def test_a_clear_delay_is_read_in_any_language(language, typed, hours):
    with speaking(language):
        assert read_start(typed, NOW) == NOW + hours * HOUR


def test_a_bank_is_only_ever_a_length_of_time():
    with speaking("fr"):
        assert [read_bank(each) for each in ("21h", "10 jours")] == [21 * HOUR, 10 * DAY]
    for typed in ("15", f"<t:{NOW}>", "10+5", "1:30"):
        with pytest.raises(Refusal, match="how long"):
            read_bank(typed)
