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
        "\ufeffDISCORD_TOKEN=a.b-c\r\n".encode("utf-16-be"),
        "# あ、。\nDISCORD_TOKEN=a.b-c\n".encode("shift_jis"),
        "DISCORD_TOKEN=a.b-c\n# 我的机器人设置".encode("gbk"),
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
        *(("José/$HOME/Jürgen.db", e) for e in ("utf-8", "cp1252", "utf-16")),
        *(("игры/ゲーム.db", e) for e in ("utf-8", "utf-8-sig", "utf-16")),
        *(("ગુજરાત.db", e) for e in ("utf-8", "utf-16")),
    ],
)
def test_letters_in_a_path_arrive_as_typed(path: str, encoding: str) -> None:
    assert loaded(f"DATABASE_PATH={path}\n".encode(encoding)).database_path == Path(path)


@pytest.mark.parametrize("name", ["odd.db", "even.db"])
@pytest.mark.parametrize(
    ("saved", "appended"),
    [("utf-8", "utf-16"), ("cp1252", "utf-16-le"), ("utf-16", "utf-8"), ("utf-16-be", "utf-16-be")],
)
def test_a_file_that_mixes_encodings_is_refused(saved: str, appended: str, name: str) -> None:
    with pytest.raises(SettingError, match=r"mixes encodings \(line \d\)\. Save it all as UTF-8"):
        loaded("# café\r\n".encode(saved) + f"DATABASE_PATH={name}\r\n".encode(appended))


def test_a_path_in_utf_8_above_a_comment_in_windows_1252_is_refused() -> None:
    with pytest.raises(SettingError, match="mixes encodings"):
        loaded("DATABASE_PATH=é.db\n".encode() + "# café\n".encode("cp1252"))


@pytest.mark.parametrize(
    ("saved", "meant"),
    [
        (r"BACKUP_DIR=\\NAS\Share\Jaipur", r"\\NAS\Share\Jaipur"),
        (r'BACKUP_DIR="\\\\NAS\\Share"', r"\\NAS\Share"),
        ('BACKUP_DIR="//NAS/Bot #2"', "//NAS/Bot #2"),
        (r"BACKUP_DIR=D:\Bot#2 # was D:\Bot", r"D:\Bot#2"),
        ("BACKUP_DIR=copies    #mine", "copies"),
        ('X="D:\\Copies\\"\nBACKUP_DIR="D:\\Games"', r"D:\Games"),
        ("X='it is\nBACKUP_DIR='copies'", "copies"),
    ],
)
def test_a_windows_path_is_read_as_meant(saved: str, meant: str) -> None:
    assert loaded(saved).backup_dir == Path(meant)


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
        r'BACKUP_DIR="\\NAS\Share\Jaipur"',
        r"BACKUP_DIR='\\NAS\Share'",
        r'BACKUP_DIR="D:\Copies\"',
        r"BACKUP_DIR=D:\Bot #2",
        r"DATABASE_PATH=D:\Bot #2\jaipur.db",
        "DATABASE_PATH=/srv/Bot # 2/jaipur.db",
        r"DATABASE_PATH=D:\C#\Bot #2\jaipur.db",
        r"DATABASE_PATH=D:\Bot  #2\jaipur.db",
    ],
)
def test_bad_value_gets_one_line_that_names_it(line: str) -> None:
    with pytest.raises(SettingError) as refusal:
        loaded(line)
    message = str(refusal.value)
    assert line.startswith(message.split()[0])
    assert "\n" not in message
    assert "secret" not in message


def test_a_line_written_for_a_shell_is_not_passed_over() -> None:
    with pytest.raises(SettingError, match="Write it as DATABASE_PATH=value"):
        loaded('$env:DATABASE_PATH="games.db"')


def test_saving_keeps_other_lines_and_hides_the_file_from_others() -> None:
    ENV_FILE.write_bytes("# mine\r\n\r\nexport DISCORD_TOKEN=\r\nOTHER='x y'".encode("utf-16"))
    env_file.save(ENV_FILE, "DISCORD_TOKEN", "new")
    assert ENV_FILE.read_text() == "# mine\n\nOTHER='x y'\nDISCORD_TOKEN=new\n"
    assert sys.platform == "win32" or stat.S_IMODE(ENV_FILE.stat().st_mode) == 0o600


def test_virtual_environment_named_env_is_not_a_settings_file() -> None:
    ENV_FILE.mkdir()
    assert load_settings() == Settings.model_construct()
