import logging
import sys

from cli.logs import RedactingFormatter


def test_tokens_are_hidden_in_messages_and_tracebacks() -> None:
    url = "http://user:password@127.0.0.1/api/v10/webhooks/12/hook-token/messages/@original"
    try:
        raise OSError(url)
    except OSError:
        record = logging.LogRecord(
            "x", logging.ERROR, "", 0, "as %s", ("bot-token",), sys.exc_info()
        )
    line = RedactingFormatter(["bot-token"]).format(record)
    assert "as [hidden]" in line
    assert "http://[hidden]@127.0.0.1/api/v10/webhooks/12/[hidden]/messages/@original" in line
