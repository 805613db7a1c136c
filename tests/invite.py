"""SimCord's bot may do nearly anything. This leaves it what its invite link asks for."""

from dataclasses import replace

INVITED = 274_877_959_168
"""View Channel, Send Messages, Send Messages in Threads, Embed Links and Attach Files."""


def restrict(backend):
    """In every new server, people get from a role what the bot would get from @everyone."""
    add_member, peoples_role = backend.add_member, {}

    def add_restricted(guild_id, user_id, *, roles=(), **options):
        held = backend.guilds[guild_id].roles
        if user_id == backend.bot_user.id:
            people = replace(held[guild_id], id=backend.snowflake(), name="People")
            held[people.id], peoples_role[guild_id] = people, people.id
            held[guild_id].permissions = 0
            held[roles[0]].permissions = INVITED
        elif guild_id in peoples_role:
            roles = [*roles, peoples_role[guild_id]]
        return add_member(guild_id, user_id, roles=roles, **options)

    backend.add_member = add_restricted


def grant(backend, guild_id, permissions):
    """Add to the bot's own role, as an admin would."""
    (role,) = (role for role in backend.guilds[guild_id].roles.values() if role.managed)
    backend.edit_role(guild_id, role.id, {"permissions": role.permissions | permissions.value})
