"""Jaipur's messages: the challenge, the table, the hands and the score sheets."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached
from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.presenter import Presenter, Switch, clock_buttons, closing_buttons, next_match_button
from cogs.core.screen import Part, Picture, Screen, panel, plain
from cogs.core.wording import clock_note, name_of, no_winner, result_notes, uncounted_note
from cogs.jaipur import rules
from cogs.jaipur.hand import Draft, MoveControls
from engine.jaipur.game import JAIPUR
from engine.jaipur.scoring import Result
from engine.jaipur.views import MatchView, TraderView
from host import Pace, Snapshot, Source, Summary, Uncounted
from host.match.clock import MINUTE
from render.jaipur import text, text_board
from render.jaipur.hand import draw_hand
from render.jaipur.sheet import draw_sheet
from render.jaipur.table import draw_table
from render.jaipur.text import Names
from render.language import current, phrase, tr
from render.text import bold, countdown, duration, lines, shortened

_BESTS = {"round": phrase("Best round: {rupees}"), "sale": phrase("Biggest sale: {rupees}")}
_RESIGNED = (phrase("{name} resigned."), phrase("You resigned."))
_TIMED_OUT = (phrase("{name} lost on time."), phrase("You lost on time."))
_WON = (phrase("{name} wins the match"), phrase("You win the match"))
_FOUR_LABELS = 22  # the letters that fit a phone
# The letters of a name in a sentence, in the table's heading, and where two share a line.
_NAME, _FULL_NAME, _BRIEF_NAME = 15, 20, 10

_LENGTHS = {"match": (140, 45 * MINUTE), "round": (55, 20 * MINUTE)}  # moves, and time if live
_LASTS = {
    Pace.LIVE: phrase("about {moves} moves in {time}"),
    Pace.RELAXED: phrase("about {moves} moves, which can take weeks"),
    Pace.SLOW: phrase("about {moves} moves, which can take months"),
}

CONFIRM_MOVES = Switch(
    "confirm",
    phrase("Confirm moves"),
    phrase("In Jaipur, a move that you tap waits for a second tap."),
)


class JaipurPresenter(Presenter[MatchView]):
    game = JAIPUR
    title = "Jaipur"
    default_pace = Pace.RELAXED
    start_command = "/jaipur challenge"
    points_name = phrase("seals")
    points_art = ("render.jaipur", "seal")
    has_hands = True
    hand_action = "jaipur.resign"
    switches = (CONFIRM_MOVES,)

    def lobby(self, match: Summary, *, pings: bool) -> Screen:
        invited = match.terms.invited_id
        invitation = phrase("{player} challenges {rival} to **Jaipur**!")
        if match.terms.rematch_of:
            invitation = phrase("{player} challenges {rival} to a rematch of **Jaipur**!")
        elif not invited:
            invitation = phrase("{player} challenges anyone to **Jaipur**!")
        expiry = tr("expires {when}", when=countdown(match.deadline or 0))
        small_print = [*self.terms(match), expiry]
        if invited and not pings:
            small_print.append(tr("no ping, as an earlier challenge went unaccepted"))
        buttons = [
            Button(tr("Accept"), Control.on(match, "join"), ButtonStyle.success),
            *([Button(tr("Decline"), Control.on(match, "decline"))] if invited else []),
            Button(tr("Withdraw"), Control.on(match, "withdraw")),
        ]
        return plain(
            lines(
                "🐪 " + tr(invitation, player=bold(name_of(match.seats[0])), rival=f"<@{invited}>"),
                f"-# {' · '.join(small_print)}",
                uncounted_note(match),
            ),
            buttons,
            pings=[invited] if invited and pings else [],
        )

    def terms(self, match: Summary) -> list[str]:
        options = match.terms.options
        moves, seconds = _LENGTHS[str(options["length"])]
        return [
            *super().terms(match),
            *([tr("one round")] if options["length"] == "round" else []),
            *([tr("herds open")] if options["herds"] == "open" else []),
            tr(_LASTS[match.terms.pace], moves=moves, time=duration(seconds)),
        ]

    def table(self, match: Snapshot[MatchView]) -> Screen:
        match = as_staked(match)
        view, who = match.view, names_for(match)
        stage = tr("round {number}", number=view.round_number)
        brief = match.text_board or match.result
        news = _news(match) if brief else text.news(view, who, emoji=True)
        in_full = who if match.text_board else names_for(match, _FULL_NAME)  # room permitting
        playing = [*self.hand_button(match), *clock_buttons(match), _log(match), _rules(match)]
        return panel(
            lines(f"-# Jaipur · {match.name} · {stage}", text.versus(in_full)),
            *board(view, match.public, who, (), as_text=match.text_board),
            lines(news, _status(match)),
            playing if match.running else _closing(match),
            framed=False,
        )

    def hand(self, match: Snapshot[MatchView], draft: str) -> Screen:
        match = as_staked(match)
        view, seat, who = match.view, match.seat or 0, names_for(match)
        unseen = 1 + match.terms.computers  # a computer answers before your own move can be read
        hands = [seat] if match.running else []  # a result needs the room
        cards = board(view, match.public, who, hands, unseen, as_text=match.text_board)
        if not match.running:
            buttons = [*next_match_button(match), *_closing(match)]
            return panel(_heading(match), *cards, _ending(match), buttons, framed=False)
        if seat in match.awaited or not match.awaited:
            return _playing(match, cards, Draft.parse(draft))
        waiting = [*next_match_button(match), *clock_buttons(match)]
        news = lines(_news(match), _status(match))
        if match.uncounted is Uncounted.RESTORED:  # the table has room to say why
            news = lines(_news(match), _to_move(match), _brief_clock(match))
        elif match.uncounted and match.source.allows.refereed and match.turn <= 1:
            news = _status(match)  # whose two notes leave no room for your own first move
        return panel(_heading(match), *cards, news, waiting, _extras(match), framed=False)

    def sheets(self, match: Snapshot[MatchView]) -> Sequence[Callable[[], Screen]]:
        results = match.public.results
        return [partial(_sheet, match, results[: n + 1]) for n in range(len(results))]

    def frame(self, match: Snapshot[MatchView]) -> Sequence[Part]:
        match = as_staked(match)
        view, who = match.view, names_for(match, _BRIEF_NAME)
        last = [text.move_made(turn, who, emoji=False) for turn in view.round.history[-1:]]
        if result := view.round.result:
            last.append(text.verdict(result, view.round_number, who, view.seals_to_win))
        elif match.result:
            last.append(departure(match, who))
        news = " ".join(last) or text.versus(who)
        return [*board(view, match.public, who, (0, 1), as_text=match.text_board), f"-# {news}"]

    def replay_steps(self, frame: Snapshot[MatchView]) -> Sequence[Snapshot[MatchView]]:
        """A round's last move also deals the next, so its final table is put back in."""
        if frame.view.round.history or not frame.view.earlier or frame.result:
            return (frame,)
        view, public = (
            replace(each, round=each.earlier[-1], earlier=each.earlier[:-1])
            for each in (frame.view, frame.public)
        )
        return (replace(frame, view=view, public=public), frame)

    def introduction(self) -> Sequence[Part]:
        return [
            tr(
                "## 🐪 Jaipur\n"
                "A trading duel: gather goods, sell them at the right moment, and win two seals.\n"
                "- `/jaipur challenge` plays a friend. Your hand comes by DM, or with "
                "`/jaipur hand`.\n"
                "- Tap to move, or type `/jaipur take`, `/jaipur camels`, `/jaipur exchange` or "
                "`/jaipur sell`."
            ),
            self.ways_in(),
            [
                Button(tr("Play the computer"), Control("jaipur.practice")),
                Button(tr("Rules"), Control("rules", JAIPUR.name)),
            ],
        ]

    def ways_in(self) -> list[Button]:
        return [
            Button(tr("Today's deal"), Control("jaipur.daily")),
            Button(tr("Learn"), Control("jaipur.tutorial")),
        ]

    def points(self, count: int) -> str:
        return text.seals(count)

    def news(self, match: Snapshot[MatchView]) -> str:
        who = [None if seat == match.seat else bold(name_of(match.seats[seat])) for seat in (0, 1)]
        return text.news(match.view, who, emoji=False, pay=False)

    def hand_button(self, match: Summary) -> list[Button]:
        return [Button(tr("My hand"), Control.on(match, "jaipur.hand"), ButtonStyle.primary)]

    def rule_pages(self) -> Sequence[Sequence[Part]]:
        return rules.pages()

    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        return [
            tr(line, rupees=f"**{text.rupees(feats[feat][1])}**")
            for feat, line in _BESTS.items()
            if feat in feats
        ]


