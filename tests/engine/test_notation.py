import pytest

from engine.errors import UnreadableMove
from engine.jaipur.game import JAIPUR
from engine.jodhpur.race import JODHPUR


@pytest.mark.parametrize(
    "text",
    [
        *("", "Take gold", "take  gold", "take go", "camel", "camels ", "sell spice"),
        *("sell 03 spice", "sell +3 spice", "sell ३ spice", "sell 3 spices"),
        *("exchange spice,gold for camel,camel", "exchange gold, spice for camel,camel"),
    ],
)
def test_jaipurs_notation_has_one_spelling_of_each_move(text):
    with pytest.raises(UnreadableMove):
        JAIPUR.read(text)


@pytest.mark.parametrize(
    "text", ["", "drive", "Guess left", "drive forward 2", "drive stay put", "boost queen forward"]
)
def test_jodhpurs_notation_has_one_spelling_of_each_move(text):
    with pytest.raises(UnreadableMove):
        JODHPUR.read(text)
