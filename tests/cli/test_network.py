from pathlib import Path

import pytest

from cli.network import SPARE_STARTS, pause_before_start, proxy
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


@pytest.mark.parametrize("shards", [1, 3])
@pytest.mark.parametrize("crash_after", [0.5, 10, 80])
def test_a_crash_loop_never_spends_the_days_sessions(shards, crash_after):
    remaining, resets_in = 1000, 86400
    assert pause_before_start(remaining, resets_in, shards) == 0
    while (resets_in := resets_in - pause_before_start(remaining, resets_in, shards)) > 0:
        remaining, resets_in = remaining - shards, resets_in - crash_after
    assert remaining >= SPARE_STARTS
