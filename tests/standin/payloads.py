"""Discord's JSON, with the fields that discord.py needs."""

from tests.standin.model import INVITED, Channel, Interaction, Json, Message

BOT_ID = 100_000_000_000_000_001
PERMISSIONS = str(INVITED.value)
_LISTS, _NESTED = ("components", "items"), ("accessory", "media", "file")
_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(user_id: int) -> Json:
    return {
        "id": str(user_id),
        "username": f"user{user_id % 100_000}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id: int) -> Json:
    """Every member but the bot may manage the server."""
    manage_server = 0 if user_id == BOT_ID else 1 << 5
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": str(INVITED.value | manage_server),
    }


def application() -> Json:
    """A new one, whose Add App button installs the commands and no bot."""
    install = {"scopes": ["applications.commands"], "permissions": "0"}
    return {
        "install_params": install,
        "integration_types_config": {kind: {"oauth2_install_params": install} for kind in "01"},
        "id": str(BOT_ID),
        "name": "Jaipur",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def channel(it: Channel) -> Json:
    if it.recipient is not None:
        return {"id": str(it.id), "type": 1, "recipients": [user(it.recipient)]}
    common = {"id": str(it.id), "guild_id": str(it.guild), "name": it.name}
    if it.parent:
        return common | _thread(it, it.parent)
    allow, deny = it.allowed.value & ~INVITED.value, INVITED.value & ~it.allowed.value
    everyone = {"id": str(it.guild), "type": 0, "allow": str(allow), "deny": str(deny)}
    return common | {"type": 0, "position": 0, "permission_overwrites": [everyone]}


def _thread(it: Channel, parent: Channel) -> Json:
    return {
        "type": 12 if it.private else 11,
        "parent_id": str(parent.id),
        "owner_id": str(BOT_ID),
        "message_count": len(it.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": it.archived,
            "locked": it.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": _LONG_AGO,
        },
    }


def guild(guild_id: int, channels: list[Channel]) -> Json:
    return {
        "id": str(guild_id),
        "name": "Bazaar",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": [channel(each) for each in channels if not each.parent],
        "threads": [
            channel(each)
            for each in channels
            if each.parent and not (each.archived or each.private)
        ],
    }


def place(it: Message) -> Json:
    where = {"id": str(it.id), "channel_id": str(it.channel.id)}
    return where | {"guild_id": str(it.channel.guild)} if it.channel.guild else where


def message(it: Message, author: int = BOT_ID) -> Json:
    """Its `attachments` are only the files that no component shows."""
    files = {f"attachment://{each['filename']}": each for each in it.attachments}
    shown: set[str] = set()

    def resolved(part: Json) -> Json:
        if file := files.get(part.get("url", "")):
            shown.add(file["id"])
            return {"url": file["url"], "proxy_url": file["url"], "attachment_id": file["id"]}
        lists = {key: list(map(resolved, part[key])) for key in _LISTS if key in part}
        return part | lists | {key: resolved(part[key]) for key in _NESTED if key in part}

    components = list(map(resolved, it.components))
    return place(it) | {
        "type": 0,
        "author": user(author),
        "content": it.content,
        "components": components,
        "attachments": [each for each in it.attachments if each["id"] not in shown],
        "flags": it.flags,
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
    }


def attachment(attachment_id: int, filename: str, size: int) -> Json:
    url = f"https://cdn.invalid/attachments/{attachment_id}/{filename}?ex=0&is=0&hm=0"
    return {"id": str(attachment_id), "filename": filename, "size": size} | {
        "url": url,
        "proxy_url": url,
    }


def interaction(it: Interaction, data: Json) -> Json:
    payload = {
        "id": str(it.id),
        "application_id": str(BOT_ID),
        "type": it.kind,
        "data": data,
        "token": it.token,
        "version": 1,
        "channel": channel(it.channel),
        "channel_id": str(it.channel.id),
        "app_permissions": str(it.channel.permissions.value),
        "attachment_size_limit": 10 << 20,
    }
    if it.source:
        payload["message"] = message(it.source)
    if it.channel.guild is None:
        return payload | {"context": 1, "user": user(it.user)}
    return payload | {"context": 0, "guild_id": str(it.channel.guild), "member": member(it.user)}
