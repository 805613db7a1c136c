"""Making SimCord as strict as Discord: the invite link's permissions, and limits on messages."""

from dataclasses import replace

from tests.standin.model import INVITED
from tests.standin.validation import choice_faults, message_faults, tree_faults


def restrict_to_invite(backend):
    """In every new server, people get from a role what the bot would get from @everyone."""
    add_member, peoples_role = backend.add_member, {}

    def add_restricted(guild_id, user_id, *, roles=(), **options):
        held = backend.guilds[guild_id].roles
        if user_id == backend.bot_user.id:
            people = replace(held[guild_id], id=backend.snowflake(), name="People")
            held[people.id], peoples_role[guild_id] = people, people.id
            held[guild_id].permissions = 0
            held[roles[0]].permissions = INVITED.value
        elif guild_id in peoples_role:
            roles = [*roles, peoples_role[guild_id]]
        return add_member(guild_id, user_id, roles=roles, **options)

    backend.add_member = add_restricted


def grant(backend, guild_id, permissions):
    """Add to the bot's own role, as an admin would."""
    (role,) = (role for role in backend.guilds[guild_id].roles.values() if role.managed)
    backend.edit_role(guild_id, role.id, {"permissions": role.permissions | permissions.value})


def broken_limits(method, path, body, uploads):
    """A line for each of Discord's limits that a request breaks."""
    return [f"{method} {path}: {fault}" for fault in _faults(path, body, uploads)]


def _faults(path, body, uploads):
    if isinstance(body, list):
        return tree_faults(body) if path.endswith("/commands") else []
    body = (body or {}).get("data", body) or {}
    if "choices" in body:
        return choice_faults(body["choices"])
    sizes = {file.filename: _size(file.fp) for file in uploads}
    # A file that is kept from before was checked when it was uploaded.
    files = [
        each | {"size": sizes.get(each.get("filename"), 1)} for each in body.get("attachments", [])
    ]
    components = body.get("components") or []
    return message_faults(body.get("content") or "", components, files, body.get("flags") or 0)


def _size(stream):
    start = stream.tell()
    size = len(stream.read())
    stream.seek(start)
    return size
