from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from PIL import Image

from engine.errors import MoveError, UnreadableMove
from engine.jaipur.cards import Card
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Exchange, Sell, Take
from engine.jaipur.typed import parse_cards, reachable, typed_exchange, typed_sale, typed_take
from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.moves import Boost, Drive, Guess, Pick, Step
from engine.jodhpur.race import JODHPUR
from engine.jodhpur.typed import typed_boost, typed_route
from render import canvas, language
from render.charts import draw_ratings
from render.jaipur import text
from render.jaipur.hand import draw_hand
from render.jaipur.sheet import draw_sheet
from render.jaipur.table import draw_table
from render.jaipur.vocabulary import vocabulary as jaipur_words
from render.jodhpur import words
from render.jodhpur.cast import Cast, Driver
from render.jodhpur.names import booster_labels, move_label, route_labels
from render.jodhpur.pictures import podium_picture, race_picture
from render.jodhpur.vocabulary import vocabulary as race_words
from render.language import explained, languages, nearest, speaking, tr
from render.text import duration, listed
from tests import pseudo
from tests.engine.jaipur.positions import cards, position
from tests.engine.jodhpur.stacked import racing
from tests.pseudo import PSEUDO, english_in
from tests.sim import sensible

NAMES = ("①", "②", "③", "④")
DRIVERS = tuple(Driver(name, name) for name in NAMES)
FRENCH = {
    "gold": "or",
    "silver": "argent",
    "spice": "épice",
    "camel": "chameau",
    "two": "deux",
    "camels": "chameaux",
    "the": "le, les, d'",
    "and": "et",
    "all": "tout, toutes",
    "forward": "tout droit",
    "change lane": "changer de voie",
    "then": "puis",
}
EXTRA = ("es", "pt_BR")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    with pytest.MonkeyPatch.context() as patch:
        pseudo.install(folder, patch)
        pseudo.install(folder, patch, "fr", lambda english: FRENCH.get(english, english))
    for locale in EXTRA:
        (folder / f"{locale}.po").touch()
    return folder


@pytest.fixture
def added(folder, monkeypatch):
    monkeypatch.setattr(language, "LOCALES", folder)


def states(game, seats, options, choose):
    state, rng = game.start(bytes(32), seats, game.with_defaults(options)), Random(0)
    yield state
    while state.waiting_for:
        seat = state.waiting_for[0]
        yield (state := state.play(seat, choose(state.legal_moves(seat), rng)))


@pytest.fixture(scope="module")
def match():
    return list(states(JAIPUR, 2, {}, sensible))


@pytest.fixture(scope="module")
def race():
    return list(states(JODHPUR, 4, {"specials": True}, lambda moves, rng: rng.choice(moves)))


def refusals(state, moves):
    for seat, move in product((0, 1), moves):
        try:
            state.play(seat, move)
        except MoveError as error:
            yield error


def test_a_catalogue_is_all_that_a_language_takes(added):
    assert languages() == {
        "en": "English",
        "el": "Ελληνικά",
        "es": "Español",
        "fr": "Français",
        "pt-BR": "Português (Brasil)",
    }


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        *(("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt-BR"), ("pt", "pt-BR"), ("fr", "fr")),
        *(("en-US", "en"), ("ja", "en"), ("", "en"), (None, "en"), ("../fr", "en")),
    ],
)
def test_each_locale_gets_the_nearest_language(added, locale, expected):
    assert nearest(locale) == expected


def test_lists_and_durations_follow_the_language(added):
    times = (45, 180, 86_400, 259_200)
    assert [*map(duration, times)] == ["45 seconds", "3 minutes", "24 hours", "3 days"]
    assert (listed("abc"), listed("ab", "or"), listed([])) == ("a, b and c", "a or b", "")
    with speaking("es-419"):
        assert (listed("abc"), listed("ab", "or")) == ("a, b y c", "a o b")
        assert (duration(259_200), tr("")) == ("3 días", "")


def test_no_word_of_jaipur_is_left_in_english(added, match):
    said = []
    with speaking(PSEUDO):
        for view in (state.view(0) for state in match):
            said += [
                text.news(view, NAMES[:2], emoji=True),
                text.versus(NAMES),
                text.table_alt(view),
            ]
            said += [text.hand_alt(view.round.traders[0], 0), *map(text.order, view.legal_moves())]
            said += [text.payout(view.round, m) for m in view.legal_moves() if type(m) is Sell]
        for result in view.results:
            said += [text.verdict(result, 1, NAMES), text.ending(result), text.sheet_alt(result, 1)]
    assert english_in(" ".join(said)) == []


def test_no_word_of_the_race_is_left_in_english(added, race):
    said = []
    with speaking(PSEUDO):
        for view in (state.view(None) for state in race):
            said += [words.news(view, Cast(DRIVERS)), words.race_alt(view, Cast(DRIVERS))]
            if view.last:
                said += [
                    *booster_labels(view, view.seats).values(),
                    *route_labels(view, 0).values(),
                ]
            said += map(move_label, view.legal_moves(0))
        order = view.road.order
        said += [words.result(view, Cast(DRIVERS), each) for each in (order, order[::-1])]
        said.append(words.podium_alt(view, Cast(DRIVERS), order))
    assert english_in(" ".join(said), words.CRY) == []


