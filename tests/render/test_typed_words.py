"""Cards as people type them in each language that ships."""

import pytest

from engine.errors import MoveError
from engine.jaipur.typed import parse_cards, reachable, typed_take
from render.jaipur.vocabulary import vocabulary
from render.language import speaking
from tests.engine.jaipur.positions import cards, position


def read(locale, typed):
    with speaking(locale):
        return parse_cards(typed, vocabulary())


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        *(("en", each) for each in ("2 gold?", "2 gold…", "2. gold", "gold. Gold!", "gold - gold")),
        *(("en", each) for each in ("a pair of gold", "a couple of gold coins", "2 gold, please")),
        *(
            ("fr", each)
            for each in ("2 pièces d'or", "une paire d’or", "2 or ?", "2 lingots d'or stp")
        ),
        *(
            ("es", each)
            for each in ("un par de oros", "¿2 oros?", "¡dos monedas de oro!", "2 o", "o o")
        ),
        *(("pt-BR", each) for each in ("um par de ouros", "2 moedas de ouro", "2 o", "2o", "2 ou")),
        *(("de", each) for each in ("ein Paar Gold", "2 Goldstücke", "2 Barren Gold?")),
    ],
)
def test_two_gold(locale, typed):
    assert read(locale, typed) == cards("gold gold")


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("es", "oro e especia", "gold spice"),
        ("es", "2 oros e 1 especia", "gold gold spice"),
        ("es", "oro x2 e especia", "gold gold spice"),
        ("es", "🥇 e 🌶️", "gold spice"),
        ("es", "e", "spice"),
        ("es", "o, e, p", "gold silver spice"),
        ("es", "o o p", "gold gold silver"),
        ("es", "2 e 1 o", "gold spice spice"),
        ("es", "2e y tela", "cloth spice spice"),
        ("pt-BR", "ouro e prata", "gold silver"),
        ("pt-BR", "o ouro, e a prata", "gold silver"),
        ("pt-BR", "2 e", "spice spice"),
        ("fr", "d", "diamond"),
        ("fr", "2 a", "silver silver"),
        ("fr", "a spice", "spice"),
        ("es", "p", "silver"),
        ("de", "sp", "spice"),
        ("fr", "deux paires de diamants", "diamond diamond diamond diamond"),
        ("en", "gold 2. spice", "gold gold spice"),
    ],
)
def test_little_words_and_initials_are_told_apart(locale, typed, meant):
    assert read(locale, typed) == cards(meant)


@pytest.mark.parametrize(
    ("locale", "typed", "why"),
    [
        ("es", "plata u oro", "choice"),
        ("es", "plata o tela", "choice"),
        ("pt-BR", "prata ou couro", "choice"),
        ("fr", "or ou argent", "choice"),
        ("de", "Gold oder Silber", "choice"),
        ("en", "gold or silver", "choice"),
        ("es", "o e p", "commas"),
        ("en", "2.5 gold", "not a card|count"),
        ("en", "-2 gold", "not a card"),
    ],
)
def test_what_could_mean_other_cards_is_refused(locale, typed, why):
    with pytest.raises(MoveError, match=why):
        read(locale, typed)


@pytest.mark.parametrize(
    ("locale", "typed", "shown"), [("de", "s", "silver cloth"), ("es", "c", "leather camel")]
)
def test_an_initial_is_ambiguous_only_among_the_names_shown(locale, typed, shown):
    with pytest.raises(MoveError) as refusal:
        read(locale, typed)
    assert refusal.value.values["cards"].items == cards(shown)


def test_a_verb_and_a_half_typed_list_bear_the_same_words():
    market = position(market="gold silver spice cloth camel").view(0)
    with speaking("es"):
        assert str(typed_take("¿Tomar oro?", market, vocabulary())) == "take gold"
        assert reachable("oro e esp", [cards("gold spice")], vocabulary())
