"""Servers, channels and messages, and what users can do with them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from tests.standin import payloads
from tests.standin.faults import Faults, Keeping
from tests.standin.gateway import Gateway
from tests.standin.model import (
    COMPONENTS_V2,
    EPHEMERAL,
    INVALID_FORM,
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
from tests.standin.validation import message_faults

_SLASH, _USER_MENU = 1, 2
_SUBCOMMAND, _USER = 1, 6


class World:
    def __init__(self, delay: float, faults: Faults) -> None:
        self.gateway = Gateway(delay, self._guilds)
        self.channels: dict[int, Channel] = {}
        self.interactions: dict[str, Interaction] = {}
        self.application = payloads.application()
        self.commands: list[Json] = []
        self.locales: dict[int, str] = {}
        self.closed_dms: set[int] = set()
        self.removed_from: set[int] = set()
        self.watchers: defaultdict[int, list[Callable[[Message], None]]] = defaultdict(list)
        """By channel: who is told when a message there appears, changes or goes."""
        self._faults = faults
        self._dms: dict[int, Channel] = {}

    def add_channel(self, guild: int) -> Channel:
        channel = Channel(guild=guild)
        self.channels[channel.id] = channel
        return channel

    def add_thread(self, thread: Channel) -> Channel:
        self.channels[thread.id] = thread
        if not thread.private:
            self.gateway.dispatch("THREAD_CREATE", payloads.channel(thread))
        return thread

    def threads(self, parent: Channel) -> list[Channel]:
        return [each for each in self.channels.values() if each.parent is parent]

    def archive(self, thread: Channel, archived: bool = True) -> None:
        thread.archived = archived
        self.gateway.dispatch("THREAD_UPDATE", payloads.channel(thread))

    def permit(self, channel: Channel, allowed: Permission) -> None:
        """Set all that the bot may do in a channel and its threads."""
        channel.allowed = allowed
        self.gateway.dispatch("CHANNEL_UPDATE", payloads.channel(channel))

    def dm(self, user: int) -> Channel:
        if user not in self._dms:
            channel = self._dms[user] = Channel(recipient=user)
            self.channels[channel.id] = channel
        return self._dms[user]

    def remove_bot(self, guild: int) -> None:
        self.removed_from.add(guild)
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild)})

    def slash(self, user: int, channel: Channel, name: str, /, **values: str | int) -> Interaction:
        """Run a command, such as `jaipur take`, as the bot registered it."""
        return self._interact(Interaction(user, channel), self._command(name, values))

    def autocomplete(
        self, user: int, channel: Channel, name: str, focused: str, **values: str | int
    ) -> Interaction:
        """Type into the option `focused`. The suggestions arrive in the result's `choices`."""
        data = self._command(name, {focused: ""} | values, focused)
        return self._interact(Interaction(user, channel, kind=Kind.AUTOCOMPLETE), data)

    def context_menu(self, user: int, channel: Channel, name: str, target: int) -> Interaction:
        """Pick a command from another member's menu."""
        command = _named([each for each in self.commands if each["type"] == _USER_MENU], name)
        data = {"id": command["id"], "name": name, "type": _USER_MENU, "target_id": str(target)}
        return self._interact(Interaction(user, channel), data | _resolved([str(target)]))

    def press(self, user: int, message: Message, control: Json, *values: str) -> Interaction:
        """Tap a button, or choose `values` from a menu."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if values:
            data["values"] = values
        return self._interact(Interaction(user, message.channel, message, Kind.COMPONENT), data)

    def post(
        self, channel: Channel, body: Json, files: Mapping[str, int], user: int = 0
    ) -> Message:
        """A new message. If it is ephemeral, only `user` sees it."""
        flags = body.get("flags") or 0
        message = Message(channel, only_for=user if flags & EPHEMERAL else None, flags=flags)
        self._write(message, body, files)
        channel.messages[message.id] = message
        self._announce("MESSAGE_CREATE", message)
        return message

    def edit(self, message: Message, body: Json, files: Mapping[str, int]) -> None:
        if message.channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        if message.channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        self._write(message, body, files)
        message.flags &= ~LOADING
        self._announce("MESSAGE_UPDATE", message)

    def delete(self, message: Message) -> None:
        message.deleted = True
        del message.channel.messages[message.id]
        self._announce("MESSAGE_DELETE", message)

    def _write(self, message: Message, body: Json, files: Mapping[str, int]) -> None:
        """Apply a send or an edit: what the body leaves out stays as it was."""
        content = body.get("content", message.content) or ""
        components = body.get("components", message.components) or []
        flags = message.flags | (body.get("flags") or 0) & COMPONENTS_V2
        kept, added = _attachments(message, body, files)
        refuse_invalid(message_faults(content, components, kept + added, flags))
        if added and self._faults.refusing_uploads:
            raise Refusal(403, 400001, "Access to file uploads has been limited for this guild")
        if kept and self._faults.keeping is Keeping.REFUSED:
            raise Refusal(400, INVALID_FORM, "Invalid Form Body: the attachment was not found")
        message.content, message.components, message.flags = content, components, flags
        message.attachments = added if self._faults.keeping is Keeping.LOST else kept + added

    def _command(self, name: str, values: Mapping[str, str | int], focused: str = "") -> Json:
        first, _, second = name.partition(" ")
        command = spec = _named(self.commands, first)
        if second:
            spec = _named(command["options"], second)
        if focused and not _named(spec["options"], focused).get("autocomplete"):
            raise ValueError(f"/{name} does not complete {focused}")
        options: list[Json] = [
            {"name": key, "type": _named(spec["options"], key)["type"], "value": value}
            for key, value in values.items()
        ]
        for option in options:
            if option["name"] == focused:
                option["focused"] = True
            if option["name"] == focused or option["type"] == _USER:
                option["value"] = str(option["value"])
        resolved = _resolved([option["value"] for option in options if option["type"] == _USER])
        if second:
            options = [{"name": second, "type": _SUBCOMMAND, "options": options}]
        return {"id": command["id"], "name": first, "type": _SLASH, "options": options} | resolved

    def _announce(self, event: str, message: Message) -> None:
        if message.only_for is None:
            data = payloads.place(message) if message.deleted else payloads.message(message)
            self.gateway.dispatch(event, data)
        for watcher in self.watchers[message.channel.id]:
            watcher(message)

    def _interact(self, interaction: Interaction, data: Json) -> Interaction:
        self.interactions[interaction.token] = interaction
        locale = {"locale": self.locales.get(interaction.user, "en-US")}
        self.gateway.dispatch(
            "INTERACTION_CREATE", payloads.interaction(interaction, data) | locale
        )
        return interaction

    def _guilds(self) -> Iterator[Json]:
        channels: defaultdict[int, list[Channel]] = defaultdict(list)
        for channel in self.channels.values():
            if channel.guild and channel.guild not in self.removed_from:
                channels[channel.guild].append(channel)
        return (payloads.guild(*each) for each in channels.items())


def _attachments(
    message: Message, body: Json, files: Mapping[str, int]
) -> tuple[list[Json], list[Json]]:
    """The files kept and added. A list names the old by id and the new by index, and is final."""
    old = {each["id"]: each for each in message.attachments}
    new = {str(n): payloads.attachment(snowflake(), *file) for n, file in enumerate(files.items())}
    listed = list(old | new)
    if "attachments" in body:
        listed = [str(each["id"]) for each in body["attachments"] or []]
        nameless = (str(each["id"]) for each in body["attachments"] or [] if "filename" not in each)
        refuse_invalid([f"attachment {id_} needs its filename" for id_ in nameless if id_ in old])
    refuse_invalid([f"there is no attachment {id_}" for id_ in listed if id_ not in old | new])
    return [old[id_] for id_ in listed if id_ in old], [new[id_] for id_ in listed if id_ in new]


def _resolved(users: list[str]) -> Json:
    makers = {"users": payloads.user, "members": payloads.member}
    return {
        "resolved": {key: {id_: make(int(id_)) for id_ in users} for key, make in makers.items()}
    }


def _named(specs: list[Json], name: str) -> Json:
    return {spec["name"]: spec for spec in specs}[name]