def names_for(match: Snapshot[MatchView], room: int = _NAME) -> list[str | None]:
    """Each with the emblem that stands for it in pictures. A text board says "you" instead."""
    names = [bold(shortened(name_of(seat), room)) for seat in match.seats]
    if match.text_board:
        return [None if seat == match.seat else name for seat, name in enumerate(names)]
    return [f"{emblem} {name}" for emblem, name in zip(text.EMBLEMS, names, strict=True)]


def as_staked(match: Snapshot[MatchView]) -> Snapshot[MatchView]:
    """The daily deal is played for rupees, so it is shown with no seals."""
    if match.source is not Source.DAILY:
        return match
    view, public = (replace(v, seals=(0, 0), seals_to_win=0) for v in (match.view, match.public))
    return replace(match, view=view, public=public)


def departure(match: Snapshot[MatchView], who: Names) -> str:
    """How a finished match ended, unless it was played out."""
    if match.view.winner is None:
        return f"**{no_winner(match)}**"
    if (gone := match.departure(1 - match.view.winner)) is None:
        return ""
    return text.about(who[gone.seat], *(_TIMED_OUT if gone.timed_out else _RESIGNED))


def board(
    view: MatchView,
    public: MatchView,
    who: Names,
    hands: Sequence[int],
    unseen: int = 1,
    *,
    as_text: bool,
) -> list[Part]:
    """The table, with what the last `unseen` moves brought to it, and these seats' hands."""
    if as_text:
        return [text_board.table(view, who, hands)]
    traders = view.round.traders
    return [table_picture(public, unseen), *(hand_picture(traders[n], n) for n in hands)]


