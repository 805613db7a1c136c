"""A tournament's live message, the pages behind it, and its podium."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option
from cogs.core.paging import pager, pages_of
from cogs.core.screen import Picture, Screen, panel
from cogs.tournaments import words
from cogs.tournaments.words import Links
from host.tournaments import IN_A_LIST, Pairing, Stage, Tournament, TournamentSummary, entries
from host.tournaments.rounds import FEWEST_PLAYERS
from host.tournaments.standings import medallists, standings
from render.language import tr, trn
from render.text import MEDALS, countdown, lines, listed
from render.tournaments.podium import PodiumStep, draw_podium

ROOM = 3900
"""Of the 4,000 characters that a message may hold."""
TABLES_A_PAGE = 16
RANKS_A_PAGE = 20
LEADERS = 10
MOST_CHAMPIONS_NAMED = 10


def control_for(action: str, tournament: TournamentSummary, *arguments: object) -> Control:
    return Control(f"tournament.{action}", ":".join(map(str, (tournament.id, *arguments))))


def heading(tournament: TournamentSummary) -> str:
    return f"## 🏆 {words.title(tournament)}\n**{words.stage(tournament)}**"


def join_button(tournament: TournamentSummary) -> Button:
    return Button(tr("Join"), control_for("join", tournament), ButtonStyle.success)


def leave_button(tournament: TournamentSummary) -> Button:
    return Button(tr("Leave"), control_for("leave", tournament))


def start_button(tournament: TournamentSummary) -> Button:
    return Button(tr("Start"), control_for("start", tournament), ButtonStyle.primary)


def match_button(tournament: TournamentSummary) -> Button:
    return Button(tr("My match"), control_for("match", tournament), ButtonStyle.primary)


def live(tournament: Tournament, lapses_at: float, links: Links) -> Screen:
    """`lapses_at` is the tournament's, in Unix time."""
    if tournament.stage is Stage.SIGN_UP:
        return _sign_up(tournament, lapses_at)
    if not tournament.round:
        return panel(heading(tournament))
    top, tables = heading(tournament), ""
    if tournament.stage is Stage.RUNNING:
        rows = [words.pairing_line(tournament, each, links) for each in tournament.current]
        tables = words.fitted(rows, ROOM - 700, TABLES_A_PAGE)
    elif tournament.stage is Stage.FINISHED and tournament.round != tournament.rounds:
        early = tr("It ended early, since those who were left could not all be paired anew.")
        top = lines(top, f"-# {early}")
    caption, legend = "### " + tr("Standings") if tables else "", words.legend()
    ranks = [words.rank_line(tournament, each) for each in standings(tournament)]
    leaders = words.fitted(ranks, ROOM - len(top + tables + caption + legend), LEADERS)
    shown = tournament.current[:TABLES_A_PAGE] if tables else ()
    unlinked = any(each.match_id and each.match_id not in links for each in shown)
    return panel(
        top,
        tables,
        [_tables_menu(tournament, shown)] if unlinked else None,
        lines(caption, leaders, legend) if tournament.has_results else None,
        [standings_button(tournament), _pairings_button(tournament)],
        [match_button(tournament), *_entry_buttons(tournament)] if tables else None,
    )


def standings_page(tournament: Tournament, page: int, user_id: int) -> Screen:
    ranks = standings(tournament)
    pages = pages_of(ranks, RANKS_A_PAGE)
    page %= len(pages)
    shown = pages[page]
    rows = [words.rank_line(tournament, each) for each in shown]
    for own in (each for each in ranks if each.entrant.user_id == user_id and each not in shown):
        rows += ["⋯", words.rank_line(tournament, own)]
    table = lines(*rows, words.legend())
    if not tournament.has_results:
        table, pages = lines(tr("There are no results yet."), _field(tournament, ROOM - 400)), []
    playing = tournament.stage is Stage.RUNNING and tournament.pairing_of(user_id)
    return panel(
        heading(tournament),
        table,
        [
            *pager(page, len(pages), partial(control_for, "standings", tournament)),
            _pairings_button(tournament),
        ],
        [*([match_button(tournament)] if playing else []), *_entry_buttons(tournament)],
    )


def pairing_pages(tournament: Tournament) -> list[Sequence[Pairing]]:
    """The latest round first."""
    return [
        page
        for round_ in range(tournament.round, 0, -1)
        for page in pages_of([p for p in tournament.pairings if p.round == round_], TABLES_A_PAGE)
    ]


