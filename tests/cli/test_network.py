from pathlib import Path

import pytest

from cli.network import proxy
from cli.settings import SettingError, load_settings


@pytest.mark.parametrize(
    ("saved", "used"),
    [
        ("", None),
        ("HTTPS_PROXY=http://me:pw@127.0.0.1:3128", "http://me:pw@127.0.0.1:3128"),
        ("https_proxy=127.0.0.1:3128", "http://127.0.0.1:3128"),
        ("HTTPS_PROXY=127.0.0.1:3128\nNO_PROXY=localhost,cord.com", "http://127.0.0.1:3128"),
        ("HTTPS_PROXY=127.0.0.1:3128\nno_proxy=localhost, .discord.com", None),
        ("HTTPS_PROXY=socks5://127.0.0.1:1080\nNO_PROXY=*", None),
    ],
)
def test_proxy_is_chosen_as_other_programs_choose_it(saved, used):
    Path(".env").write_text(saved)
    assert proxy(load_settings()) == used


@pytest.mark.parametrize("typed", ["socks5://me:secret@h:1", "http://me:secret/x@h:1", "http://"])
def test_unusable_proxy_is_named_without_its_password(typed, monkeypatch):
    monkeypatch.setenv("https_proxy", typed)
    with pytest.raises(SettingError, match=r"^HTTPS_PROXY") as refusal:
        proxy(load_settings())
    assert "secret" not in str(refusal.value)
