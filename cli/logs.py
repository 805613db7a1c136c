"""Logging that is safe to paste into a bug report."""

import logging
import re
from collections.abc import Iterable

from cogs.core.faults import DISCORD_FAULTS

HIDDEN = "[hidden]"

# At DEBUG these libraries write out whole payloads and SQL parameters: hands, seeds and tokens.
_LIBRARIES = ("discord", "aiosqlite", "aiohttp", "asyncio", "filelock", "PIL")
# An interaction's token is part of its URL, and URLs turn up in the text of network errors.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_PASSWORD_IN_URL = re.compile(r"(://)[^/\s@]+(?=@)")
_PROXY_LOGIN = re.compile(r"(Proxy-Authorization\W+Basic )[\w+/=]+")
# At every start discord.py misses things that this bot has no use for.
_NOISE = re.compile(
    "voice will NOT be supported|message content intent is missing|using static token"
)
_RECONNECTING = re.compile(
    "Attempting a reconnect|has connected to Gateway|successfully RESUMED"
    "|session has been invalidated|stopped responding to the gateway"
)
_FIRST_CONNECTION = "Failed to connect for shard"


class RedactingFormatter(logging.Formatter):
    """Hides secrets in the finished line, so that tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._secrets)


def redacted(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, HIDDEN)
    for pattern in (_TOKEN_IN_URL, _PASSWORD_IN_URL, _PROXY_LOGIN):
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return text


class OutageFilter(logging.Filter):
    """discord.py logs a traceback for each try at the gateway. The bot logs the outage, once."""

    def __init__(self, *, every_try: bool) -> None:
        super().__init__()
        self._every_try = every_try
        self._warned = False

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.name.startswith("discord."):
            return True
        message = record.getMessage()
        if message.startswith(_FIRST_CONNECTION):  # no outage yet, so nothing else tells of it
            wanted, self._warned = not self._warned, True
        elif _RECONNECTING.search(message) or _suggestions_refused(record):
            wanted = False
        else:
            return True
        if record.exc_info and (error := record.exc_info[1]):
            record.msg, record.args = "%s (%s: %s)", (message, type(error).__name__, error)
            record.exc_info = record.exc_text = None
        return wanted or self._every_try


def _suggestions_refused(record: logging.LogRecord) -> bool:
    refused = record.exc_info and isinstance(record.exc_info[1], DISCORD_FAULTS)
    return bool(refused) and "in autocomplete" in record.getMessage()


def set_up_logging(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    handler.addFilter(lambda record: not _NOISE.search(record.getMessage()))
    handler.addFilter(OutageFilter(every_try=level == "DEBUG"))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(max(logging.root.level, logging.INFO))
