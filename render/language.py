"""The language being written in, and putting messages into it."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import singledispatch

from engine.errors import PlayerError

ENGLISH = "en"

_language = ContextVar("language", default=ENGLISH)
_english = gettext.NullTranslations()


def languages() -> dict[str, str]:
    """Each language that can be written in, with its own name for itself."""
    return {ENGLISH: "English"}


def nearest(locale: str | None) -> str:
    """The language for a locale such as `pt-BR`."""
    return locale if locale and locale in languages() else ENGLISH


def current() -> str:
    return _language.get()


@contextmanager
def speaking(locale: str | None) -> Iterator[None]:
    """All that this task writes and draws inside the block is in the locale's language."""
    token = _language.set(nearest(locale))
    try:
        yield
    finally:
        _language.reset(token)


def phrase(message: str) -> str:
    """Mark a message for the catalogues, to be given to `tr` later."""
    return message


def tr(message: str, /, **values: object) -> str:
    return _filled(_english.gettext(message), values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """A message that agrees with `count`, which is also a placeholder."""
    return _filled(_english.ngettext(one, many, count), values | {"count": count})


def explained(error: PlayerError) -> str:
    return tr(error.message, **error.values)


@singledispatch
def worded(value: object) -> str:
    """How a placeholder's value reads. Each kind of value that needs words registers its own."""
    return str(value)


def _filled(message: str, values: dict[str, object]) -> str:
    return message.format_map({k: worded(v) for k, v in values.items()}) if values else message