def test_a_refusal_is_translated_where_it_is_shown_and_is_english_in_python(added, match, race):
    trades = [*map(Take, Card), *(Sell(card, count) for card in Card for count in (0, 1, 4))]
    trades += [Exchange(cards("gold spice"), (card,) * n) for card in Card for n in (1, 2)]
    drives = [Guess(Lane.LEFT), *map(Boost, Booster), *(Drive((step,) * 2) for step in Step)]
    errors = [error for state in match[::10] for error in refusals(state, trades)]
    errors += [error for state in race[:60] for error in refusals(state, drives)]
    assert len({error.message for error in errors}) > 20
    with speaking(PSEUDO):
        assert english_in(" ".join(map(explained, errors))) == []
        in_python = [str(error) for error in errors]
    # Only the race's steps are worded more fully for a player than in notation.
    differing = {
        error.message
        for error, english in zip(errors, in_python, strict=True)
        if explained(error) != english
    }
    assert all("{steps}" in message or "{route}" in message for message in differing)


def test_no_word_in_a_picture_is_left_in_english_or_from_another_language(
    added, match, race, monkeypatch
):
    def draw():
        won = match[-1].view(0)
        tied = replace(won.results[0], scores=(won.results[0].scores[0],) * 2)
        return [
            *(draw_table(view) for view in (match[0].view(None), won)),
            draw_hand(match[0].view(0).round.traders[0], 0),
            *(draw_sheet(result, 1, (1, 0)) for result in (won.results[0], tied)),
            *(race_picture(state.view(None), DRIVERS) for state in (race[0], race[20])),
            podium_picture(finish := racing("L21").view(None), DRIVERS, finish.road.order),
            draw_ratings([1000, 1020]),
        ]

    english, lettered, letter = draw(), [], canvas.text
    monkeypatch.setattr(canvas, "text", lambda *line: lettered.append(line[0]) or letter(*line))
    with speaking(PSEUDO):
        assert not set(draw()) & set(english)
    assert english_in(" ".join(lettered), words.CRY) == []
    assert draw() == english


@pytest.mark.parametrize(
    ("align", "room", "left", "right"),
    [("left", 60, 100, 160), ("centre", 60, 70, 130), ("right", 500, 0, 100)],
)
def test_lettering_shrinks_to_its_room_and_its_canvas(align, room, left, right):
    paper = Image.new("RGBA", (400, 60))
    width = canvas.write(paper, "Bonusplättchen", (100, 30), 40, align=align, room=room)
    inked = paper.getbbox()
    assert left <= inked[0] < inked[2] <= right
    assert 0.8 * (right - left) < width <= right - left


@pytest.mark.parametrize(
    "typed",
    ["deux or, épice et 2 chameaux", "2 d’or + EPICE + chameaux2", "2 gold, ép, 2 camels"],
)
def test_cards_are_read_in_the_players_language_and_in_english(added, typed):
    with speaking("fr"):
        assert parse_cards(typed, jaipur_words()) == cards("gold gold spice camel camel")
    with pytest.raises(UnreadableMove):
        parse_cards(typed, jaipur_words())


def test_suggestions_and_corrections_use_the_players_words(added):
    with speaking("fr"):
        assert reachable("2 Ép", [cards("spice spice")], jaipur_words())
        with pytest.raises(UnreadableMove) as refusal:
            parse_cards("argant", jaipur_words())
        assert explained(refusal.value).endswith("Did you mean argent?")


def test_an_english_players_vocabulary_changes_no_meaning():
    def read(typed, *vocabulary):
        with suppress(MoveError):
            return parse_cards(typed, *vocabulary)

    for typed in (card[:length] for card in Card for length in range(1, 8)):
        assert read(typed, jaipur_words()) == read(typed)


@pytest.mark.parametrize("locale", [*languages(), PSEUDO])
def test_every_label_that_we_offer_reads_as_its_value(locale, request):
    if locale == PSEUDO:
        request.getfixturevalue("added")
    routes = [Drive(steps) for n in range(4) for steps in product(Step, repeat=n)]
    boosts = [*map(Boost, Booster), *(Boost(Booster.FAN, step) for step in Step)]
    road, table = racing("L3").view(None), position(hand="spice spice spice", herd=2).view(0)
    with speaking(locale):
        racing_words, trading_words = race_words(), jaipur_words()
        for move in (*map(Pick, Lane), *routes):
            assert typed_route(move_label(move), road, racing_words) == move
        for move in boosts:
            assert typed_boost(move_label(move), racing_words) == move
        for card, count in product(Card, (1, 2, 5)):
            assert parse_cards(text.cards([card] * count), trading_words) == (card,) * count
        for move in table.legal_moves():
            if isinstance(move, Sell):
                label = f"{text.named(move.good)} ({text.payout(table, move)})"
                assert typed_sale(label, move.count, table, trading_words) == move
                assert typed_sale(text.order(move), None, table, trading_words) == move
            elif isinstance(move, Exchange):
                sides = text.cards(move.take), text.cards(move.give)
                assert typed_exchange(*sides, table, trading_words) == move
            else:
                assert typed_take(text.order(move), table, trading_words) == move
                label = f"{text.order(move)} · {tr('ends the round')}"
                assert typed_take(label, table, trading_words) == move


def test_a_refusal_quotes_a_players_own_word_and_not_our_english_for_it():
    with speaking("fr"), pytest.raises(UnreadableMove) as refusal:
        parse_cards("vendre or", jaipur_words())
    assert refusal.value.values["word"] == "vendre"
    assert refusal.value.args == (str(refusal.value),)


@pytest.mark.parametrize(
    ("locale", "typed"),
    [("fr", "devant"), ("es", "al frente"), ("de", "vorwärts gehen"), ("pt-BR", "pra frente")],
)
def test_everyday_words_for_driving_on_are_read(locale, typed):
    with speaking(locale):
        assert typed_route(typed, racing("L3").view(None), race_words()) == Drive((Step.FORWARD,))
