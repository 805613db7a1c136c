import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import GAMES
from engine import record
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
    with suppress(RecordError):
        assert seed_hash(SEED) in verify(raw, GAMES)
