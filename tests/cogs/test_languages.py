"""Whose language each message is in, and that no word escapes translation."""

import ast
import re

import pytest

from bot import PRESENTERS
from cogs.app.application import NO_GUILD_INSTALL
from cogs.jaipur.cog import JaipurCog
from engine.jaipur.lots import read_lots
from engine.jaipur.typed import parse_cards
from host.match import names
from render import canvas, catalogues
from render.jaipur.vocabulary import vocabulary
from render.language import languages, speaking, tr
from tests import pseudo
from tests.pseudo import PSEUDO, english_in
from tests.sim import answer, buttons, text
from tests.walk import Walk

STEPS = 300
SHOWN = {"content", "label", "placeholder", "description"}
NAMES = [
    "Challenge to Jaipur",
    *(presenter.title for presenter in PRESENTERS.values()),
    "OK OK OK! JODHPUR!",
    "Discord",
    "Buchholz",
    "CSV",
    "UTC",
]
FOR_THE_OPERATOR = [
    NO_GUILD_INSTALL,
    "Discord has gone silent",
    "Discord has banned this address for a while",
    "Discord is refusing enough calls to bring on a ban",
]
NOT_WORDS = re.compile(r"https://\S+|`[^`]*`|<t:\d+(:\w)?>|“[^”]*”|xx-\d+")


def shown_in(body):
    """Every string of a request that a player can see."""
    if isinstance(body, list):
        yield from (text for each in body for text in shown_in(each))
    elif isinstance(body, dict):
        for key, value in body.items():
            if key in SHOWN and isinstance(value, str):
                yield value
            elif key == "choices":
                yield from (choice["name"] for choice in value)
            else:
                yield from shown_in(value)


@pytest.fixture
def sent(sim, watch, monkeypatch):
    """All the text that is sent or lettered from now on."""
    texts, letter = set(), canvas.text

    def noting(method, path, body, files):
        if not path.startswith("/applications"):
            texts.update(shown_in(body))

    watch(noting)
    monkeypatch.setattr(canvas, "text", lambda words, *how: texts.add(words) or letter(words, *how))
    return texts


async def test_each_hand_is_in_its_players_language_and_the_table_in_its_openers(sim, locales):
    locales |= {sim.alice.id: "fr", sim.bob.id: "pt-BR"}
    await sim.alice.slash(sim.channel, "jaipur challenge", opponent=sim.bob)
    await sim.bob.click(sim.public()[-1], label="Accepter")
    match = await sim.match()
    assert "Ma main" in buttons(sim.public()[-1])
    assert "Règles" in buttons(sim.dms(sim.alice)[-1])
    assert "Regras" in buttons(sim.dms(sim.bob)[-1])
    await sim.restart()
    await sim.env.advance_time(90)
    mover = sim.player(match, match.awaited[0])
    with speaking(locales[mover.id]):
        nudge = tr("Your move.")
    assert "Your move" not in nudge
    assert nudge in text(sim.dms(mover)[-1])


async def test_a_chosen_language_outranks_discords_for_a_player_and_for_a_server(sim, locales):
    locales[sim.alice.id], admin = "fr", sim.admin()
    preferences = answer(await sim.alice.slash(sim.channel, "preferences"))
    await sim.alice.select(preferences, ["de"], custom_id="prefer.language:0:0:")
    settings = answer(await admin.slash(sim.channel, "server"))
    await admin.select(settings, ["es"], custom_id="server.language:0:0:")
    await sim.alice.slash(sim.channel, "jaipur challenge", opponent=sim.bob)
    await sim.bob.click(sim.public()[-1], label="Aceptar")
    assert "Reglas" in buttons(sim.public()[-1])
    assert "Regeln" in buttons(sim.dms(sim.alice)[-1])
    assert "Rules" in buttons(sim.dms(sim.bob)[-1])


@pytest.mark.parametrize(
    ("locale", "typed", "card"),
    [
        ("es-419", "oro", "gold"),
        ("es-ES", "gold", "gold"),
        ("de", "Silber", "silver"),
        ("de", "gewurze", "spice"),
        ("pt-BR", "ouro", "gold"),
        ("fr", "épices", "spice"),
        ("fr", "epice", "spice"),
        ("ja", "gold", "gold"),
    ],
)
def test_a_card_is_understood_in_the_players_language_and_in_english(locale, typed, card):
    with speaking(locale):
        assert parse_cards(typed, vocabulary()) == (card,)


def test_german_may_put_the_verb_last():
    with speaking("de"):
        assert read_lots("Gold nehmen", vocabulary(), "take") == [("gold", None)]


async def test_a_walk_in_a_made_up_language_meets_no_english(
    hasty_computers, sim, sent, tmp_path, monkeypatch, step_clock, locales
):
    async def no_warming_up(cog):
        """Each start draws one hand in English, which nobody is sent."""

    pseudo.install(tmp_path, monkeypatch)
    monkeypatch.setattr(JaipurCog, "on_ready", no_warming_up)
    monkeypatch.setattr(names, "candidates", lambda: (f"xx-{n}" for n in range(10**6)))
    monkeypatch.setattr("tests.walk.TYPED", ["2", "💎", "**χ** @όλοι", "é" * 90])
    await Walk(sim, 1, step_clock, locales, [PSEUDO]).run(STEPS)
    allowed = [*NAMES, sim.guild.name, *languages().values()]
    english = {text: english_in(NOT_WORDS.sub("", text), *allowed) for text in sent}
    assert len(english) > 200
    leaks = [f"{words} in {text!r}" for text, words in english.items() if words]
    assert not leaks, "\n".join(leaks)


async def test_every_description_and_choice_of_a_command_is_translated(sim, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)

    def texts(command):
        if command.get("description"):
            yield command["description_localizations"][PSEUDO]
        assert not command.get("name_localizations")
        for choice in command.get("choices", ()):
            yield choice.get("name_localizations", {}).get(PSEUDO, choice["name"])
        yield from (text for option in command.get("options", ()) for text in texts(option))

    found = [text for each in await sim.bots[-1].command_payloads() for text in texts(each)]
    assert len(found) > 50
    assert [text for text in found if english_in(text, *NAMES)] == []


def test_no_sentence_in_the_source_of_a_screen_is_left_unmarked():
    """This reaches the rare screens that a walk does not."""
    ids = (message.id for message in pseudo.template())
    marked = {form for id_ in ids for form in ([id_] if isinstance(id_, str) else id_)}
    unmarked = [
        f"{source.name}: {text}"
        for source in catalogues.sources()
        if source.relative_to(catalogues.ROOT).parts[0] in ("cogs", "render")
        for text in literals(ast.parse(source.read_bytes()))
        if re.search(r"^\W*[A-Z][a-z]* [a-z]{2}| [a-z]+[.!?](\s|$)", text)
        and text not in {*marked, *NAMES, *FOR_THE_OPERATOR}
    ]
    assert unmarked == []


def literals(node):
    """Apart from docstrings, and what only the operator reads."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func).startswith(("log.", "print")):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from literals(child)