def pairings_page(tournament: Tournament, page: int, links: Links) -> Screen:
    pages = pairing_pages(tournament)
    shown = pages[page]
    top = f"## 🏆 {words.title(tournament)}\n**{words.round_name(shown[0].round)}**"
    rows = [words.pairing_line(tournament, each, links) for each in shown]
    return panel(
        top,
        words.fitted(rows, ROOM - len(top), TABLES_A_PAGE),
        [_tables_menu(tournament, shown)],
        [
            *pager(page, len(pages), partial(control_for, "pairings", tournament)),
            standings_button(tournament),
        ],
    )


def label(tournament: Tournament, pairing: Pairing) -> str:
    """For a menu, which shows no Markdown."""
    names = (words.label(tournament, tournament.by_number[each]) for each in pairing.players)
    return f" {words.score(pairing)} ".join(names)


def podium(tournament: Tournament) -> Screen:
    ranks, title = medallists(tournament), f"**{words.title(tournament)}**"
    if not ranks:
        return panel(
            tr(
                "{tournament} is over, with no champion: nobody who showed up scored.",
                tournament=title,
            )
        )
    champions = [each.entrant for each in ranks if each.place == 1]
    text = trn(
        "{players} is the champion of {tournament}!",
        "{players} are the champions of {tournament}!",
        len(champions),
        players=listed([words.name(tournament, e) for e in champions], most=MOST_CHAMPIONS_NAMED),
        tournament=title,
    )
    named = ranks[: max(3, min(len(champions), MOST_CHAMPIONS_NAMED))]
    # The picture cannot letter every script, so these lines always have the names.
    rows = [
        f"{MEDALS[each.place]} **{words.name(tournament, each.entrant)}**"
        f" · {words.points(each.points)}"
        for each in named
    ]
    steps = tuple(
        PodiumStep(each.place, words.label(tournament, each.entrant), words.points(each.points))
        for each in ranks[:3]
    )
    places = "; ".join(f"{each.place}. {each.name}, {each.score}" for each in steps)
    alt = tr("The podium: {places}", places=places)
    picture = Picture("podium", alt, draw_podium, (tournament.name, steps))
    pings = tuple(each.entrant.user_id for each in named if not each.entrant.erased)
    called = "-# " + " ".join(f"<@{each}>" for each in pings) if pings else None
    return Screen((f"## 🏆 {text}", picture, lines(*rows, called)), pings=pings)


def _sign_up(tournament: Tournament, lapses_at: float) -> Screen:
    if (at := tournament.starts_at) is None:
        when = tr(
            "An organiser will start it. If not, it closes {when}.", when=countdown(lapses_at)
        )
    else:
        when = tr("It starts {date}, {when}.", date=f"<t:{at:.0f}:F>", when=countdown(at))
    top, terms = lines(heading(tournament), when), words.terms(tournament)
    field = _field(tournament, ROOM - len(top + terms))
    return panel(top, terms, field, [*_entry_buttons(tournament), start_button(tournament)])


def _field(tournament: Tournament, room: int) -> str:
    names = [words.name(tournament, each, IN_A_LIST) for each in tournament.active]
    count = f"**{trn('{count} player', '{count} players', len(names))}**"
    if len(names) < FEWEST_PLAYERS and tournament.stage is Stage.SIGN_UP:
        count += " · " + tr("at least {least} are needed", least=FEWEST_PLAYERS)
    return lines(count, words.fitted(names, room - len(count), len(names), ", "))


def _entry_buttons(tournament: Tournament) -> list[Button]:
    if not entries.has_round_to_come(tournament):
        return []
    leave = leave_button(tournament)
    away = len(tournament.active) < len(tournament.entrants)
    return (
        [join_button(tournament), leave]
        if away or entries.takes_latecomers(tournament)
        else [leave]
    )


def _tables_menu(tournament: Tournament, pairings: Sequence[Pairing]) -> Menu:
    tables = [Option(label(tournament, p), str(p.number)) for p in pairings if p.match_id]
    return Menu(tr("Look at a table…"), control_for("watch", tournament), tables)


def standings_button(tournament: TournamentSummary) -> Button:
    return Button(tr("Standings"), control_for("standings", tournament, 0))


def _pairings_button(tournament: TournamentSummary) -> Button:
    return Button(tr("Pairings"), control_for("pairings", tournament, 0))
