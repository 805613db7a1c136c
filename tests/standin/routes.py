"""What each REST route does, once a request has passed the limits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum

from tests.standin import payloads
from tests.standin.faults import Faults
from tests.standin.gateway import DAILY_IDENTIFIES
from tests.standin.limits import too_fast
from tests.standin.model import (
    LOADING,
    Channel,
    Interaction,
    Json,
    Kind,
    Message,
    Permission,
    Refusal,
    refuse_invalid,
    snowflake,
)
from tests.standin.validation import choice_faults, tree_faults
from tests.standin.world import World

ACKNOWLEDGE_SECONDS = 3
FOLLOW_UP = "POST /webhooks/{app}/{token}"


class Callback(IntEnum):
    MESSAGE = 4
    THINK = 5
    DEFER = 6
    UPDATE = 7
    AUTOCOMPLETE = 8


_ANSWERS = {
    Kind.COMMAND: {Callback.MESSAGE, Callback.THINK},
    Kind.COMPONENT: {Callback.MESSAGE, Callback.THINK, Callback.DEFER, Callback.UPDATE},
    Kind.AUTOCOMPLETE: {Callback.AUTOCOMPLETE},
}


@dataclass(frozen=True)
class Call:
    path: Mapping[str, str]
    body: Json
    files: Mapping[str, int]
    """The size of each upload, by its name."""


Handler = Callable[[Call], Json | list[Json] | None]


class Routes:
    def __init__(self, world: World, faults: Faults) -> None:
        self.acknowledge_seconds: float = ACKNOWLEDGE_SECONDS
        self.token_seconds: float = 15 * 60
        self._world = world
        self._faults = faults
        self._nonces: dict[tuple[int, str], Message] = {}

    def table(self) -> dict[str, Handler]:
        message = "/channels/{channel}/messages/{message}"
        reply = "/webhooks/{app}/{token}/messages/{message}"
        return {
            "GET /users/@me": lambda _: payloads.user(payloads.BOT_ID),
            "GET /oauth2/applications/@me": lambda _: self._world.application,
            "GET /applications/@me": lambda _: self._world.application,
            "PATCH /applications/@me": self._edit_application,
            "GET /gateway/bot": self._gateway,
            "GET /applications/{app}/commands": lambda _: self._world.commands,
            "PUT /applications/{app}/commands": self._set_commands,
            "POST /users/@me/channels": self._open_dm,
            "GET /guilds/{guild}": lambda call: payloads.guild(int(call.path["guild"]), []),
            "GET /guilds/{guild}/members/{user}": lambda _: payloads.member(payloads.BOT_ID),
            "GET /channels/{channel}": lambda call: payloads.channel(self._channel(call)),
            "PATCH /channels/{channel}": self._edit_thread,
            f"POST {message}/threads": self._start_thread,
            "POST /channels/{channel}/messages": self._send,
            f"GET {message}": self._fetch,
            f"PATCH {message}": self._edit,
            f"DELETE {message}": lambda call: self._world.delete(self._message(call)),
            "POST /interactions/{id}/{token}/callback": self._respond,
            FOLLOW_UP: self._follow_up,
            f"GET {reply}": lambda call: payloads.message(self._reply(call)),
            f"PATCH {reply}": self._edit_reply,
            f"DELETE {reply}": lambda call: self._world.delete(self._reply(call)),
        }

    def _gateway(self, _: Call) -> Json:
        gateway = self._world.gateway
        starts = {
            "total": DAILY_IDENTIFIES,
            "remaining": max(0, DAILY_IDENTIFIES - gateway.identifies),
            "reset_after": round(gateway.resets_in * 1000),
            "max_concurrency": 1,
        }
        return {"url": gateway.url, "shards": 1, "session_start_limit": starts}

    def _edit_application(self, call: Call) -> Json:
        self._world.application |= call.body
        return self._world.application

    def _set_commands(self, call: Call) -> list[Json]:
        refuse_invalid(tree_faults(call.body["items"]))
        self._world.commands = [
            {"description": ""}
            | command
            | {key: str(command[key]) for key in ["default_member_permissions"] if command.get(key)}
            | {"id": str(snowflake()), "application_id": call.path["app"]}
            for command in call.body["items"]
        ]
        return self._world.commands

    def _open_dm(self, call: Call) -> Json:
        return payloads.channel(self._world.dm(int(call.body["recipient_id"])))

    def _send(self, call: Call) -> Json:
        channel = self._channel(call)
        if channel.recipient in self._world.closed_dms:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        _require(channel, Permission.SEND_IN_THREADS if channel.parent else Permission.SEND)
        if call.files:
            _require(channel, Permission.ATTACH)
        if channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        if channel.archived:
            self._world.archive(channel, archived=False)
        nonce = channel.id, str(call.body.get("nonce"))
        if len(nonce[1]) > 25:
            refuse_invalid(["the nonce is too long"])
        if not (call.body.get("enforce_nonce") and nonce in self._nonces):
            self._nonces[nonce] = self._world.post(channel, call.body, call.files)
        return payloads.message(_existing(self._nonces[nonce]))

    def _start_thread(self, call: Call) -> Json:
        message = self._message(call)
        parent, name = message.channel, call.body["name"]
        if parent.parent or parent.guild is None:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        _require(parent, Permission.CREATE_THREADS)
        if message.id in self._world.channels:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        if not 0 < len(name) <= 100:
            refuse_invalid(["a thread's name needs 1 to 100 characters"])
        thread = Channel(parent.guild, id=message.id, name=name, parent=parent)
        return payloads.channel(self._world.add_thread(thread))

    def _edit_thread(self, call: Call) -> Json:
        """Whoever made a thread may rename or archive it. The rest needs more than we ask for."""
        thread = self._channel(call)
        if not thread.parent or thread.locked or call.body.get("locked"):
            raise Refusal(403, 50013, "Missing Permissions")
        thread.name = call.body.get("name", thread.name)
        self._world.archive(thread, call.body.get("archived", thread.archived))
        return payloads.channel(thread)

    def _fetch(self, call: Call) -> Json:
        _require(self._channel(call), Permission.READ_HISTORY)
        return payloads.message(self._message(call))

    def _edit(self, call: Call) -> Json:
        message = self._message(call)
        if call.files:
            _require(message.channel, Permission.ATTACH)
        if message.id in self._faults.out_of_edits:
            raise too_fast(0.1, code=30046)
        self._world.edit(message, call.body, call.files)
        return payloads.message(message)

    def _respond(self, call: Call) -> Json:
        it = self._world.interactions.get(call.path["token"])
        if it and it.acknowledged.is_set():
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if it is None or it.age > self.acknowledge_seconds:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = Callback(call.body["type"]), call.body.get("data") or {}
        if kind not in _ANSWERS[it.kind]:
            refuse_invalid([f"{kind.name} cannot answer {it.kind.name}"])
        match kind:
            case Callback.MESSAGE | Callback.THINK:
                if kind is Callback.THINK:
                    data = {"flags": data.get("flags", 0) | LOADING}
                it.original = self._world.post(it.channel, data, call.files, it.user)
                it.replies.append(it.original)
            case Callback.DEFER:
                it.original = it.source
            case Callback.UPDATE:
                it.original = it.source
                self._world.edit(_existing(it.source), data, call.files)
            case Callback.AUTOCOMPLETE:
                refuse_invalid(choice_faults(data["choices"]))
                it.choices = data["choices"]
        it.delay = it.age
        it.acknowledged.set()
        return _receipt(it, kind)

    def _follow_up(self, call: Call) -> Json:
        it = self._interaction(call)
        if it.original and it.original.flags & LOADING and not it.original.deleted:
            self._world.edit(it.original, call.body, call.files)
            return payloads.message(it.original)
        it.replies.append(self._world.post(it.channel, call.body, call.files, it.user))
        return payloads.message(it.replies[-1])

    def _edit_reply(self, call: Call) -> Json:
        message = self._reply(call)
        self._world.edit(message, call.body, call.files)
        return payloads.message(message)

    def _channel(self, call: Call) -> Channel:
        channel = self._world.channels.get(int(call.path["channel"]))
        if channel is None:
            raise Refusal(404, 10003, "Unknown Channel")
        hidden = channel.private or Permission.VIEW not in channel.permissions
        if hidden or channel.guild in self._world.removed_from:
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def _message(self, call: Call) -> Message:
        message = self._channel(call).messages.get(int(call.path["message"]))
        return _existing(message if message and message.only_for is None else None)

    def _interaction(self, call: Call) -> Interaction:
        it = self._world.interactions.get(call.path["token"])
        if (
            it is None
            or not it.acknowledged.is_set()
            or it.channel.guild in self._world.removed_from
        ):
            raise Refusal(404, 10015, "Unknown Webhook")
        if it.age > self.token_seconds:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        return it

    def _reply(self, call: Call) -> Message:
        it = self._interaction(call)
        if call.path["message"] == "@original":
            return _existing(it.original)
        return _existing({str(each.id): each for each in it.replies}.get(call.path["message"]))


def _receipt(it: Interaction, kind: Callback) -> Json:
    summary: Json = {"id": str(it.id)}
    resource: Json = {"type": kind}
    if it.original and kind is not Callback.DEFER:
        summary["response_message_id"] = str(it.original.id)
        if kind is not Callback.THINK:
            resource["message"] = payloads.message(it.original)
    return {"interaction": summary, "resource": resource}


def _require(channel: Channel, permission: Permission) -> None:
    if channel.guild and permission not in channel.permissions:
        raise Refusal(403, 50013, "Missing Permissions")


def _existing(message: Message | None) -> Message:
    if message is None or message.deleted:
        raise Refusal(404, 10008, "Unknown Message")
    return message
