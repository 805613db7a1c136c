"""A tournament's live message, the pages behind it, and its podium."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option
from cogs.core.finding import MOST_CHOICES
from cogs.core.fitting import fitted, paged, room
from cogs.core.paging import pager
from cogs.core.screen import Picture, Screen, panel
from cogs.tournaments import words
from cogs.tournaments.words import Links
from host.tournaments import Pairing, Stage, Tournament, TournamentSummary, entries
from host.tournaments.rounds import FEWEST_PLAYERS
from host.tournaments.standings import Rank, medallists, standings
from render.language import phrase, tr, trn
from render.podium import PodiumStep, draw_podium
from render.text import MEDALS, countdown, lines, listed

MOST_ON_A_STEP = 8

_BUTTONS = {
    "join": (phrase("Join"), ButtonStyle.success),
    "leave": (phrase("Leave"), ButtonStyle.secondary),
    "start": (phrase("Start"), ButtonStyle.primary),
    "match": (phrase("My match"), ButtonStyle.primary),
    "standings": (phrase("Standings"), ButtonStyle.secondary),
    "pairings": (phrase("Pairings"), ButtonStyle.secondary),
    "manage": (phrase("Back"), ButtonStyle.secondary),
    "export": (phrase("Export CSV"), ButtonStyle.secondary),
    "move": (phrase("Move it here"), ButtonStyle.secondary),
    "cancel": (phrase("Cancel the tournament"), ButtonStyle.danger),
    "remove": (phrase("Remove"), ButtonStyle.danger),
    "reinstate": (phrase("Let them back in"), ButtonStyle.primary),
}


def control_for(action: str, tournament: TournamentSummary, *arguments: object) -> Control:
    return Control(f"tournament.{action}", ":".join(map(str, (tournament.id, *arguments))))


def button(action: str, tournament: TournamentSummary, number: int = 0, *more: int) -> Button:
    """`number` is a page's or an entrant's. An "ask-" action looks like the one it confirms."""
    label, style = _BUTTONS[action.removeprefix("ask-")]
    return Button(tr(label), control_for(action, tournament, number, *more), style)


def heading(tournament: TournamentSummary, stage: str = "") -> str:
    return f"### 🏆 {words.title(tournament)}\n**{stage or words.stage(tournament)}**"


def live(tournament: Tournament, links: Links) -> Screen:
    if tournament.stage is Stage.SIGN_UP:
        return _sign_up(tournament)
    top, pages = heading(tournament), [button(to, tournament) for to in ("standings", "pairings")]
    if not tournament.round:
        return panel(top, [button("match", tournament)] if tournament.restored else None)
    if tournament.stage is Stage.FINISHED and tournament.rounds_left:
        top += "\n-# " + tr(
            "It ended early, since those who were left could not all be paired anew."
        )
    if tournament.stage is not Stage.RUNNING:
        return panel(top, _leaders(tournament, room(top, controls=1)), pages)
    if tournament.restored:
        top += "\n-# " + tr("After a restore, the clocks wait until a player presses **My match**.")
    shown = tournament.current[:MOST_CHOICES]
    unlinked = any(each.match_id and each.match_id not in links for each in shown)
    left = room(top, controls=3 + unlinked)
    rows = [words.pairing_line(tournament, each, links) for each in tournament.current]
    tables = fitted(rows, left / 2 if tournament.has_results else left)
    return panel(
        top,
        tables,
        [_tables_menu(tournament, shown)] if unlinked else None,
        _leaders(tournament, room(top, tables, controls=3 + unlinked)),
        pages,
        [button("match", tournament), *_entry_buttons(tournament)],
    )


def standings_page(tournament: Tournament, page: int, user_id: int) -> Screen:
    """The reader's own place is on every page."""
    if not tournament.round:
        return live(tournament, {})
    top, row = heading(tournament), partial(words.rank_line, tournament)
    ranks = standings(tournament) if tournament.has_results else []
    own = next((each for each in ranks if each.entrant.user_id == user_id), None)
    legend = words.legend() if ranks else tr("There are no results yet.")
    below = lines("⋯", row(own)) if own else None
    pages = paged(ranks, room(top, legend, below, controls=3), row)
    shown = pages[page := page % len(pages)]
    turners = pager(page, len(pages), partial(control_for, "standings", tournament))
    playing = tournament.stage is Stage.RUNNING and tournament.pairing_of(user_id)
    return panel(
        top,
        lines(legend, *map(row, shown), None if own in shown else below),
        [*turners, button("pairings", tournament)],
        [*([button("match", tournament)] if playing else []), *_entry_buttons(tournament)],
    )


