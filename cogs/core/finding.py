"""Naming a match in a command, asking which is meant, and noting which hand is in use."""

from collections.abc import Iterable, Sequence

from discord import app_commands

from cogs.core.controls import Button
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import match_label
from host import Gathering, Host, Refusal, Summary
from host.match.names import as_name, letters
from host.play.players import LastHand

MOST_CHOICES = 25
LONGEST_CHOICE = 100

MatchName = app_commands.Range[str, 1, LONGEST_CHOICE]


class Question(Refusal):
    """Nothing was done, and a tap on one of these buttons will do it."""

    def __init__(self, text: str, buttons: Sequence[Button]) -> None:
        super().__init__()
        self.screen = plain(text, buttons)


def note_use(host: Host, reply: Reply, match: Gathering) -> None:
    """If the match is theirs, its hand is now the one that the player is looking at here."""
    if match.seat_of(reply.user.id) is not None:
        hand = LastHand(match.id, host.now(), reply.interaction.id)
        host.players.note_hand(reply.user.id, place_of(reply), match.game.name, hand)


def note_doubt(host: Host, reply: Reply, game_name: str) -> None:
    """The player is now looking at something that a command could be meant for, but no hand."""
    hand = LastHand(0, host.now(), reply.interaction.id)
    host.players.note_hand(reply.user.id, place_of(reply), game_name, hand)


def place_of(reply: Reply) -> int:
    """The channel, or 0 for the DM: a player has only one, so its id need not be stored."""
    return reply.channel_id if reply.guild_id else 0


async def in_this_channel(host: Host, reply: Reply, matches: Sequence[Summary]) -> list[Summary]:
    """Those that are played or were opened here. None in a DM, which holds every hand alike."""
    addresses = await host.addresses.of([match.id for match in matches]) if reply.guild_id else {}
    places = {id_: (at.channel_id, at.origin_id) for id_, at in addresses.items()}
    return [match for match in matches if reply.channel_id in places.get(match.id, ())]


def choices(
    matches: Iterable[Gathering], typed: str, user_id: int | None = None
) -> list[app_commands.Choice[str]]:
    """Suggestions for a `match` option, as this user would name the matches."""
    labels = {match.name: match_label(match, user_id) for match in matches}
    return [
        app_commands.Choice(name=label[-LONGEST_CHOICE:], value=name)
        for name, label in labels.items()
        if letters(typed) in letters(label) or as_name(typed) == name
    ][:MOST_CHOICES]
