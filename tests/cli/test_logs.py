import logging
import sys

from cli.logs import OutageFilter, RedactingFormatter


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


def failed_try(message, error=None):
    error = error or OSError("no route")
    return logging.LogRecord(
        "discord.shard", logging.ERROR, "", 0, message, (0,), (type(error), error, None)
    )


def test_tries_at_reconnecting_are_left_out_and_other_errors_are_not() -> None:
    quiet = OutageFilter(every_try=False)
    assert not quiet.filter(failed_try("Attempting a reconnect for shard ID %s in 1.00s"))
    assert quiet.filter(other := failed_try("Ignoring exception in %s"))
    assert other.exc_info


def test_gateway_that_never_opens_gets_one_line_with_the_cause() -> None:
    tries = [failed_try("Failed to connect for shard_id: %s. Retrying...") for _ in range(3)]
    (shown,) = filter(OutageFilter(every_try=False).filter, tries)
    (line,) = RedactingFormatter([]).format(shown).splitlines()
    assert "no route" in line


def test_suggestions_that_discord_did_not_take_are_left_out_and_our_own_faults_are_not() -> None:
    quiet, message = OutageFilter(every_try=False), "Ignoring exception in autocomplete for %s"
    assert not quiet.filter(failed_try(message, ConnectionResetError()))
    assert quiet.filter(failed_try(message, KeyError()))
