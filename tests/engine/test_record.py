import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import GAMES
from engine import record
from engine.jaipur.game import JAIPUR
from engine.jaipur.match import MatchState
from engine.jodhpur.race import JODHPUR
from engine.log import Entry, Position
from engine.record import RecordError, verify
from engine.shuffle import seed_hash
from tests.sim import sensible

SEED = bytes(range(32))


def written():
    options = {"herds": "hidden"}
    position, rng = Position.opening(GAMES["jaipur"], SEED, 2, options), Random(0)
    for _ in range(12):
        (seat,) = position.waiting_for
        position = position.after(Entry(seat, str(sensible(position.state.legal_moves(seat), rng))))
    position = position.after(Entry(1, "resign"))
    return record.write("amber-fort", ["Ásha", "B\x1b[2J"], SEED, options, position)


RAW = written()


def edited(**changes):
    return json.dumps(json.loads(RAW) | changes).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_verifies_however_an_editor_saved_it(encoding):
    saved = RAW.decode().replace("\n", "\r\n").encode(encoding)
    result = verify(saved, GAMES, f" `{seed_hash(SEED).upper()}` ")
    assert result.endswith("Ásha won. Score: Ásha 1, B?[2J 0.")


@pytest.mark.parametrize(
    ("raw", "fault"),
    [
        (edited(seed="ab" * 32), "does not match the record's hash"),
        (edited(seed="xyz"), '"seed" must be 64'),
        (edited(version=2), "upgrade"),
        (edited(game="chess"), '"game" must be'),
        (edited(players=["one"]), '"players" must be'),
        (edited(options={"herds": "wide"}), 'option "herds"'),
        (edited(moves=json.loads(RAW)["moves"][:-1]), "stop after 12"),
        (edited(moves=json.loads(RAW)["moves"][1:]), "move 1 is wrong: It is not your turn"),
        (edited(moves=json.loads(RAW)["moves"] * 2), "move 14 is wrong"),
        (edited(result={"places": [2, 1], "points": [0, 1]}), '"result" is not'),
        (edited(version=2, moves="another shape"), "upgrade"),
        (edited(version=True), '"version" should be a valid integer'),
        (edited(rules=2), '"rules" is unknown; upgrade'),
        (edited(options={"speed": "fast"}), '"options" may give only'),
        (edited(moves=[{"seat": "0"}]), 'move 1 is wrong: "seat" should be a valid integer'),
        (edited(moves=[{"seat": 0, "by": "player"}]), 'move 1 is wrong: "move" is missing'),
        (edited(moves=[0] * 600_000), "move 1 is wrong: it should be an object"),
        (RAW.replace(b'"take ', b'"Take '), "not a move in Jaipur's notation"),
        (RAW[:-20], "not JSON"),
        (b"[]", "not a match record"),
        (b"\xff\xff\xff\xff", "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"version": ' + b"9" * 100_000 + b"}", "not JSON"),
        (b" " * (record.MAX_BYTES + 1), "over 2,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_first_fault_is_named(raw, fault):
    with pytest.raises(RecordError, match=fault):
        verify(raw, GAMES)


def test_another_matchs_hash_is_refused():
    with pytest.raises(RecordError, match="--hash"):
        verify(RAW, GAMES, seed_hash(b"other"))


def test_a_leavers_place_is_the_rules_own_but_the_best_who_stayed_won():
    position, rng = Position.opening(JODHPUR, SEED, 2, {}).after(Entry(0, "resign")), Random(0)
    while not position.over:
        seat = position.waiting_for[0]
        moves = position.state.legal_moves(seat)
        stay = [move for move in moves if seat == 1 and str(move) == "drive stay"]
        position = position.play(seat, rng.choice(stay or moves))
    raw = record.write("blue-lane", ["Leaver", "Stayer"], SEED, {}, position)
    assert json.loads(raw)["result"]["places"] == [1, 2]
    assert verify(raw, GAMES).endswith("Stayer won.")


def test_new_rules_and_a_new_option_leave_old_logs_and_records_readable():
    def start(seed, seats, options):
        assert options["tea"] == "none"
        return MatchState.start(seed[::-1], seats, options)

    options = {**JAIPUR.options, "tea": ("none", "chai")}
    newer = replace(JAIPUR, rules_version=2, options=options, start=start, earlier=(JAIPUR,))
    assert verify(RAW, {"jaipur": newer}) == verify(RAW, GAMES)
    log = [Entry(move["seat"], move["move"]) for move in json.loads(RAW)["moves"]]
    assert Position.opening(newer.version(1), SEED, 2, {}).replay(log).places == (1, 2)
    with pytest.raises(RecordError, match="is wrong"):
        verify(edited(rules=2), {"jaipur": newer})


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["seat", "move", "by", "herds"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=300)
@given(
    st.builds(
        lambda key, value: edited(**{key: value}), st.sampled_from([*json.loads(RAW)]), VALUES
    )
    | st.builds(
        lambda at, junk: RAW[:at] + junk + RAW[at + 1 :],
        st.integers(0, len(RAW)),
        st.binary(max_size=3),
    )
)
def test_a_damaged_record_is_refused_or_still_tells_the_truth(raw):
    try:
        told = verify(raw, GAMES)
    except RecordError as error:
        assert str(error).isprintable()
        return
    damaged = json.loads(raw)
    # Nothing vouches for the names, so they alone may differ in what is told.
    first, second = ("".join(c if c.isprintable() else "?" for c in n) for n in damaged["players"])
    assert told.splitlines() == [
        f"The seed matches the hash {seed_hash(SEED)}.",
        "All 13 moves of this jaipur match are legal.",
        f"{first} won. Score: {first} 1, {second} 0.",
    ]
    assert damaged["result"] == {"places": [1, 2], "points": [1, 0]}
    played = [(move["seat"], move["move"]) for move in json.loads(RAW)["moves"]]
    assert [(move["seat"], move["move"]) for move in damaged["moves"]] == played


def test_a_record_of_one_move_is_described_in_the_singular():
    position = Position.opening(GAMES["jaipur"], SEED, 2, {}).after(Entry(1, "resign"))
    told = verify(record.write("amber-fort", ["A", "B"], SEED, {}, position), GAMES)
    assert "The one move of this jaipur match is legal." in told
