"""The language being written in, and putting messages into it.

A language is a gettext catalogue in `locales/`, such as `pt_BR.po`, read when it is first used.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, singledispatch
from gettext import GNUTranslations, NullTranslations
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from babel import Locale, localedata
from babel.lists import format_list
from babel.messages.mofile import write_mo

from engine.errors import PlayerError, Series
from engine.errors import phrase as phrase
from render.slips import sound_part

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")

_language = ContextVar("language", default=ENGLISH)
_catalogue = ContextVar("catalogue", default=NullTranslations())  # noqa: B039 (never changed)


def languages() -> dict[str, str]:
    """Each language that can be written in, with its own name for itself."""
    return {ENGLISH: "English"} | {language: _own_name(language) for language in _files(LOCALES)}


def nearest(locale: str | None) -> str:
    """The language for a locale such as `pt-BR`: its own, else another region's, else English."""
    wanted, known = (locale or ENGLISH).replace("_", "-").casefold(), _files(LOCALES)
    same = (language for language in known if language.casefold() == wanted)
    akin = (language for language in known if language.split("-")[0] == wanted.split("-")[0])
    return next(same, None) or next(akin, ENGLISH)


def read_catalogues() -> list[str]:
    """Read them all now, which is slow enough to be worth a thread, and name every slip."""
    usable = _files(LOCALES).values()
    unusable = (path for path in sorted(LOCALES.glob("*.po")) if path not in usable)
    return [
        *(f"{path.name}: unreadable, or not named for a language" for path in unusable),
        *(f"{path.name}: {slip}" for path in usable for slip in _compiled(path)[1]),
    ]


def catalogues_digest() -> str:
    """Changes whenever a translation does, and is quick to work out."""
    return sha256(b"".join(path.read_bytes() for path in _files(LOCALES).values())).hexdigest()


def current() -> str:
    return _language.get()


def conventions() -> Locale:
    """How the current language writes lists and durations. Our English is British."""
    return _locale("en-GB" if current() == ENGLISH else current())


@contextmanager
def speaking(locale: str | None) -> Iterator[None]:
    """All that this task writes and draws inside the block is in the locale's language."""
    language = nearest(locale)
    catalogue, _ = _compiled(_files(LOCALES).get(language))
    spoken, read = _language.set(language), _catalogue.set(catalogue)
    try:
        yield
    finally:
        _language.reset(spoken)
        _catalogue.reset(read)


def tr(message: str, /, **values: object) -> str:
    # gettext keeps a catalogue's header under the empty message.
    return _filled(_catalogue.get().gettext(message), values) if message else ""


def trc(context: str, message: str, /, **values: object) -> str:
    """A message whose English has several meanings. `context` tells the translator which."""
    return _filled(_catalogue.get().pgettext(context, message), values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """A message that agrees with `count`, which is also a placeholder."""
    return _filled(_catalogue.get().ngettext(one, many, count), values | {"count": count})


def explained(error: PlayerError) -> str:
    return tr(error.message, **error.values)


@singledispatch
def worded(value: object) -> str:
    """How a placeholder's value reads. Each kind of value that needs words registers its own."""
    return str(value)


@worded.register
def _series(series: Series) -> str:
    words = [worded(item) for item in series.items]
    return format_list(words, "or" if series.either else "standard", conventions())


def _filled(message: str, values: dict[str, object]) -> str:
    for name, value in values.items():
        if type(value) not in (str, int):  # which most are, and `worded` is slow to dispatch
            values[name] = worded(value)
    return message.format_map(values) if values else message


@cache
def _files(folder: Path) -> Mapping[str, Path]:
    found = {path.stem.replace("_", "-"): path for path in sorted(folder.glob("*.po"))}
    return {
        language: path
        for language, path in found.items()
        if localedata.exists(language.replace("-", "_")) and os.access(path, os.R_OK)
    }


@cache
def _compiled(path: Path | None) -> tuple[NullTranslations, list[str]]:
    """With its slips. Compiled in memory, so that no way of installing needs a build step."""
    if path is None:
        return NullTranslations(), []
    compiled, (catalogue, slips) = BytesIO(), sound_part(path)
    write_mo(compiled, catalogue)
    return GNUTranslations(BytesIO(compiled.getvalue())), slips


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def _own_name(language: str) -> str:
    name = _locale(language).get_display_name() or language
    return name[0].upper() + name[1:]
