import pytest

from render import podium
from render.podium import PodiumStep, draw_podium


@pytest.fixture
def lettered(monkeypatch):
    """All the words written, each of which must stand above the floor."""
    words, write = [], podium.write

    def noting(canvas, text, at, *more, **options):
        assert at[1] < canvas.height - 20
        words.append(text)
        return write(canvas, text, at, *more, **options)

    monkeypatch.setattr(podium, "write", noting)
    return words


def test_a_shared_step_shows_all_its_names(lettered):
    names = ["Chitra", "Dev", "Ирина", "Ελένη", "Farid", "Gita"]
    steps = [PodiumStep(1, "Asha", "3"), *(PodiumStep(2, name, "2") for name in names)]
    draw_podium("Cup", steps)
    assert set(lettered) >= {"Asha", *names}


def test_those_whom_it_cannot_name_are_counted_on_their_step(lettered):
    steps = [PodiumStep(1, "Asha", "3"), PodiumStep(2, "Dev", "2"), PodiumStep(2, "山田", "2")]
    draw_podium("Cup", steps, others=40)
    assert [each for each in lettered if str(each).startswith("+")] == ["+41"]
