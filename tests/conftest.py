import asyncio
import gc
import json
import os
import shutil
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from functools import cache, partial
from random import Random

# As in the bot's thinking processes, and before numpy loads: its idle threads double the cost.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import discord
import pytest
from discord import app_commands
from hypothesis import settings

import bot
from cli.logs import OutageFilter
from cli.serve import YOUNG_OBJECTS
from cli.simulator import Simulator, in_locales
from cogs.jaipur import daily
from data import database
from render import language
from tests import strict
from tests.backstage import watching
from tests.hosting import Hosting
from tests.opponent import hasty
from tests.sim import Sim

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

PATIENCE = 90

_translated = {}


def pytest_collection_finish():
    """As in the running bot: what imports built lasts for good, and walking it is wasted."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


@pytest.fixture
def watch():
    """`watch(function)` shows it each later request: its method, path, body and files."""
    with ExitStack() as stack:
        yield lambda function: stack.enter_context(watching(function))


@pytest.fixture
def bots():
    """Every bot that a test starts. SimCord closes none of them."""
    return []


@pytest.fixture
def broken_limits(watch):
    """A test fails if any message that it sends through SimCord is one that Discord refuses."""
    broken = []
    watch(lambda *request: broken.extend(strict.broken_limits(*request)))
    yield broken
    assert broken == []


@pytest.fixture
def same_deals(monkeypatch):
    """Every run deals the same cards, in matches with the same names and the same luck."""
    monkeypatch.setattr("host.play.matches.Random", partial(Random, 7))
    monkeypatch.setattr("host.play.seating.token_bytes", Random(7).randbytes)
    monkeypatch.setattr("host.match.names._chance", Random(7))


@pytest.fixture
def no_fsync(monkeypatch):
    """Waiting for the disk guards against a power cut, which no test can cause."""
    monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous=OFF"))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """To be copied, which is much quicker than running the migrations."""

    async def make():
        await (await database.Database.open(path)).close()

    path = tmp_path_factory.mktemp("empty") / "jaipur.db"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(make())
    return path


@pytest.fixture
def quick_database(tmp_path, empty_database, no_fsync):
    return shutil.copy(empty_database, tmp_path / "jaipur.db")


@pytest.fixture
async def hosting(quick_database, same_deals, caplog):
    """The real host on a real database file, with no bot."""
    async with Hosting(quick_database) as hosting:
        yield hosting
    assert not [each for each in caplog.get_records("call") if each.exc_info], "a traceback"


@pytest.fixture
def host(hosting):
    """For a test that does not restart it."""
    return hosting.host


@pytest.fixture
def translated_once(monkeypatch):
    """Translating the commands is most of a start, and the same commands translate alike."""
    digest = cache(lambda folder: language.catalogues_digest())

    def remembering(translate):
        async def payload(command, tree, translator):
            key = json.dumps(command.to_dict(tree)), digest(language.LOCALES)
            if key not in _translated:
                _translated[key] = json.dumps(await translate(command, tree, translator))
            return json.loads(_translated[key])

        return payload

    for kind in (app_commands.Command, app_commands.Group):
        monkeypatch.setattr(
            kind, "get_translated_payload", remembering(kind.get_translated_payload)
        )


@pytest.fixture
async def env(
    tmp_path, monkeypatch, bots, broken_limits, same_deals, quick_database, translated_once
):
    """The real bot in SimCord, on a real database file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(quick_database))
    monkeypatch.setattr("cogs.core.drawing.LONG_QUEUE", 0)  # always the quick encoding
    bots.append(bot.create_bot())
    env = Simulator(bots[0], real_time=False, patience=PATIENCE)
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
async def sim(env, bots, quick_database, caplog):
    server = Sim(env, bots, quick_database)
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
def locales():
    """The locale of each user's app, by id."""
    chosen = {}
    with in_locales(chosen.get):
        yield chosen


@pytest.fixture
async def threads_allowed(sim):
    """An admin has given the bot Create Public Threads, which its invite does not ask for."""
    # SimCord also wants Read Message History of whoever starts a thread from a message.
    more = discord.Permissions(create_public_threads=True, read_message_history=True)
    strict.grant(sim.env.backend, sim.guild.id, more)
    await sim.env.settle()
