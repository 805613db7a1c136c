import asyncio
from dataclasses import replace
from datetime import timedelta
from random import Random

import discord
import pytest
import simcord
from hypothesis import settings

import bot
from cli.logs import OutageFilter
from cogs.jaipur import daily
from tests import strict
from tests.opponent import hasty
from tests.sim import Sim

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

PATIENCE = 90
NEAR = 5.5  # under the six seconds of a second retry


def _wait_only_for_near_timers(monkeypatch):
    """SimCord has one limit for work and for timers, and on a busy machine work needs longer."""

    def nearer(is_parked):
        return lambda state, it, deadline: is_parked(state, it, deadline - PATIENCE + NEAR)

    for name in ("_is_parked", "_callback_is_parked"):
        monkeypatch.setattr(simcord.env, name, nearer(getattr(simcord.env, name)))
    settle = simcord.Env._settle_internal  # a bot's start has a fixed five seconds of its own
    monkeypatch.setattr(
        simcord.Env, "_settle_internal", lambda env, timeout=None, **how: settle(env, **how)
    )


@pytest.fixture
def bots():
    """Every bot that a test starts. SimCord closes none of them."""
    return []


@pytest.fixture
def broken_limits(monkeypatch):
    """A test fails if any message that it sends through SimCord is one that Discord refuses."""
    broken = strict.watch_limits(monkeypatch)
    yield broken
    assert broken == []


@pytest.fixture
async def env(tmp_path, monkeypatch, bots, broken_limits):
    """The real bot in SimCord, on a real database file, dealing the same cards every run."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "jaipur.db"))
    monkeypatch.setattr("host.play.seating.token_bytes", Random(7).randbytes)
    monkeypatch.setattr("host.match.names._chance", Random(7))
    monkeypatch.setattr("cogs.core.drawing.LONG_QUEUE", 0)  # always the quick encoding
    bots.append(bot.create_bot())
    env = simcord.Env(bots[0], shard_count=1, settle_timeout=PATIENCE)
    _wait_only_for_near_timers(monkeypatch)
    strict.restrict_to_invite(env.backend)
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
        for each in bots:
            await each.close()
    env.raise_errors()


@pytest.fixture
async def sim(env, bots, tmp_path, caplog):
    server = Sim(env, bots, tmp_path / "jaipur.db")
    await env.settle()
    yield server
    logged = filter(OutageFilter(every_try=False).filter, caplog.get_records("call"))
    crashes = [record for record in logged if record.exc_info]
    assert not crashes, "the bot logged a traceback"


@pytest.fixture
def hasty_computers(monkeypatch):
    """They hardly think, and need no process of their own. Ask for this before `sim`."""
    monkeypatch.setattr(
        "host.runtime.thinker.Thinker._submit", lambda _, work: asyncio.to_thread(work)
    )
    monkeypatch.setattr(
        "host.runtime.thinker.Thinker.think", lambda _, work, __: asyncio.to_thread(work, 0)
    )
    monkeypatch.setattr("cogs.jaipur.review.MOVE_SECONDS", 0)
    monkeypatch.setattr(daily, "RULES", replace(daily.RULES, opponent=hasty))


@pytest.fixture
def step_clock(monkeypatch):
    """Set the system clock wrong by so many seconds. Discord's own stays right."""
    true_now = discord.utils.utcnow

    def step(seconds):
        monkeypatch.setattr(
            discord.utils, "utcnow", lambda: true_now() + timedelta(seconds=seconds)
        )

    return step


@pytest.fixture
def locales(monkeypatch):
    """The locale of each user's app, by id. SimCord says en-US for all."""
    chosen, base_payload = {}, simcord.interactions.base_payload

    def localised(*arguments, user_id, **more):
        record, payload = base_payload(*arguments, user_id=user_id, **more)
        return record, payload | {"locale": chosen.get(user_id, "en-US")}

    monkeypatch.setattr(simcord.interactions, "base_payload", localised)
    return chosen


@pytest.fixture
async def threads_allowed(sim):
    """An admin has given the bot Create Public Threads, which its invite does not ask for."""
    # SimCord also wants Read Message History of whoever starts a thread from a message.
    more = discord.Permissions(create_public_threads=True, read_message_history=True)
    strict.grant(sim.env.backend, sim.guild.id, more)
    await sim.env.settle()
