"""What the host may rely on, whichever game it holds."""

from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import product
from random import Random

import pytest

from engine.errors import MoveError
from engine.game import AnyGame, Options
from engine.jaipur.game import JAIPUR
from engine.jodhpur.cards import Columns
from engine.jodhpur.race import JODHPUR
from engine.log import CLOSE, RESIGN, TIMEOUT, Entry, Position

MOST_MOVES = 3000


def other_jaipur_secrets(match, viewer):
    """The same match with the deck in another order."""
    round_ = match.rounds[-1]
    return replace(match, rounds=(*match.rounds[:-1], replace(round_, deck=round_.deck[::-1])))


def other_jodhpur_secrets(race, viewer):
    """The same race with the columns in another order and the rivals' guesses reversed."""
    return replace(
        race,
        columns=Columns(race.columns.right[::-1], race.columns.left[::-1]),
        guesses=tuple(
            guess.other if guess and seat != viewer else guess
            for seat, guess in enumerate(race.guesses)
        ),
    )


GAMES = [(JAIPUR, other_jaipur_secrets), (JODHPUR, other_jodhpur_secrets)]


@dataclass
class Playout:
    """One game of random moves, with every position on the way."""

    game: AnyGame
    seats: int
    options: Options
    other_secrets: object

    def __post_init__(self):
        rng = Random(f"{self.game.name} {self.seats} {self.options}")
        self.seed = rng.randbytes(32)
        self.positions = [self.opening()]
        while not (position := self.positions[-1]).over and len(position.log) < MOST_MOVES:
            seat = rng.choice([n for n in range(self.seats) if position.state.legal_moves(n)])
            move = rng.choice(position.state.legal_moves(seat))
            self.positions.append(position.after(Entry(seat, str(move))))
        self.states = [position.state for position in self.positions]

    def opening(self):
        return Position.opening(self.game, self.seed, self.seats, self.options)


@pytest.fixture(
    scope="module",
    params=[
        (game, seats, dict(zip(game.options, values, strict=True)), other_secrets)
        for game, other_secrets in GAMES
        for seats in game.seats
        for values in product(*game.options.values())
    ],
    ids=lambda table: f"{table[0].name}-{table[1]}-{table[2]}",
)
def playout(request):
    return Playout(*request.param)


def everything_in(value, seen):
    """Each part once, since views share most of theirs. `seen` keeps them, so no id is reused."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, tuple | list):
        for part in value:
            yield from everything_in(part, seen)


def test_random_play_ends_with_a_place_for_everyone(playout):
    *earlier, last = playout.states
    assert all(state.waiting_for and state.outcome is None for state in earlier)
    assert last.waiting_for == ()
    assert sorted(last.outcome.places) == list(range(1, playout.seats + 1))
    assert len(last.outcome.feats) == len(last.points) == playout.seats


def test_a_log_replays_exactly(playout):
    last = playout.positions[-1]
    assert playout.opening().replay(last.log) == last


def test_turns_never_go_back(playout):
    turns = [state.turn for state in playout.states]
    assert turns == sorted(turns)


def test_listed_moves_are_the_accepted_ones(playout):
    rng = Random(0)
    seats = range(playout.seats)
    seen = {move for state in playout.states for n in seats for move in state.legal_moves(n)}
    known = sorted(seen, key=str)
    for state, seat in product([*playout.states[::3], playout.states[-1]], seats):
        legal = state.legal_moves(seat)
        assert len(set(legal)) == len(legal)
        assert legal or seat not in state.waiting_for
        assert state.routine_move(seat) in (None, *legal)
        for move in (*legal, *rng.sample(known, min(len(known), 40))):
            if move in legal:
                state.play(seat, move)
            else:
                with pytest.raises(MoveError):
                    state.play(seat, move)


def test_notation_reads_back_and_leaves_the_logs_own_words_alone(playout):
    for state in playout.states[:-1]:
        for move in state.legal_moves(state.waiting_for[0]):
            assert playout.game.read(str(move)) == move
            assert str(move) not in (RESIGN, TIMEOUT, CLOSE)


def test_views_keep_secrets(playout):
    seen = {}
    for state, viewer in product(playout.states[:-1:3], (None, *range(playout.seats))):
        view = state.view(viewer)
        twin = replace(playout.other_secrets(state, viewer), seed=b"another seed")
        assert twin.view(viewer) == view
        assert not any(isinstance(part, bytes | type(state)) for part in everything_in(view, seen))


def test_the_computer_chooses_a_legal_move_from_a_view(playout):
    for state in playout.states[:-1:7]:
        seat = state.waiting_for[0]
        move = playout.game.choose(state.view(seat), "easy", Random(0), 0)
        assert move in state.legal_moves(seat)


@pytest.mark.parametrize("game", [JAIPUR, JODHPUR], ids=lambda game: game.name)
def test_long_text_is_refused_unread(game):
    with pytest.raises(MoveError, match="over 200 characters"):
        game.read("take " * 41)