def _in_language(*subject: Hashable) -> Hashable:
    return *subject, current()


@cached(LRUCache(64), _in_language, Lock())  # three messages show each
def table_picture(spectators: MatchView, unseen: int = 1) -> Picture:
    round_ = spectators.round
    subject = (spectators, round_.new_cards(unseen), (round_.known_goods(0), round_.known_goods(1)))
    return Picture("table", text.table_alt(spectators), draw_table, subject)


@cached(LRUCache(2000), _in_language, Lock())  # a rival's move changes none
def hand_picture(trader: TraderView, seat: int) -> Picture:
    return Picture(f"hand-{seat}", text.hand_alt(trader, seat), draw_hand, (trader, seat))


def sheet_picture(results: Sequence[Result], to_win: int = 2) -> Picture:
    """The last of these rounds."""
    winners = [result.winner for result in results]
    subject = (results[-1], len(results), (winners.count(0), winners.count(1)), to_win)
    return Picture("sheet", text.sheet_alt(*subject[:2], to_win), draw_sheet, subject)


def _heading(match: Snapshot[MatchView]) -> str:
    """A hand's. The opponent comes first, since that is how a player tells their matches apart."""
    rival = names_for(match)[1 - (match.seat or 0)]
    if match.practice:  # a level is also the `phrase` that names it among the command's choices
        return f"-# {rival} ({tr(match.terms.level)}) · {tr('Practice')} · {match.name}"
    daily = f" · {tr('Daily deal')}" if match.source is Source.DAILY else ""
    return f"-# {rival}{daily} · {match.name}"


def _news(match: Snapshot[MatchView]) -> str:
    return text.brief_news(match.view, names_for(match), emoji=not match.text_board)


