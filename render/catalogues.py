"""Keeping the catalogues in step with the source: `make catalogues`, with `NEW=it` to add one."""

import ast
import sys
from collections.abc import Iterable, Iterator
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from render.language import LOCALES
from render.slips import forms, slip_in

ROOT = Path(__file__).parent.parent
PACKAGES = ("cogs", "engine", "host", "render")

_ERRORS = ("PlayerError", "Refusal", "IllegalMove", "UnreadableMove", "AmbiguousMove")
_LITERALS = dict.fromkeys(("tr", "phrase", "locale_str", *_ERRORS), 1) | {"trc": 2, "trn": 2}
"""The functions that take a message, and how many of their first arguments spell it."""
_UNSTABLE_HEADERS = (
    *(b'"POT-Creation-Date:', b'"PO-Revision-Date:', b'"Generated-By:'),
    *(b'"Report-Msgid-Bugs-To:', b'"Last-Translator:', b'"Language-Team:'),
)


def sources() -> list[Path]:
    return [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]


def calls(source: Path) -> Iterator[tuple[str, ast.Call]]:
    """Each call that takes a message. Babel's own extractor misses those nested in another."""
    found = (node for node in ast.walk(ast.parse(source.read_bytes())) if type(node) is ast.Call)
    for call in sorted(found, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if name in _LITERALS and call.args:
            yield name, call


def extract(files: Iterable[Path]) -> Catalog:
    template = Catalog()
    for source in files:
        where = [(source.relative_to(source.parent.parent).as_posix(), 0)]
        for name, call in calls(source):
            literals = [getattr(each, "value", None) for each in call.args[: _LITERALS[name]]]
            match name, literals:
                case "trc", [str(context), str(message)]:
                    template.add(message, locations=where, context=context)
                case "trn", [str(one), str(many)]:
                    template.add((one, many), locations=where)
                case _, [str(message)]:
                    template.add(message, locations=where)
    for entry in template:
        entry.flags.clear()  # Babel takes "50% of" for a format; `faults` checks placeholders
    return template


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    """With no dates or line numbers, so that the file changes only when its words do."""
    file = BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    kept = (line for line in file.getvalue().splitlines() if not line.startswith(_UNSTABLE_HEADERS))
    path.write_bytes(b"\n".join(kept))


def updated(path: Path, template: Catalog) -> Catalog:
    """The catalogue at `path`, or a new one, with exactly the template's messages."""
    catalogue = read(path) if path.exists() else _blank(path.stem)
    catalogue.update(deepcopy(template), no_fuzzy_matching=True)  # it adopts the new messages
    return catalogue


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Each message that is missing, out of use, untranslated, or has a slip."""
    wanted, present = ({(m.context, m.id): m for m in c if m.id} for c in (template, catalogue))
    yield from (f"missing: {key[1]!r}" for key in wanted if key not in present)
    for key, message in present.items():
        if key not in wanted:
            yield f"no longer used: {message.id!r}"
        elif message.fuzzy or not all(forms(message.string)):
            yield f"untranslated: {message.id!r}"
        elif slip := slip_in(message):
            yield f"{slip}: {message.id!r}"


def _blank(locale: str) -> Catalog:
    heading = f"# jaipur-bot in {Locale.parse(locale).english_name}."
    return Catalog(locale, header_comment=heading, project="jaipur-bot", version="1", fuzzy=False)


def main(new: Iterable[str]) -> None:
    template = extract(sources())
    added = (LOCALES / f"{Locale.parse(name.replace('-', '_'))}.po" for name in new)
    for path in sorted({*LOCALES.glob("*.po"), *added}):
        write(path, updated(path, template))
        print(f"{path.name}: {len(list(faults(read(path), template)))} messages need work")


if __name__ == "__main__":
    main(sys.argv[1:])
