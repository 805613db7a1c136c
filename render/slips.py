"""Reading a catalogue that a host has edited. An entry with a slip is left out, and named."""

import re
from collections.abc import Iterable
from contextlib import suppress
from gettext import c2py
from io import StringIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

LONGEST_LABEL = 80

# Babel reads past a missing quotation mark, into words that nobody wrote.
_TEXT = r'(?:\s*"(?:[^"\\\n]|\\.)*")+\s*'
_FORMS = rf"msgstr{_TEXT}|msgid_plural{_TEXT}(?:msgstr\[\d\]{_TEXT})+"
_WELL_FORMED = re.compile(rf"(?:(?:msgctxt{_TEXT})?msgid{_TEXT}(?:{_FORMS}))*")
_HEADER = re.compile(r'msgid ""\s*msgstr')
_PLURAL_RULE = re.compile(r"nplurals=([1-6]); *plural=([^;\\]+)")


def sound_part(path: Path) -> tuple[Catalog, list[str]]:
    """The entries that are safe to use, and a line about each of the others."""
    header, kept, slips = "", [], []
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    for block in re.split(r"\n\s*\n", text):
        entry = re.sub(r"(?m)^\s*#.*", "", block).strip()
        if _HEADER.match(entry):
            header = entry
        elif _WELL_FORMED.fullmatch(entry):
            kept.append(block)
        else:
            slips.append(f"a quotation mark or keyword is amiss: {entry[:100]!r}")
    rule = _plural_rule(header)
    if header and not rule:
        slips.append("Plural-Forms cannot be used, so the language's usual rule applies")
    catalogue = read_po(StringIO("\n\n".join([rule, *kept])), locale=path.stem.replace("-", "_"))
    for message in list(catalogue):
        if message.id and (slip := slip_in(message)):
            slips.append(f"{slip}: {message.id!r}")
            catalogue.delete(message.id, message.context)
    return catalogue, slips


def slip_in(message: Message) -> str | None:
    """Why a translation cannot be shown. One that is still empty is no slip."""
    written = [form for form in forms(message.string) if form]
    if any(not form.strip() or "\N{REPLACEMENT CHARACTER}" in form for form in written):
        return "blank, or not saved as UTF-8"
    if written and not _placeholders_agree(message, written):
        return "wrong placeholders"
    # Nothing here says which entries are labels, but no translation needs twice the room.
    room = max(LONGEST_LABEL, 2 * len(forms(message.id)[-1]))
    is_shown = not (message.context or "").startswith("words to type")
    if is_shown and any(len(form) > room for form in written):
        return f"longer than {room} characters"
    return None


def placeholders(text: str) -> set[str]:
    """Each as it is written between its braces."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def forms(text: str | Iterable[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _placeholders_agree(message: Message, written: list[str]) -> bool:
    # A plural form may spell its number out, or give one that the English leaves out.
    free = {"count"} if message.pluralizable else set()
    english = placeholders(forms(message.id)[-1])
    try:
        found = [placeholders(form) for form in written]
    except ValueError:  # an unmatched brace
        return False
    unfinished = not forms(message.string)[-1]
    return (unfinished or english <= found[-1]) and all(f - free == english - free for f in found)


def _plural_rule(header: str) -> str:
    """A header with nothing but this one's rule for plurals, or nothing if that does not work."""
    with suppress(ValueError, ZeroDivisionError):
        rule = _PLURAL_RULE.search(re.sub(r'"\s*"', "", header))
        if rule and set(map(c2py(rule[2]), range(200))) <= set(range(int(rule[1]))):
            return f'msgid ""\nmsgstr "Plural-Forms: {rule[0]};\\n"'
    return ""
