from collections import Counter
from hashlib import sha256

from engine.shuffle import shuffled


def test_the_shuffle_is_fixed_for_ever():
    assert shuffled(range(10), bytes(32), "round 1 deck") == (1, 7, 2, 0, 8, 5, 9, 3, 6, 4)


def test_the_first_swap_follows_the_documented_stream():
    first = sha256(bytes(32) + b"label:0").digest()[0]
    assert shuffled(range(256), bytes(32), "label")[-1] == first


def test_every_order_is_equally_likely():
    orders = Counter(shuffled("abc", n.to_bytes(32), "test") for n in range(6000))
    assert len(orders) == 6
    assert all(900 < seen < 1100 for seen in orders.values())
