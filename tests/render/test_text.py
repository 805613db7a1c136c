import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from render.text import escaped, visible


@pytest.mark.parametrize("name", ["Asha", "आशा", "李雷", "👩‍🚀"])
def test_any_script_is_left_alone(name):
    assert escaped(name) == name


def test_right_to_left_names_cannot_reorder_the_line_around_them():
    assert visible("\u202eשלום") == "\u2068שלום\u2069"


@given(
    st.text()
    | st.lists(st.sampled_from([*"*_~`|<>#[]()\\\n", "@everyone", "https://a.b"])).map("".join)
)
def test_a_name_holds_no_live_markup(name):
    live = re.sub(r"\\.", "", escaped(name))
    assert escaped(name)
    assert not re.search(r"[*_~`|<>#\[\]\\\n]|@\w|://|\.\w", live)
