"""The stand-in refuses what Discord refuses, so that the tests which rely on it can fail."""

import time
from email.utils import parsedate_to_datetime

import aiohttp
import pytest

from tests.standin import BOT_TOKEN, INVITED, Channel, Permission, StandIn
from tests.standin.model import COMPONENTS_V2
from tests.standin.validation import choice_faults, message_faults, tree_faults


def row(*controls):
    return {"type": 1, "components": list(controls)}


def button(custom_id="id", label="Go"):
    return {"type": 2, "custom_id": custom_id, "label": label}


def menu(*values, **more):
    options = [{"label": "One", "value": value} for value in values]
    return {"type": 3, "custom_id": "menu", "options": options, **more}


def gallery(name="a.png", alt=""):
    return {"type": 12, "items": [{"media": {"url": f"attachment://{name}"}, "description": alt}]}


@pytest.mark.parametrize(
    ("complaint", "limit", "build"),
    [
        ("too much text", 3999, lambda n: [{"type": 10, "content": c} for c in ("x" * n, "x")]),
        ("too many components", 40, lambda n: [{"type": 14}] * n),
        ("a row holds", 5, lambda n: [row(*(button(str(each)) for each in range(n)))]),
        ("a custom_id needs", 100, lambda n: [row(button("x" * n))]),
        ("a custom_id is repeated", 1, lambda n: [row(button())] * n),
        ("a label", 80, lambda n: [row(button(label="x" * n))]),
        ("a menu needs", 25, lambda n: [row(menu(*map(str, range(n))))]),
        ("a menu needs", 1, lambda n: [row(menu(*"x" * n))]),
        ("a menu asks", 2, lambda n: [row(menu("a", "b", max_values=n))]),
        ("an option's value", 100, lambda n: [row(menu("x" * n))]),
        ("a placeholder", 150, lambda n: [row(menu("a", placeholder="x" * n))]),
        ("alt text", 1024, lambda n: [gallery(alt="x" * n)]),
        ("a file that is shown", 1, lambda n: [gallery("a" * n + ".png")]),
    ],
)
def test_a_message_may_reach_a_limit_but_not_pass_it(complaint, limit, build):
    files = [{"filename": "a.png", "size": 1}]
    assert message_faults("", build(limit), files, COMPONENTS_V2) == []
    (fault,) = message_faults("", build(limit + 1), files, COMPONENTS_V2)
    assert fault.startswith(complaint)


def test_content_files_choices_and_commands_have_limits_too():
    assert message_faults("x" * 2001, [], [], 0) == ["content is too long"]
    assert message_faults("", [], [{"filename": "a", "size": 11 << 20}], 0) == [
        "a file is too large"
    ]
    assert choice_faults([{"name": "a", "value": "a"}] * 26) == ["too many choices"]
    assert tree_faults([{"name": "Challenge to Jaipur", "type": 2}]) == []
    assert tree_faults([{"name": "Help", "description": "Help"}]) != []


@pytest.fixture
async def discord():
    async with StandIn(latency=0, window=0) as stand_in:
        yield stand_in


@pytest.fixture
async def call(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {BOT_TOKEN}"}) as session:

        async def request(method, path, **body):
            async with session.request(method, discord.url + path, json=body) as response:
                return await response.json() | {"headers": response.headers}

        yield request


async def test_threads_need_permission_have_a_long_bucket_and_archive(discord, call):
    channel = discord.world.add_channel(1)
    sent = await call("POST", f"/channels/{channel.id}/messages", content="Hello")
    start = f"/channels/{channel.id}/messages/{sent['id']}/threads"
    refused = await call("POST", start, name="A match")
    bucket = [refused["headers"][f"X-RateLimit-{each}"] for each in ("Remaining", "Reset-After")]
    assert (refused["code"], bucket) == (50013, ["49", "300.000"])
    discord.world.permit(channel, INVITED | Permission.CREATE_THREADS)
    thread = f"/channels/{(await call('POST', start, name='A match'))['id']}"
    assert (await call("POST", start, name="Again"))["code"] == 160004

    inside = await call("POST", f"{thread}/messages", content="Hello")
    await call("PATCH", thread, archived=True)
    edit = ("PATCH", f"{thread}/messages/{inside['id']}")
    assert (await call(*edit, content="Edited"))["code"] == 50083
    await call("POST", f"{thread}/messages", content="This reopens it")
    assert (await call(*edit, content="Edited"))["content"] == "Edited"


async def test_the_bot_cannot_post_where_it_may_not(discord, call):
    world = discord.world
    hidden, muted, usual = (world.add_channel(1) for _ in range(3))
    world.permit(hidden, INVITED ^ Permission.VIEW)
    world.permit(muted, INVITED ^ Permission.SEND)
    private = world.add_thread(Channel(1, parent=usual, private=True))
    locked = world.add_thread(Channel(1, parent=usual, locked=True))
    for channel, code in {hidden: 50001, muted: 50013, private: 50001, locked: 160005}.items():
        assert (await call("POST", f"/channels/{channel.id}/messages", content="x"))["code"] == code


async def test_the_application_keeps_its_install_settings_and_replies_are_dated(discord, call):
    assert "bot" not in (await call("GET", "/applications/@me"))["install_params"]["scopes"]
    install = {"scopes": ["bot"], "permissions": "8"}
    await call("PATCH", "/applications/@me", install_params=install)
    discord.clock_ahead = 3600
    application = await call("GET", "/oauth2/applications/@me")
    assert application["install_params"] == install
    assert parsedate_to_datetime(application["headers"]["Date"]).timestamp() > time.time() + 1800


async def test_a_context_menu_names_its_target(discord):
    world, events = discord.world, []
    world.commands = [{"id": "5", "name": "Challenge", "type": 2}]
    world.gateway.dispatch = lambda _, payload: events.append(payload["data"])
    world.context_menu(1, world.add_channel(1), "Challenge", target=2)
    (data,) = events
    assert data["resolved"]["users"][data["target_id"]]["id"] == "2"
