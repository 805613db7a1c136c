from pathlib import Path

import pytest

from bot import GAMES, create_bot
from cli import __version__
from cli.lock import sole_use
from cli.main import run
from engine.record import MAX_BYTES

Capture = pytest.CaptureFixture[str]


def command(*arguments: str) -> int:
    return run(create_bot, GAMES, arguments)


def complaint(capsys: Capture) -> str:
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_check_needs_no_token(capsys: Capture, database: Path) -> None:
    assert command("check", "--rebuild") == 0
    assert "0 matches replayed" in capsys.readouterr().out


@pytest.mark.parametrize("typed", ["check", "check --rebuild", "backup copies/", "health"])
def test_command_in_the_wrong_folder_makes_nothing(capsys: Capture, typed: str) -> None:
    assert command(*typed.split()) == 1
    assert str(Path("data/jaipur.db").absolute()) in complaint(capsys)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("name", [".env.txt", "env", "env.txt", "bot.env", ".env.example"])
def test_settings_saved_under_another_name_are_pointed_out(capsys: Capture, name: str) -> None:
    Path(name).write_text("DISCORD_TOKEN=secret")
    assert command() == 2
    assert repr(name) in complaint(capsys)


def test_untouched_example_is_not_pointed_out(capsys: Capture) -> None:
    Path(".env.example").write_bytes((Path(__file__).parents[2] / ".env.example").read_bytes())
    assert command() == 2
    assert "example" not in complaint(capsys)


def test_check_names_a_slip_in_a_catalogue(capsys: Capture, database, tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text('msgid "Hello, {name}."\nmsgstr "Hallo, {nom}."')
    monkeypatch.setattr("render.language.LOCALES", tmp_path)
    assert command("check") == 1
    assert "de.po" in complaint(capsys)


def test_version_is_printed(capsys: Capture) -> None:
    with pytest.raises(SystemExit, match="0"):
        command("--version")
    assert capsys.readouterr().out == f"jaipur-bot {__version__}\n"


def test_backups_into_a_folder_get_names_of_their_own(database: Path) -> None:
    assert [command("backup", typed) for typed in ("copies/", "copies", "copies")] == [0, 0, 0]
    assert [path.suffix for path in Path("copies").iterdir()] == [".db"] * 3


def test_rebuild_is_refused_while_the_database_is_in_use(capsys: Capture, database: Path) -> None:
    with sole_use(Path("data/jaipur.db")):
        assert command("check", "--rebuild") == 2
    assert "in use" in complaint(capsys)


@pytest.mark.parametrize("arguments", [["check"], ["check", "--rebuild"]])
@pytest.mark.parametrize("path", ["file/jaipur.db", "file", "."])
def test_unusable_database_path_is_named(capsys: Capture, path: str, arguments: list[str]) -> None:
    Path("file").write_text("This is no database. " * 100)
    Path(".env").write_text(f"DATABASE_PATH={path}")
    assert command(*arguments) != 0
    assert "DATABASE_PATH" in complaint(capsys)


def test_backup_never_overwrites(capsys: Capture, database: Path) -> None:
    Path("precious").write_text("keep")
    assert command("backup", "precious") == 1
    assert "precious" in complaint(capsys)
    assert Path("precious").read_text() == "keep"


@pytest.mark.parametrize(
    "content", [None, b"{}", b" " * (MAX_BYTES + 2)], ids=["none", "empty", "huge"]
)
def test_verify_names_the_file_that_is_no_record(capsys: Capture, content: bytes | None) -> None:
    Path(".env").write_text("LOG_LEVEL=verify reads no settings")
    if content:
        Path("match.json").write_bytes(content)
    assert command("verify", "match.json") == 1
    assert complaint(capsys).startswith("match.json")
