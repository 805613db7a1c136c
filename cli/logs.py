"""Logging that is safe to paste into a bug report."""

import logging
import re
from collections.abc import Iterable

HIDDEN = "[hidden]"

# At DEBUG these libraries write out whole payloads and SQL parameters: hands, seeds and tokens.
_LIBRARIES = ("discord", "aiosqlite", "aiohttp", "asyncio", "filelock", "PIL")
# An interaction's token is part of its URL, and URLs turn up in the text of network errors.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_PASSWORD_IN_URL = re.compile(r"(://)[^/\s@]+(?=@)")
_NOISE = re.compile(
    "voice will NOT be supported|message content intent is missing|using static token"
)


class RedactingFormatter(logging.Formatter):
    """Hides secrets in the finished line, so that tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, HIDDEN)
        for pattern in (_TOKEN_IN_URL, _PASSWORD_IN_URL):
            line = pattern.sub(rf"\1{HIDDEN}", line)
        return line


def set_up_logging(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    handler.addFilter(_worth_saying)
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(max(logging.root.level, logging.INFO))


def _worth_saying(record: logging.LogRecord) -> bool:
    """At every start discord.py misses things that this bot has no use for."""
    return not _NOISE.search(record.getMessage())
