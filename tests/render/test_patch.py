import pytest
from PIL import Image

from render.canvas import CREAM, patch, write


def backdrop():
    return Image.linear_gradient("L").convert("RGB")


def sign(canvas, words):
    write(canvas, words, (128, 40), 30, CREAM)


@pytest.mark.parametrize("words", ["sold out", ""])
def test_a_patch_looks_as_if_drawn_in_place_and_spares_the_rest(words):
    drawn, patched = backdrop(), backdrop()
    for canvas in (drawn, patched):
        write(canvas, "Deck", (128, 200), 30)
    sign(drawn, words)
    patch(patched, backdrop, sign, words)
    assert patched.tobytes() == drawn.tobytes()
