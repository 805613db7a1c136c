"""The stand-in refuses what Discord refuses, so that the tests which rely on it can fail."""

import json
import time
from email.utils import parsedate_to_datetime

import aiohttp
import pytest

from tests.standin import BOT_TOKEN, INVITED, Channel, Keeping, Permission, StandIn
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

        async def request(method, path, *uploads, **body):
            form = aiohttp.FormData({"payload_json": json.dumps(body)})
            for n, name in enumerate(uploads):
                form.add_field(f"files[{n}]", b"picture", filename=name)
            sent = {"data": form} if uploads else {"json": body}
            async with session.request(method, discord.url + path, **sent) as response:
                return await response.json() | {"headers": response.headers}

        yield request


@pytest.fixture(params=["first response", "token", "channel"])
async def edit(request, discord, call):
    """Edits a message that shows a.png and b.png, by one of the three routes."""
    world, channel = discord.world, discord.world.add_channel(1)
    shown = {"components": [gallery("a.png"), gallery("b.png")], "flags": COMPONENTS_V2}
    message = world.post(channel, shown, {"a.png": 1, "b.png": 1})

    async def send(*uploads, **body):
        it = world.press(2, message, button())
        callback = f"/interactions/{it.id}/{it.token}/callback"
        if request.param == "first response":
            answer = await call("POST", callback, *uploads, type=7, data=body)
            return answer.get("resource", {}).get("message", answer)
        await call("POST", callback, type=6)
        owner = f"/webhooks/1/{it.token}" if request.param == "token" else f"/channels/{channel.id}"
        which = "@original" if request.param == "token" else message.id
        return await call("PATCH", f"{owner}/messages/{which}", *uploads, **body)

    send.message, send.ids = message, [each["id"] for each in message.attachments]
    return send


def files_shown(answer):
    return [part["items"][0]["media"].get("attachment_id") for part in answer["components"]]


async def test_an_edit_keeps_the_files_that_it_lists_or_all_if_it_has_no_list(edit):
    a, b = edit.ids
    answer = await edit(components=[gallery("b.png")])
    assert files_shown(answer) == [b]
    assert [each["id"] for each in answer["attachments"]] == [a]  # those that nothing shows

    both = [gallery("a.png"), gallery("b.png")]
    listed = [{"id": 0}, {"id": b, "filename": "b.png"}]
    answer = await edit("a.png", "unlisted", components=both, attachments=listed)
    new, kept = files_shown(answer)
    assert (kept, answer["attachments"]) == (b, []) and new not in (a, None)


async def test_an_edit_cannot_show_or_keep_a_file_that_is_gone(edit, discord):
    a, b = {"id": edit.ids[0], "filename": "a.png"}, {"id": edit.ids[1], "filename": "b.png"}
    await edit(attachments=[a, {"id": b["id"]}])
    await edit(attachments=[a])
    await edit(attachments=[a, b, {"id": 12345}])
    await edit("a.png", attachments=[a, b, {"id": 0}])
    complaints = [
        "needs its filename",
        "is not attached",
        "no attachment 12345",
        "two files have one name",
    ]
    assert all(ours in theirs for ours, theirs in zip(complaints, discord.invalid, strict=True))
    assert [each["id"] for each in edit.message.pictures] == edit.ids


async def test_keeping_a_picture_can_be_refused_or_fail_in_silence(edit, discord):
    keeping_b = {"attachments": [{"id": 0}, {"id": edit.ids[1], "filename": "b.png"}]}
    discord.faults.keeping = Keeping.REFUSED
    assert (await edit("a.png", **keeping_b))["code"] == (await edit())["code"] == 50035
    discord.faults.keeping = Keeping.LOST
    assert files_shown(await edit("a.png", **keeping_b))[1] is edit.message.pictures[1] is None
    discord.faults.keeping = Keeping.REFUSED
    assert all(files_shown(await edit("a.png", "b.png", attachments=[{"id": 0}, {"id": 1}])))
    assert discord.invalid == []


async def test_a_channel_takes_thirty_follow_ups_a_minute_whatever_the_token(discord, call):
    async def follow_up(channel):
        it = discord.world.press(2, discord.world.post(channel, {}, {}), button())
        await call("POST", f"/interactions/{it.id}/{it.token}/callback", type=6)
        return await call("POST", f"/webhooks/1/{it.token}", content="Hello")

    busy, quiet = (discord.world.add_channel(1) for _ in range(2))
    *taken, refused = [await follow_up(busy) for _ in range(31)]
    assert all("id" in each for each in [*taken, await follow_up(quiet)])
    assert refused["retry_after"] > 0 and not refused["global"]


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
