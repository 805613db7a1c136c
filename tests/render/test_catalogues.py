import ast

import pytest

from render import catalogues
from render.language import LOCALES
from render.slips import placeholders
from tests.pseudo import template

SOURCE = """
tr("Hello, {name}.", name=bold(tr("Nested")))
trn("{count} seal", "{count} seals", len(seals))
trc("side", "left")
raise Refusal("50% of {limit}.", limit=3)
tr(NAMES["not a message"])
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source.py").write_text(SOURCE)
    return catalogues.extract([tmp_path / "source.py"])


@pytest.fixture
def german(source, tmp_path):
    catalogue = catalogues.updated(tmp_path / "de.po", source)
    for message in catalogue:
        if message.id:
            message.string = message.id
    return catalogue


def test_every_catalogue_is_current_and_complete():
    """If not, run `make catalogues` and translate what it adds."""
    faults = [
        f"{path.name}: {fault}"
        for path in LOCALES.glob("*.po")
        for fault in catalogues.faults(catalogues.read(path), template())
    ]
    assert faults == []


def test_every_message_is_a_literal_given_a_value_for_each_placeholder():
    faults = []
    for source in catalogues.sources():
        for name, call in catalogues.calls(source):
            message, given = call.args[name in ("trc", "trn")], {k.arg for k in call.keywords}
            if isinstance(message, ast.JoinedStr | ast.BinOp):
                faults.append(f"{source}:{call.lineno} builds its message")
            elif isinstance(message, ast.Constant) and name != "phrase" and None not in given:
                given |= {"count"} if name == "trn" else set()
                if lacking := placeholders(message.value) - given:
                    faults.append(f"{source}:{call.lineno} lacks {lacking}")
    assert faults == []


def test_messages_are_found_however_they_are_nested(source):
    assert [(message.context, message.id) for message in source if message.id] == [
        (None, "Hello, {name}."),
        (None, "Nested"),
        (None, ("{count} seal", "{count} seals")),
        ("side", "left"),
        (None, "50% of {limit}."),
    ]


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Hello, {name}.", "Hallo, {name}.", None),
        ("Hello, {name}.", "", "untranslated"),
        ("Hello, {name}.", "Hallo, {nom}.", "wrong placeholders"),
        ("Hello, {name}.", "Hallo, {name.", "wrong placeholders"),
        ("Hello, {name}.", "Hallo.", "wrong placeholders"),
        ("{count} seal", ("ein Siegel", "{count} Siegel"), None),
        ("{count} seal", ("ein Siegel", "viele Siegel"), "wrong placeholders"),
        ("{count} seal", ("ein Siegel", ""), "untranslated"),
    ],
)
def test_a_faulty_translation_is_named(german, source, english, translation, fault):
    german[english].string = translation
    found = [each.partition(":")[0] for each in catalogues.faults(german, source)]
    assert found == ([fault] if fault else [])


def test_a_stale_catalogue_is_named_and_an_update_mends_it_once(german, source, tmp_path):
    german.add("Gone", "Weg")
    german.delete("Nested")
    assert list(catalogues.faults(german, source)) == [
        "missing: 'Nested'",
        "no longer used: 'Gone'",
    ]
    catalogues.write(path := tmp_path / "de.po", german)
    versions = []
    for _ in range(2):
        catalogues.write(path, catalogues.updated(path, source))
        versions.append(path.read_text(encoding="utf-8"))
    assert list(catalogues.faults(catalogues.read(path), source)) == ["untranslated: 'Nested'"]
    assert versions[0] == versions[1]
    assert "Date" not in versions[0]
