"""A tournament's live message, the pages behind it, and its podium."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option
from cogs.core.finding import MOST_CHOICES
from cogs.core.paging import pager
from cogs.core.screen import Picture, Screen, panel
from cogs.tournaments import words
from cogs.tournaments.fitting import fitted, paged, room
from cogs.tournaments.words import Links
from host.tournaments import IN_A_LIST, Pairing, Stage, Tournament, TournamentSummary, entries
from host.tournaments.rounds import FEWEST_PLAYERS
from host.tournaments.standings import Rank, medallists, standings
from render.language import tr, trn
from render.text import MEDALS, countdown, lines, listed
from render.tournaments.podium import PodiumStep, draw_podium

MOST_ON_A_STEP = 8


def control_for(action: str, tournament: TournamentSummary, *arguments: object) -> Control:
    return Control(f"tournament.{action}", ":".join(map(str, (tournament.id, *arguments))))


def heading(tournament: TournamentSummary, stage: str = "") -> str:
    return f"### 🏆 {words.title(tournament)}\n**{stage or words.stage(tournament)}**"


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
    top, buttons = heading(tournament), [standings_button(tournament), _pairings_button(tournament)]
    if tournament.stage is not Stage.RUNNING:
        if tournament.stage is Stage.FINISHED and tournament.rounds_left:
            early = tr("It ended early, since those who were left could not all be paired anew.")
            top = lines(top, f"-# {early}")
        return panel(top, _leaders(tournament, room(top, buttons)), buttons)
    shown, own = tournament.current[:MOST_CHOICES], _own_buttons(tournament)
    unlinked = any(each.match_id and each.match_id not in links for each in shown)
    menu = [_tables_menu(tournament, shown)] if unlinked else None
    left = room(top, menu, buttons, own)
    rows = [words.pairing_line(tournament, each, links) for each in tournament.current]
    tables = fitted(rows, left / 2 if tournament.has_results else left)
    leaders = _leaders(tournament, room(top, tables, menu, buttons, own))
    return panel(top, tables, menu, leaders, buttons, own)


def standings_page(tournament: Tournament, page: int, user_id: int) -> Screen:
    """The reader's own place is on every page."""
    top, ranks = heading(tournament), standings(tournament)
    playing = tournament.stage is Stage.RUNNING and tournament.pairing_of(user_id)
    own = _own_buttons(tournament) if playing else _entry_buttons(tournament)

    def buttons(page: int, pages: int) -> list[Button]:
        turners = pager(page, pages, partial(control_for, "standings", tournament))
        return [*turners, _pairings_button(tournament)]

    if not tournament.has_results:
        top = lines(top, tr("There are no results yet."))
        return panel(top, _field(tournament, room(top, buttons(0, 1), own)), buttons(0, 1), own)
    row = partial(words.rank_line, tournament)
    mine = next((each for each in ranks if each.entrant.user_id == user_id), None)
    below = lines("⋯", row(mine)) if mine else None
    pages = paged(ranks, room(top, lines(words.legend(), below), buttons(0, 2), own), row)
    shown = pages[page := page % len(pages)]
    table = lines(words.legend(), *map(row, shown), None if mine in shown else below)
    return panel(top, table, buttons(page, len(pages)), own)


def pairing_pages(tournament: Tournament) -> list[list[Pairing]]:
    """The latest round first, with room for a link to every table."""
    links = {each.match_id or -1: "https://discord.com" for each in tournament.pairings}
    menu, buttons = [_tables_menu(tournament, ())], _pairings_buttons(tournament, 0, 2)
    return [
        page
        for round_ in range(tournament.round, 0, -1)
        for page in paged(
            (each for each in tournament.pairings if each.round == round_),
            room(heading(tournament), menu, buttons),
            lambda pairing: words.pairing_line(tournament, pairing, links),
        )
    ]


def pairings_page(
    tournament: Tournament, pages: Sequence[Sequence[Pairing]], page: int, links: Links
) -> Screen:
    shown = pages[page]
    return panel(
        heading(tournament, words.round_name(shown[0].round)),
        lines(*(words.pairing_line(tournament, each, links) for each in shown)),
        [_tables_menu(tournament, shown)],
        _pairings_buttons(tournament, page, len(pages)),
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
    champions = [words.name(tournament, e.entrant, IN_A_LIST) for e in ranks if e.place == 1]
    text = trn(
        "{players} is the champion of {tournament}!",
        "{players} are the champions of {tournament}!",
        len(champions),
        players=listed(champions, most=2),
        tournament=title,
    )
    # The picture cannot letter every script, so these lines always have the names.
    rows = [_step(tournament, list(step)) for _, step in groupby(ranks, lambda rank: rank.place)]
    steps = tuple(
        PodiumStep(each.place, words.label(tournament, each.entrant), words.points(each.points))
        for each in ranks
    )
    places = "; ".join(f"{each.place}. {each.name}, {each.score}" for each in steps)
    alt = tr("The podium: {places}", places=places)
    picture = Picture("podium", alt, draw_podium, (tournament.name, steps))
    pings = tuple(e.entrant.user_id for e in ranks[:MOST_ON_A_STEP] if not e.entrant.erased)
    called = "-# " + " ".join(f"<@{each}>" for each in pings) if pings else None
    return Screen((f"### 🏆 {text}", picture, lines(*rows, called)), pings=pings)


def _step(tournament: Tournament, sharing: Sequence[Rank]) -> str:
    rank, names = (
        sharing[0],
        [f"**{words.name(tournament, e.entrant, IN_A_LIST)}**" for e in sharing],
    )
    parts = (
        f"{MEDALS[rank.place]} {listed(names, most=MOST_ON_A_STEP)}",
        words.points(rank.points),
        words.tie_break(rank, standings(tournament)),
    )
    return " · ".join(filter(None, parts))


def _sign_up(tournament: Tournament, lapses_at: float) -> Screen:
    if (at := tournament.starts_at) is None:
        when = "-# " + tr(
            "An organiser will start it. If not, it closes {when}.", when=countdown(lapses_at)
        )
    else:
        when = tr("It starts {date}, {when}.", date=f"<t:{at:.0f}:F>", when=countdown(at))
    top, terms = lines(heading(tournament), when), words.terms(tournament)
    buttons = [*_entry_buttons(tournament), start_button(tournament)]
    return panel(top, terms, _field(tournament, room(top, terms, buttons)), buttons)


def _field(tournament: Tournament, left: float) -> str:
    names = [words.name(tournament, each, IN_A_LIST) for each in tournament.active]
    count = f"**{trn('{count} player', '{count} players', len(names))}**"
    if len(names) < FEWEST_PLAYERS and tournament.stage is Stage.SIGN_UP:
        count += " · " + tr("at least {least} are needed", least=FEWEST_PLAYERS)
    return lines(count, fitted(names, left - 1, ", "))


def _leaders(tournament: Tournament, left: float) -> str | None:
    if not tournament.has_results:
        return None
    ranks = [words.rank_line(tournament, each) for each in standings(tournament)]
    return lines(words.legend(), fitted(ranks, left - 2))


def _own_buttons(tournament: Tournament) -> list[Button]:
    return [match_button(tournament), *_entry_buttons(tournament)]


def _pairings_buttons(tournament: Tournament, page: int, pages: int) -> list[Button]:
    turners = pager(page, pages, partial(control_for, "pairings", tournament))
    return [*turners, standings_button(tournament)]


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