def _brief_clock(match: Snapshot[MatchView]) -> str:
    """In a hand there is no room to say why it is stopped, or does not count."""
    clock = clock_note(match).strip()
    if clock and match.deadline is None:
        clock = "-# " + tr("The clock is stopped")
    restored = clock and match.uncounted is Uncounted.RESTORED
    return f"{clock} · {tr('unrated')}" if restored else clock


def _playing(match: Snapshot[MatchView], cards: Sequence[Part], draft: Draft) -> Screen:
    view, begun = match.view, draft != Draft()
    control = partial(Control.on, match)
    controls = MoveControls(view.round, control, view.legal_moves(), match.text_board)
    return panel(
        lines(_heading(match), _brief_clock(match)),
        *cards,
        *controls.parts(draft, lines(None if begun else _news(match), _to_move(match))),
        None if begun else _extras(match),
        framed=False,
    )


def _extras(match: Snapshot[MatchView]) -> list[Button]:
    """One row of a phone. Where the labels are long, Hint takes the place of Rules."""
    hint = Button(tr("Hint"), Control.on(match, "jaipur.hint"), enabled=bool(match.awaited))
    log, resign = _log(match), Button(tr("Resign"), Control.on(match, "jaipur.resign"))
    if not match.practice:
        return [log, _rules(match), resign]
    four = [hint, log, _rules(match), resign]
    return four if sum(len(each.label) for each in four) <= _FOUR_LABELS else [hint, log, resign]


def _to_move(match: Snapshot[MatchView]) -> str:
    mover = match.view.round.to_move
    if not match.awaited:
        return tr("{name} is thinking…", name=names_for(match)[mover])
    if mover != match.seat:
        return tr("{name} to move", name=names_for(match)[mover])
    yours = f"**{tr('Your move')}**"
    return yours if match.text_board else f"{text.EMBLEMS[mover]} {yours}"


def _status(match: Snapshot[MatchView]) -> str:
    if match.running:
        # A restore is the one reason not to count that can arise in the middle of a match.
        noted = match.turn <= 1 or match.uncounted is Uncounted.RESTORED
        return lines(_to_move(match) + clock_note(match), uncounted_note(match) if noted else None)
    who, winner = names_for(match), match.view.winner
    trophy = "" if match.text_board else "🏆 "
    won = None if winner is None else f"### {trophy}{text.about(who[winner], *_WON)}"
    brief = [text.called(name) for name in names_for(match, _BRIEF_NAME)]
    if not match.text_board and any(len(seat.name) > _BRIEF_NAME for seat in match.seats):
        brief = [*text.EMBLEMS]
    return lines(departure(match, who), won, result_notes(match, text.seals, brief))


def _ending(match: Snapshot[MatchView]) -> str:
    """The daily deal's own result follows, under the hand."""
    news = _news(match) if match.view.round.result else None
    if match.source is Source.DAILY:
        return news or departure(match, names_for(match))
    return lines(news, _status(match))


def _closing(match: Snapshot[MatchView]) -> list[Button]:
    review = Button(tr("Review"), Control.on(match, "jaipur.review"))
    return [*closing_buttons(match), review, _log(match)] if match.source.allows.rematch else []


def _log(match: Summary) -> Button:
    return Button(tr("Log"), Control.on(match, "jaipur.log"))


def _rules(match: Summary) -> Button:
    return Button(tr("Rules"), Control.on(match, "rules", JAIPUR.name))


def _sheet(match: Snapshot[MatchView], results: Sequence[Result]) -> Screen:
    who, to_win = names_for(match), as_staked(match).view.seals_to_win
    result, number = results[-1], len(results)
    return panel(
        lines(
            f"-# Jaipur · {match.name}" if match.seat is None else _heading(match),
            "### " + tr("Round {number} is scored", number=number),
            text.verdict(result, number, who, to_win),
            f"-# {text.ending(result)}",
        ),
        text_board.sheet(result, who) if match.text_board else sheet_picture(results, to_win),
    )