def pairing_pages(tournament: Tournament) -> list[list[Pairing]]:
    """The latest round first, with room for a link to every table."""
    links = {each.match_id or -1: "https://discord.com" for each in tournament.pairings}
    left = room(heading(tournament), controls=3)
    row = partial(words.pairing_line, tournament, links=links)
    rounds = [list(round_) for _, round_ in groupby(tournament.pairings, lambda each: each.round)]
    return [page for round_ in reversed(rounds) for page in paged(round_, left, row)]


def pairings_page(
    tournament: Tournament, pages: Sequence[Sequence[Pairing]], page: int, links: Links
) -> Screen:
    turners = pager(page, len(pages), partial(control_for, "pairings", tournament))
    return panel(
        heading(tournament, words.round_name(pages[page][0].round)),
        lines(*(words.pairing_line(tournament, each, links) for each in pages[page])),
        [_tables_menu(tournament, pages[page])],
        [*turners, button("standings", tournament)],
    )


def option(tournament: Tournament, pairing: Pairing) -> Option:
    names = (words.label(tournament, tournament.by_number[each]) for each in pairing.players)
    label = f" {words.score(pairing)} ".join(names)
    return Option(label, str(pairing.number), description=words.round_name(pairing.round))


def podium(tournament: Tournament) -> Screen:
    ranks, title = medallists(tournament), f"**{words.title(tournament)}**"
    if not ranks:
        text = phrase("{tournament} is over, with no champion: nobody who showed up scored.")
        return panel(tr(text, tournament=title))
    champions = [words.name(tournament, e.entrant) for e in ranks if e.place == 1]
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
    names = [f"**{words.name(tournament, each.entrant)}**" for each in sharing]
    who = f"{MEDALS[sharing[0].place]} {listed(names, most=MOST_ON_A_STEP)}"
    why = words.tie_break(sharing[0], standings(tournament))
    return words.dotted(who, words.points(sharing[0].points), why)


def _sign_up(tournament: Tournament) -> Screen:
    if tournament.restored:
        when = tr("After a restore, it waits for an organiser to start it.")
    elif (at := tournament.starts_at) is None:
        closes = countdown(tournament.lapses_at)
        when = "-# " + tr("An organiser will start it. If not, it closes {when}.", when=closes)
    else:
        when = tr("It starts {date}, {when}.", date=f"<t:{at:.0f}:F>", when=countdown(at))
    names = [words.name(tournament, each) for each in tournament.active]
    count = f"**{trn('{count} player', '{count} players', len(names))}**"
    if len(names) < FEWEST_PLAYERS:
        count += " · " + tr("at least {least} are needed", least=FEWEST_PLAYERS)
    top, terms = lines(heading(tournament), when), words.terms(tournament)
    field = lines(count, fitted(names, room(top, terms, count, controls=2), ", "))
    return panel(top, terms, field, [button(to, tournament) for to in ("join", "leave", "start")])


def _leaders(tournament: Tournament, left: float) -> str | None:
    ranks = [words.rank_line(tournament, each) for each in standings(tournament)]
    return lines(words.legend(), fitted(ranks, left - 2)) if tournament.has_results else None


def _entry_buttons(tournament: Tournament) -> list[Button]:
    if not entries.has_round_to_come(tournament):
        return []
    away = len(tournament.active) < len(tournament.entrants)
    actions = ("join", "leave") if away or entries.takes_latecomers(tournament) else ("leave",)
    return [button(each, tournament) for each in actions]


def _tables_menu(tournament: Tournament, pairings: Sequence[Pairing]) -> Menu:
    tables = [option(tournament, each) for each in pairings if each.match_id]
    return Menu(tr("Look at a table…"), control_for("watch", tournament), tables)
