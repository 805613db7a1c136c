"""Discord's JSON, with the fields that discord.py needs."""

from tests.standin.model import Channel, Interaction, Json, Message

BOT_ID = 100_000_000_000_000_001
PERMISSIONS = str(274_877_959_168)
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
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": PERMISSIONS,
    }


def application() -> Json:
    return {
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
    return {"id": str(it.id), "type": 0, "guild_id": str(it.guild), "name": "games", "position": 0}


def guild(guild_id: int, channels: list[Channel]) -> Json:
    return {
        "id": str(guild_id),
        "name": "Bazaar",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": [channel(each) for each in channels],
    }


def place(it: Message) -> Json:
    where = {"id": str(it.id), "channel_id": str(it.channel.id)}
    return where | {"guild_id": str(it.channel.guild)} if it.channel.guild else where


def message(it: Message, author: int = BOT_ID) -> Json:
    return place(it) | {
        "type": 0,
        "author": user(author),
        "content": it.content,
        "components": it.components,
        "attachments": it.attachments,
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
    url = f"attachment://{filename}"
    return {"id": str(attachment_id), "filename": filename, "size": size} | {
        "url": url,
        "proxy_url": url,
    }


def interaction(it: Interaction, kind: int, data: Json) -> Json:
    payload = {
        "id": str(it.id),
        "application_id": str(BOT_ID),
        "type": kind,
        "data": data,
        "token": it.token,
        "version": 1,
        "channel": channel(it.channel),
        "channel_id": str(it.channel.id),
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 << 20,
    }
    if it.source:
        payload["message"] = message(it.source)
    if it.channel.guild is None:
        return payload | {"context": 1, "user": user(it.user)}
    return payload | {"context": 0, "guild_id": str(it.channel.guild), "member": member(it.user)}
