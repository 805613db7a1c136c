"""**Check this channel** tries the true routes, and each of its lines can fail."""

import pytest

from cogs.check.cog import CHANNEL, DM, PRIVATE, TAP, TOKEN
from tests.standin import BOT_TOKEN, INVITED, Keeping, Permission, Refusal
from tests.standin.model import TOKEN_PREFIX
from tests.wire.audit import eventually, rows
from tests.wire.inline import inline_bot  # noqa: F401

ADMIN = 7
ROUTES = (PRIVATE, TOKEN, DM, CHANNEL, TAP)
MESSAGE = "/channels/{channel}/messages/{message}"


@pytest.fixture
def speed():
    return {"latency": 0, "window": 0}


@pytest.fixture
def begin(discord, channels, bot, unhurried):
    async def press_check():
        """The report, as it stands after the first tap."""
        asked = discord.world.slash(ADMIN, channels[0], "server")
        await eventually(lambda: asked.original and asked.original.controls)
        (button,) = (each for each in asked.original.controls if "check" in each["custom_id"])
        press = discord.world.press(ADMIN, asked.original, button)
        await eventually(lambda: press.original and "###" in press.original.text)
        return press.original

    return press_check


async def failures(discord, report):
    """Finish the check. Gives the advice under each line that failed."""
    if report.controls:
        discord.world.press(ADMIN, report, report.controls[0])
        await eventually(lambda: not report.pictures)
    lines = report.text.splitlines()
    failed = {r: lines[lines.index(line) + 1] for r in ROUTES if (line := f"❌ **{r}**") in lines}
    causes = {f"-# Same cause: **{route}**": advice for route, advice in failed.items()}
    failed = {route: causes.get(advice, advice) for route, advice in failed.items()}
    assert [r for r in ROUTES if f"✅ {r}" in lines] == [r for r in ROUTES if r not in failed]
    return failed


async def test_it_passes_logs_each_line_and_leaves_nothing(discord, channels, bot, begin):
    seen = {channels[0]: [], discord.world.dm(ADMIN): []}
    for channel, pictures in seen.items():
        discord.world.watchers[channel.id].append(
            lambda message, to=pictures: message.only_for or to.append(message.pictures)
        )
    report = await begin()
    uploaded = discord.uploaded
    assert await failures(discord, report) == {}
    assert discord.uploaded == uploaded and report.only_for == ADMIN
    for channel, (posted, edited, _) in seen.items():
        assert posted[0] != edited[0] and posted[1] == edited[1]
        assert all(message.only_for for message in channel.messages.values())
    assert all(f"ok   {route}" in bot.log for route in ROUTES)
    assert rows(bot.database, "SELECT * FROM matches") == []


async def test_a_discord_that_keeps_no_picture_is_reported_every_time(discord, bot, begin):
    for discord.faults.keeping in (Keeping.REFUSED, Keeping.LOST):
        failed = await failures(discord, await begin())
        assert list(failed) == [TOKEN, DM, CHANNEL, TAP]
        assert all("Matches still work" in advice for advice in failed.values())
    assert bot.log.count(f"FAIL {TAP}. Discord would not keep") == 2
    assert BOT_TOKEN not in bot.log and TOKEN_PREFIX not in bot.log


async def test_each_refusal_fails_its_own_lines_with_its_cure(discord, channels, begin):
    world, refusing = discord.world, discord.faults.refusing

    async def fails(advice):
        failed = await failures(discord, await begin())
        assert list(failed) == list(advice)
        assert all(words in failed[route] for route, words in advice.items())
        refusing.clear()

    world.closed_dms.add(ADMIN)
    await fails({DM: "Privacy Settings"})
    world.closed_dms.clear()

    world.permit(channels[0], INVITED ^ Permission.ATTACH)
    await fails({CHANNEL: "Attach Files"})
    world.permit(channels[0], INVITED)

    refusing[f"PATCH {MESSAGE}"] = Refusal(400, 200000, "Blocked")
    await fails({DM: "AutoMod", CHANNEL: "AutoMod"})
    assert not world.dm(ADMIN).messages

    refusing[f"DELETE {MESSAGE}"] = Refusal(403, 50013, "Missing Permissions")
    await fails({DM: "would not delete", CHANNEL: "would not delete"})

    discord.faults.refusing_uploads = True
    limited, untried = "limited uploads", "Not tried"
    await fails({PRIVATE: limited, TOKEN: untried, DM: limited, CHANNEL: limited, TAP: untried})


async def test_the_admin_reads_their_language_and_the_log_is_english(discord, channels, bot, begin):
    discord.world.locales[ADMIN] = "de"
    discord.world.permit(channels[0], INVITED ^ Permission.ATTACH)
    assert "Für einen Tisch" in (await begin()).text
    assert f"FAIL {CHANNEL}. To keep a table here" in bot.log
