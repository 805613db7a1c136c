"""A pseudo-language: a real catalogue, made from the source, whose words hold no ASCII letter.

`install(folder, monkeypatch)` adds it for one test. It poses as Greek, a locale that Discord
reports, so that Babel's lists and durations hold no ASCII letter either.
"""

import re
from functools import cache
from string import ascii_letters

from render import catalogues, language

PSEUDO = "el"

_LOOKALIKES = str.maketrans(ascii_letters, "åßçðéƒĝĥîĵķĺµñöþǫŕšţûʋŵχýžÅÞÇÐÉƑĜĤÎĴĶĹΜÑÖΡǪŔŠŢÛƲŴΧÝŽ")
_WORD = re.compile(r"(\{[^}]*\})|[A-Za-z]+")


@cache
def template():
    return catalogues.extract(catalogues.sources())


def disguised(english):
    """Each word in lookalike letters, and a third longer, as translations tend to be."""

    def word(found):
        return found[1] or (found[0] + "o" * (len(found[0]) // 3)).translate(_LOOKALIKES)

    return _WORD.sub(word, english)


def install(folder, monkeypatch, locale=PSEUDO, translate=disguised):
    path = folder / f"{locale}.po"
    catalogue = catalogues.updated(path, template())
    for message in catalogue:
        if message.pluralizable:
            one, many = map(translate, message.id)
            message.string = (one, *[many] * (catalogue.num_plurals - 1))
        elif message.id:
            message.string = translate(message.id)
    catalogues.write(path, catalogue)
    monkeypatch.setattr(language, "LOCALES", folder)


def english_in(text, *allowed):
    """The words that were not translated, apart from `allowed` text such as names."""
    for each in allowed:
        text = text.replace(each, " ")
    return re.findall(r"[A-Za-z]+", text)
