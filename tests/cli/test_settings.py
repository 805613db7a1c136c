import stat
import sys
from pathlib import Path

import pytest

from cli import env_file
from cli.env_file import ENV_FILE
from cli.settings import SettingError, Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def loaded(text: str | bytes) -> Settings:
    ENV_FILE.write_bytes(text.encode() if isinstance(text, str) else text)
    return load_settings()


def token(settings: Settings) -> str | None:
    return settings.discord_token.get_secret_value() if settings.discord_token else None


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\n",
        "# mine\rDISCORD_TOKEN=a.b-c\r",
        "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16"),
        "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16-le"),
        "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16-be"),
        b"DISCORD_TOKEN=\n" + "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16-le"),
        b"LOG_LEVEL=INFO\n\n" + "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16-le"),
        EXAMPLE.read_bytes() + "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16"),
        "# あ、。\nDISCORD_TOKEN=a.b-c\n".encode("shift_jis"),
        "DISCORD_TOKEN=a.b-c\n# 我的机器人设置".encode("gbk"),
        "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16") + b"# mine\n",
        "DISCORD_TOKEN=“a.b-c”".encode("cp1252"),
        "# café\nDISCORD_TOKEN=a.b-c".encode("cp1252"),
        'DISCORD_TOKEN="a.b-c"',
        "DISCORD_TOKEN='a.b-c' # the bot",
        "DISCORD_TOKEN=“a.b-c”",
        "export DISCORD_TOKEN=a.b-c",
        "  discord_token = a.b-c  ",
        "DISCORD_TOKEN=Bot a.b-c",
        'DISCORD_TOKEN="Bot a.b-c"',
        "OTHER=1\nnot a setting at all\nDISCORD_TOKEN=a.b-c\nLOG_LEVEL=\nDATABASE_PATH=''",
    ],
)
def test_env_file_is_read_as_people_save_it(saved: str | bytes) -> None:
    settings = loaded(saved)
    assert token(settings) == "a.b-c"
    assert (settings.log_level, settings.database_path) == ("INFO", Path("data/jaipur.db"))


@pytest.mark.parametrize(
    ("path", "encoding"),
    [
        *(("José/$HOME/Jürgen.db", e) for e in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")),
        *(("игры/ゲーム.db", e) for e in ("utf-8", "utf-8-sig", "utf-16")),
        *(("игры/ゲーム.db", e) for e in ("utf-16-le", "utf-16-be")),
        *(("ગુજરાત.db", e) for e in ("utf-8", "utf-16", "utf-16-le")),
    ],
)
def test_letters_in_a_path_arrive_as_typed(path: str, encoding: str) -> None:
    assert loaded(f"DATABASE_PATH={path}\n".encode(encoding)).database_path == Path(path)


@pytest.mark.parametrize("appended", ["utf-16", "utf-16-le"])
@pytest.mark.parametrize(("path", "encoding"), [("игры.db", "utf-8"), ("José.db", "cp1252")])
def test_a_line_appended_by_powershell_spoils_no_earlier_one(path, encoding, appended) -> None:
    earlier = f"# coding: latin-1\nDATABASE_PATH={path}\n".encode(encoding)
    settings = loaded(earlier + "DISCORD_TOKEN=a\r\n".encode(appended))
    assert (settings.database_path, token(settings)) == (Path(path), "a")


@pytest.mark.parametrize("appended", [b"# odd\r\n", b"# even\r\n"])
def test_a_line_appended_to_a_file_of_powershells_spoils_no_earlier_one(appended: bytes) -> None:
    settings = loaded("DATABASE_PATH=游戏.db\r\n".encode("utf-16") + appended)
    assert settings.database_path == Path("游戏.db")


def test_example_file_gives_the_defaults() -> None:
    assert loaded(EXAMPLE.read_bytes()) == Settings.model_construct()


def test_environment_wins_unless_it_is_empty(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LOG_LEVEL", "debug")
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    settings = loaded("LOG_LEVEL=ERROR\nDISCORD_TOKEN=saved")
    assert (settings.log_level, token(settings)) == ("DEBUG", "saved")


@pytest.mark.parametrize("typed", ["", "/", "/api", "/api/v10", "/api/v10/"])
def test_api_url_may_leave_out_the_version(typed: str) -> None:
    settings = loaded(f"DISCORD_API_URL=http://127.0.0.1:8080{typed}")
    assert settings.discord_api_url == "http://127.0.0.1:8080/api/v10"


@pytest.mark.parametrize(
    "line",
    [
        "LOG_LEVEL=loud",
        "BACKUPS_KEPT=-1",
        "BACKUPS_KEPT=a week",
        "DISCORD_API_URL=127.0.0.1:8080",
        "DISCORD_TOKEN=secret words",
        'DISCORD_TOKEN="secret',
        "DATABASE_PATH: games.db",
        r'DATABASE_PATH="C:\bots\new.db"',
    ],
)
def test_bad_value_gets_one_line_that_names_it(line: str) -> None:
    with pytest.raises(SettingError) as refusal:
        loaded(line)
    message = str(refusal.value)
    assert line.startswith(message.split()[0])
    assert "\n" not in message
    assert "secret" not in message


def test_saving_keeps_other_lines_and_hides_the_file_from_others() -> None:
    ENV_FILE.write_bytes("# mine\r\n\r\nexport DISCORD_TOKEN=\r\nOTHER='x y'".encode("utf-16"))
    env_file.save(ENV_FILE, "DISCORD_TOKEN", "new")
    assert ENV_FILE.read_text() == "# mine\n\nDISCORD_TOKEN=new\nOTHER='x y'\n"
    assert sys.platform == "win32" or stat.S_IMODE(ENV_FILE.stat().st_mode) == 0o600


def test_virtual_environment_named_env_is_not_a_settings_file() -> None:
    ENV_FILE.mkdir()
    assert load_settings() == Settings.model_construct()
