import pytest

from tests.backroom import Backroom


@pytest.fixture
def backroom(sim):
    return Backroom(sim)
