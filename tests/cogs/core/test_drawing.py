import asyncio
from io import BytesIO

from PIL import Image

from cogs.core import drawing
from cogs.core.drawing import Picture, drawn
from cogs.core.rush import Rush
from render.canvas import encode
from render.language import current, speaking
from tests import pseudo


def square(shade):
    return encode(Image.new("RGB", (16, 16), (shade, 0, 0)))


def kind(encoded):
    return Image.open(BytesIO(encoded)).format


async def test_a_picture_is_drawn_once_for_each_language_however_many_want_it(
    monkeypatch, tmp_path
):
    pseudo.install(tmp_path, monkeypatch)
    languages = []

    def draw():
        languages.append(current())
        return square(0)

    wanted = [Picture("table", "", draw, ())] * 3
    with speaking(pseudo.PSEUDO):
        wanted += [Picture("table", "", draw, ())] * 2
    await asyncio.gather(*(drawn([picture]) for picture in wanted))
    await drawn(wanted)
    assert languages == ["en", pseudo.PSEUDO]


async def test_pictures_are_small_at_leisure_and_quick_in_a_rush(monkeypatch):
    monkeypatch.setattr(drawing, "_rush", Rush(drawing.RUSH_PICTURES_A_SECOND))
    crowd = await drawn([Picture("square", "", square, (shade,)) for shade in range(20)])
    assert (kind(crowd[0]), kind(crowd[-1])) == ("WEBP", "JPEG")


def test_a_rush_begins_with_the_rate_and_ends_with_it(monkeypatch):
    now = 100.0
    monkeypatch.setattr("time.monotonic", lambda: now)
    rush = Rush(5)
    assert [rush.count() for _ in range(5)] == [False] * 4 + [True]
    now += 1
    assert not rush.count()


async def test_discord_is_sent_the_small_kind_under_its_own_suffix(sim, monkeypatch):
    monkeypatch.setattr(drawing, "LONG_QUEUE", 100)
    monkeypatch.setattr(drawing, "_rush", Rush(1000))
    drawing._drawn.clear()
    match = await sim.challenge()
    assert kind(await sim.download(sim.table(match), ".webp")) == "WEBP"
