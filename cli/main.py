"""The `jaipur-bot` command."""

import argparse
import asyncio
import io
import re
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from cli import __version__, doctor, env_file, health, prompt, upkeep
from cli.lock import sole_use
from cli.logs import set_up_logging
from cli.network import TokenRefused, Unreachable
from cli.serve import serve
from cli.settings import SettingError, Settings, load_settings
from cogs.app import application
from cogs.app.client import Client
from engine import record
from host import StoreError
from host.play.storage import Games
from render.language import ENGLISH, languages, nearest

CreateBot = Callable[..., Client]

FAILED = 1
MISCONFIGURED = 2
"""Starting again will not help, so a service manager should not try."""
INTERRUPTED = 130


def run(create_bot: CreateBot, games: Games, argv: Sequence[str] | None = None) -> int:
    """Carry out a command line and give its exit status."""
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Under a service manager, output is a pipe that may not know every letter.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    commands: dict[str | None, Callable[[], int]] = {
        None: lambda: _play(create_bot),
        "demo": lambda: _demo(create_bot, args.language),
        "health": health.report,
        "doctor": lambda: _doctor(create_bot, args.channel),
        "check": lambda: _check(create_bot, games, rebuild=args.rebuild),
        "backup": lambda: upkeep.backup(args.file),
        "restore": lambda: upkeep.restore(args.file, games),
        "verify": lambda: _verify(games, args.file, args.hash),
    }
    try:
        return commands[args.command]()
    except SettingError as error:
        return _fail(str(error), MISCONFIGURED)
    except (StoreError, Unreachable) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="jaipur-bot",
        description="With no command, runs the bot.",
        epilog="Settings come from the environment or .env: "
        f"{', '.join(Settings.model_fields).upper()}.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands")
    demo = commands.add_parser("demo", help="play in the browser, with no token")
    demo.add_argument(
        "--language", type=_language, default=ENGLISH, help="every viewer's, such as fr or pt-BR"
    )
    commands.add_parser("health", help="tell whether the running bot is well, and if not, why")
    examine = commands.add_parser("doctor", help="try the token and more on Discord itself")
    examine.add_argument(
        "channel", nargs="?", type=_channel_id, metavar="CHANNEL_ID", help="where to try a table"
    )
    check = commands.add_parser("check", help="test the settings and replay every match")
    check.add_argument(
        "--rebuild", action="store_true", help="first work out standings and ratings afresh"
    )
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", metavar="FILE", help="the new file to write, or a folder for it")
    restore = commands.add_parser("restore", help="put a backup in place, with the bot stopped")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup to go back to")
    verify = commands.add_parser("verify", help="check and replay a match's record")
    verify.add_argument("file", type=Path, metavar="FILE", help="a record from /replay")
    verify.add_argument("--hash", help="the seed's hash, from the match's opening or Log")
    return parser


def _language(typed: str) -> str:
    """A language's code, any region's locale of it, or its own name for itself."""
    wanted = typed.strip().replace("_", "-").casefold()
    for code, name in languages().items():
        if wanted == name.casefold() or wanted.split("-")[0] == code.split("-")[0]:
            return code if wanted == name.casefold() else nearest(wanted)
    known = ", ".join(f"{code} ({name})" for code, name in languages().items())
    raise argparse.ArgumentTypeError(f"the bot does not speak {typed!r}; choose from {known}")


def _channel_id(typed: str) -> int:
    """An id, or the mention or link that Discord's menus copy."""
    found = re.fullmatch(r"(?:<?#|\S+/channels/\w+/)?(\d{1,20})(?:>|/\d*)?", typed.strip())
    if not found:
        raise argparse.ArgumentTypeError(
            "give the channel's id or link: right-click the channel and choose Copy Link"
        )
    return int(found[1])


def _play(create_bot: CreateBot) -> int:
    settings = load_settings()
    if settings.discord_token is None:
        settings = prompt.ask_for_token()
    with sole_use(settings.database_path):
        upkeep.prepare_to_start(settings)
        while True:
            set_up_logging(settings.log_level, settings.secrets)
            try:
                asyncio.run(serve(create_bot, settings))
                return 0
            except TokenRefused:
                if not prompt.can_ask():
                    raise
                print(f"Discord refused the token in {env_file.ENV_FILE}.\n", file=sys.stderr)
                settings = prompt.ask_for_token()


def _demo(create_bot: CreateBot, language: str) -> int:
    if find_spec("simcord") is None:
        return _fail(
            "The demo needs the `demo` extra. From the project's folder: "
            'make demo, or pip install ".[demo]"'
        )
    from cli.demo import run_demo  # imports the extra

    return run_demo(create_bot, language)


def _doctor(create_bot: CreateBot, channel_id: int | None) -> int:
    try:
        settings = load_settings()
    except SettingError as error:
        return _fail(str(error))
    set_up_logging("ERROR", settings.secrets)
    return 0 if asyncio.run(doctor.examine(create_bot(settings), settings, channel_id)) else FAILED


def _check(create_bot: CreateBot, games: Games, *, rebuild: bool) -> int:
    settings = load_settings()
    unset = f" DISCORD_TOKEN is not set yet.{env_file.near_misses()}"
    print(f"The settings are valid.{'' if settings.discord_token else unset}")
    slips = application.slips(asyncio.run(create_bot(settings).command_payloads()))
    for slip in slips:
        print(f"English stands in for a slip in {slip}", file=sys.stderr)
    upkeep.check(settings, games, rebuild=rebuild)
    return FAILED if slips else 0


def _verify(games: Games, path: Path, expected_hash: str | None) -> int:
    try:
        with path.open("rb") as file:
            raw = file.read(record.MAX_BYTES + 1)
        result = record.verify(raw, games, expected_hash)
    except OSError as error:
        return _fail(f"{path} cannot be read: {error.strerror}.")
    except record.RecordError as error:
        return _fail(f"{path}: {error}")
    print(result)
    return 0


def _fail(message: str, status: int = FAILED) -> int:
    print(message, file=sys.stderr)
    return status
