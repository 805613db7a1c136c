"""What the operator can set, in the environment or in `.env`."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, HttpUrl, SecretStr, ValidationError, field_validator

from cli import env_file

API_PATH = "/api/v10"
_QUOTES = "\"'“”‘’"
_GARBLED = re.compile(r"\0|^[^\0-~]{7,}$|Ã[\xa0-\xbf]")  # one encoding taken for another
_MISREAD_PATH = re.compile(
    r"""(?ix) (database_path|backup_dir) \s*=\s* (
        ["'] \\\\ [^\\]                                   # \\NAS would lose a backslash
      | [^"'\s] [^#]* (?<!\.db|..\s) \s\# (\S|\s\S*[\\/])  # Bot #2 would lose its number
      | [^"'\s] .* \s\# \S*[\\/]                          # and so would any folder
    )"""
)


class SettingError(Exception):
    """A setting that cannot be used. The message is one line and names it."""


class Settings(BaseModel, frozen=True, hide_input_in_errors=True):
    discord_token: SecretStr | None = None
    database_path: Path = Path("data/jaipur.db")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    discord_api_url: str | None = None
    backup_dir: Path | None = None
    backups_kept: int = Field(default=7, ge=0)
    https_proxy: SecretStr | None = None
    no_proxy: str = ""

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.database_path.parent / "backups"

    @property
    def secrets(self) -> list[str]:
        return [self.discord_token.get_secret_value()] if self.discord_token else []

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, token: SecretStr) -> SecretStr:
        bare = re.sub(r"(?i)^bot\s+", "", unquote(token.get_secret_value()))
        if not re.fullmatch(r"[!-~]+", bare):
            raise ValueError("should be one word with no spaces. Copy the bot's token again")
        return SecretStr(bare)

    @field_validator("database_path", "backup_dir")
    @classmethod
    def _usable_path(cls, path: Path) -> Path:
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError("holds a control character. Write a Windows path without quotes")
        try:
            os.fsencode(path)
            return path.expanduser()
        except UnicodeEncodeError:
            raise ValueError("has letters that this system's locale cannot spell") from None
        except RuntimeError:
            raise ValueError("starts with a home folder that does not exist") from None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return "WARNING" if level.upper() == "WARN" else level.upper()

    @field_validator("discord_api_url")
    @classmethod
    def _api_root(cls, text: str) -> str:
        try:
            url = HttpUrl(text)
        except ValidationError:
            raise ValueError(f"should look like http://127.0.0.1:8080{API_PATH}") from None
        root = str(url).rstrip("/")
        if (url.path or "").rstrip("/") in ("", "/api"):
            return root.removesuffix("/api") + API_PATH
        return root


def load_settings(**overrides: str) -> Settings:
    """The settings from `.env`, then the environment, then `overrides`. Empty means unset."""
    try:
        return Settings(**_given(_saved()) | _given(os.environ) | _given(overrides))
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise SettingError(f"{str(first['loc'][0]).upper()} {reason}.") from None


def _saved() -> dict[str, str]:
    """What `.env` sets. Skipping or misreading a line of ours could start an empty database."""
    file = env_file.ENV_FILE
    try:
        lines = env_file.read(file)
    except OSError as error:
        raise SettingError(f"{file} cannot be read: {error.strerror}.") from None
    ours = rf"(?i)\s*(?:export\s+|set\s+|\$env:)?({'|'.join(Settings.model_fields)})\b"
    for number, line in enumerate(lines, 1):
        text = line.original.string
        if _GARBLED.search(text):
            raise SettingError(f"{file} mixes encodings (line {number}). Save it all as UTF-8.")
        if not (found := re.match(ours, text)):
            continue
        name = found[1].upper()
        if line.value is None or str(line.key).upper() != name:
            raise SettingError(f"{name} in {file} cannot be read. Write it as {name}=value.")
        if _MISREAD_PATH.search(text):
            raise SettingError(
                f"{name} in {file} has a \\\\ or a # that would be lost. "
                "Write the path in quotes, with / for each \\."
            )
    return {line.key: line.value for line in lines if line.key and line.value}


def _given(values: Mapping[str, str]) -> dict[str, Any]:
    """The values that are ours and not blank, so that a blank one yields to the next source."""
    bare = ((name.lower(), unquote(value)) for name, value in values.items())
    return {name: value for name, value in bare if value and name in Settings.model_fields}


def unquote(value: str) -> str:
    """Without the quotes that `set` on Windows and Docker's `--env-file` leave in a value."""
    return value.strip().strip(_QUOTES).strip()
