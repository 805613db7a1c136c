from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from render.canvas import MAX_BYTES, WIDTH
from render.charts import Plot, draw_ratings
from render.jaipur import chart
from render.jaipur.chart import draw_chances


@pytest.mark.parametrize(
    "ratings",
    [[1500], [1500.0] * 5, [1499.9, 1500.1], [-200, 4000], [1400, 1600] * 100],
    ids=["one", "flat", "close", "far apart", "jagged"],
)
def test_any_run_of_ratings_draws_within_the_size_limit(ratings):
    picture = draw_ratings(ratings)
    assert Image.open(BytesIO(picture)).width == WIDTH
    assert len(picture) < MAX_BYTES


def test_ratings_are_drawn_in_order():
    assert draw_ratings([1480, 1520, 1500]) != draw_ratings([1520, 1480, 1500])


def test_higher_values_are_drawn_higher_and_stay_on_the_plot():
    plot = Plot(0, 1)
    assert plot.top == plot.y(2) < plot.y(0.6) < plot.y(0.4) < plot.y(-1) == plot.bottom


@pytest.mark.parametrize(
    "rounds",
    [[[0.5, 1.0]], [[0.0, 1.0] * 250] * 3, [[0.4, 0.6]] * 9],
    ids=["one move", "longest", "many ties"],
)
def test_any_match_of_chances_draws_within_the_size_limit(rounds):
    assert len(draw_chances(rounds, ())) < MAX_BYTES


def test_a_mark_shows_its_round_move_and_player():
    rounds = [[0.5, 1.0, 0.0], [0.5, 0.2, 0.6]]
    marks = [[], [(0, 1, 0)], [(1, 1, 0)], [(0, 2, 0)], [(0, 1, 1)]]
    assert len({draw_chances(rounds, marked) for marked in marks}) == len(marks)


@pytest.mark.parametrize(("chance", "share", "warm"), [(1.0, 0.25, True), (0.0, 0.75, False)])
def test_the_sun_leads_above_the_middle_and_the_moon_below(chance, share, warm):
    (plot,) = chart.strips(1)
    picture = Image.open(BytesIO(draw_chances([[chance] * 2], ())))
    red, _, blue = picture.getpixel((WIDTH // 2, round(plot.y(1 - share))))
    assert (red - blue if warm else blue - red) > 95


@pytest.mark.parametrize("wanted", [[100] * 3, [628] * 3, [300, 301, 302], [100, 620, 628]])
def test_markers_keep_apart_and_on_their_strip(wanted):
    (plot,) = chart.strips(1)
    places = chart.spaced(wanted)
    assert plot.left < places[0] < places[-1] < plot.right
    assert all(right - left > 2 * chart.MARKER_RADIUS for left, right in pairwise(places))


@pytest.mark.parametrize("rounds", [1, 3, 5, 9])
def test_markers_on_the_edges_of_strips_cannot_meet(rounds):
    edges = [edge for plot in chart.strips(rounds) for edge in (plot.top, plot.bottom)]
    assert all(lower - upper > 2 * chart.MARKER_RADIUS for upper, lower in pairwise(edges))


def test_the_longest_and_most_jagged_round_is_still_a_line():
    (plot,) = chart.strips(1)
    picture = Image.open(BytesIO(draw_chances([[0.1, 0.9] * 250], ()))).convert("L")
    shades = picture.crop((plot.left, plot.top, plot.right, plot.bottom)).histogram()
    assert sum(shades[:80]) < 0.05 * sum(shades)
