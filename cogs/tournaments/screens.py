"""A tournament's live message, the pages behind it, and its podium."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option
from cogs.core.paging import pager, pages_of
from cogs.core.screen import Picture, Screen, panel
from cogs.tournaments import words
from cogs.tournaments.words import IN_A_LIST, Links
from engine.jaipur.match import JAIPUR
from host.tournaments import Pairing, Stage, Tournament, TournamentSummary, entries
from host.tournaments.rounds import FEWEST_PLAYERS
from host.tournaments.standings import medallists, standings
from render.language import tr, trn
from render.text import countdown, lines, listed, visible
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


def start_button(tournament: TournamentSummary) -> Button:
    return Button(tr("Start"), control_for("start", tournament), ButtonStyle.primary)


def match_button(tournament: TournamentSummary) -> Button:
    return Button(tr("My match"), control_for("match", tournament), ButtonStyle.primary)


def live(tournament: Tournament, ends_at: float, links: Links) -> Screen:
    """`ends_at` is the tournament's, in Unix time."""
    if tournament.stage is Stage.SIGN_UP:
        return _sign_up(tournament, ends_at)
    if not tournament.round:
        return panel(heading(tournament))
    top, tables = heading(tournament), ""
    if tournament.stage is Stage.RUNNING:
        top = lines(top, "-# " + words.round_ends(ends_at))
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
        lines(caption, leaders, legend),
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
    playing = tournament.stage is Stage.RUNNING and tournament.pairing_of(user_id)
    return panel(
        heading(tournament),
        lines(*rows, words.legend()),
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
    names = (visible(words.raw_name(tournament.by_number[each])) for each in pairing.players)
    return f" {words.score(pairing)} ".join(names)


def podium(tournament: Tournament) -> Screen:
    ranks, title = medallists(tournament), f"**{words.title(tournament)}**"
    if not ranks:
        return panel(tr("{tournament} is over, with no champion: nobody scored.", tournament=title))
    champions = [each.entrant for each in ranks if each.place == 1][:MOST_CHAMPIONS_NAMED]
    text = trn(
        "{players} is the champion of {tournament}!",
        "{players} are the champions of {tournament}!",
        len(champions),
        players=listed([words.name(each) for each in champions]),
        tournament=title,
    )
    rows = [
        f"{words.MEDALS[each.place]} "
        + (words.name(each.entrant) if each.entrant.erased else f"<@{each.entrant.user_id}>")
        + f" · {words.points(each.points)}"
        for each in ranks[: max(3, len(champions))]
    ]
    steps = tuple(
        PodiumStep(each.place, words.raw_name(each.entrant), words.points(each.points))
        for each in ranks[:3]
    )
    places = "; ".join(f"{each.place}. {visible(each.name)}, {each.score}" for each in steps)
    alt = tr("The podium: {places}", places=places)
    picture = Picture("podium", alt, draw_podium, (tournament.name, steps))
    pings = tuple(each.entrant.user_id for each in ranks[: len(rows)] if not each.entrant.erased)
    return Screen((f"## 🏆 {text}", picture, lines(*rows)), pings=pings)


def _sign_up(tournament: Tournament, lapses_at: float) -> Screen:
    if (at := tournament.starts_at) is None:
        when = tr(
            "An organiser will start it. If not, it closes {when}.", when=countdown(lapses_at)
        )
    else:
        when = tr("It starts {date}, {when}.", date=f"<t:{at:.0f}:F>", when=countdown(at))
    names = [words.name(each, IN_A_LIST) for each in tournament.active]
    count = f"**{trn('{count} player', '{count} players', len(names))}**"
    if len(names) < FEWEST_PLAYERS:
        count += " · " + tr("at least {least} are needed", least=FEWEST_PLAYERS)
    top = lines(heading(tournament), when)
    terms = words.terms(tournament, JAIPUR.live_seconds)
    field = words.fitted(names, ROOM - len(top + terms + count), len(names), ", ")
    return panel(
        top, terms, lines(count, field), [*_entry_buttons(tournament), start_button(tournament)]
    )


def _entry_buttons(tournament: Tournament) -> list[Button]:
    if not entries.has_round_to_come(tournament):
        return []
    leave = Button(tr("Leave"), control_for("leave", tournament))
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
