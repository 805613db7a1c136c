"""A host's slip in a catalogue costs that entry and no more."""

import pytest

from bot import create_bot
from cogs.app import application
from render import language
from render.language import languages, read_catalogues, speaking, tr, trc, trn
from tests.standin.validation import tree_faults

GERMAN = r"""# A glossary
msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

#: cogs/help.py
msgid "Hello, {name}."
msgstr "Hallo, {name}."

msgid "Rules"
msgstr ""
"Reg"
"eln"

msgid "{count} seal"
msgid_plural "{count} seals"
msgstr[0] "ein Siegel"
msgstr[1] "{count} Siegel"

msgctxt "words to type, comma-separated"
msgid "spice"
msgstr "WORDS"
""".replace("WORDS", words := "Pfeffer, " * 20)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    return tmp_path


def said():
    with speaking("de"):
        assert trc("words to type, comma-separated", "spice") == words
        seals = [trn("{count} seal", "{count} seals", count) for count in (1, 2)]
        return [tr("Hello, {name}.", name="Meera"), tr("Rules"), *seals]


@pytest.mark.parametrize(
    ("slipped", "named"),
    [
        ('"Hallo, {nom}."', "wrong placeholders"),
        ('"Hallo, {name."', "wrong placeholders"),
        ('"Hallo, {name:d}."', "wrong placeholders"),
        ('"Hallo, {name!x}."', "wrong placeholders"),
        ('"Hallo, {name.title}."', "wrong placeholders"),
        ('"Hallo, {name} {}."', "wrong placeholders"),
        ('"Hallo."', "wrong placeholders"),
        ('" "', "blank"),
        ('"Grüß dich, {name}."', "UTF-8"),
        ('"Hallo, {name}' + "!" * 70 + '"', "longer than 80"),
        ('"Hallo, {name}.', "quotation mark"),
        ('"Hallo, "{name}"."', "quotation mark"),
        ('"Hallo,\n{name}."', "quotation mark"),
        ("Hallo, {name}.", "quotation mark"),
    ],
)
def test_an_entry_with_a_slip_is_english_and_is_named(folder, slipped, named):
    (folder / "de.po").write_text(GERMAN.replace('"Hallo, {name}."', slipped), encoding="latin-1")
    assert said() == ["Hello, Meera.", "Regeln", "ein Siegel", "2 Siegel"]
    (slip,) = read_catalogues()
    assert slip.startswith("de.po: ") and named in slip and "Hello, {name}." in slip


@pytest.mark.parametrize(
    ("old", "new", "slips"),
    [
        ("# A glossary", "\N{BYTE ORDER MARK}# A glossary", 0),
        ("\n", "\r\n", 0),
        ("charset=utf-8", "charset=CHARSET", 0),
        ("Language: de", "Language: Deutsch", 0),
        ("n != 1", "n !=", 1),
        ("n != 1", "1 / n", 1),
        ("n != 1", "n", 1),
        ("nplurals=2", "nplurals=two", 1),
    ],
)
def test_a_slip_in_the_header_costs_no_entry(folder, old, new, slips):
    (folder / "de.po").write_bytes(GERMAN.replace(old, new).encode())
    assert said() == ["Hallo, Meera.", "Regeln", "ein Siegel", "2 Siegel"]
    assert len(read_catalogues()) == slips


def test_a_plural_with_a_slip_is_english_and_an_empty_entry_is_no_slip(folder):
    edited = GERMAN.replace("{count} Siegel", "{n} Siegel").replace('"Reg"\n"eln"\n', "")
    (folder / "de.po").write_text(edited)
    assert said() == ["Hallo, Meera.", "Rules", "1 seal", "2 seals"]
    assert len(read_catalogues()) == 1


def test_a_file_that_is_no_catalogue_is_named_and_spoils_nothing(folder):
    (folder / "de copy.po").write_text(GERMAN)
    (folder / "de.po").write_text(GERMAN)
    (folder / "fr.po").write_text(GERMAN, encoding="utf-16")
    assert list(languages()) == ["en", "de", "fr"]
    assert {slip.partition(":")[0] for slip in read_catalogues()} == {"de copy.po", "fr.po"}
    with speaking("fr"):
        assert tr("Rules") == "Rules"


async def test_a_description_that_discord_would_refuse_stays_english(folder):
    english = "Where and how matches are played here; see to a match or player"
    (folder / "de.po").write_text(f'msgid "{english}"\nmsgstr "{"x" * 101}"')
    (folder / "fr.po").write_text(f'msgid "{english}"\nmsgstr "{"x" * 100}"')
    commands = await create_bot().command_payloads()
    (server,) = (each for each in commands if each.get("description") == english)
    assert (list(server["description_localizations"]), tree_faults(commands)) == (["fr"], [])
    found = application.slips(await create_bot().command_payloads())
    assert found == [f"de.po: longer than 100 characters: {english!r}"]
