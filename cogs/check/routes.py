"""The steps that **Check this channel** and `doctor` share. A step that fails raises `Refusal`."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import discord

from cogs.core.faults import is_transient, token_expired
from cogs.core.screen import Held, Screen, held_by, panel
from cogs.jaipur import tutorial
from host import Refusal
from render.language import phrase, tr

_REFUSALS = {
    50001: phrase("Discord refused ({answer}). Add the bot here, and allow it View Channel."),
    50007: phrase(
        "Discord refused ({answer}). Allow direct messages in this server's Privacy Settings. "
        "Players who do not can use My hand instead."
    ),
    50013: phrase("Discord refused ({answer}). Allow the bot's role more in this channel."),
    160005: phrase("Discord refused ({answer}). Unlock the thread, or use another channel."),
    200000: phrase("Discord refused ({answer}). Exempt the bot's role from AutoMod's rules."),
    400001: phrase(
        "Discord refused ({answer}). It has limited uploads in this server, so tables are text."
    ),
}
_NOT_KEPT = phrase(
    "Discord would not keep a picture ({answer}). Matches still work, but upload more. "
    "Please put these lines in a bug report."
)
_OTHER_REFUSAL = phrase(
    "Discord refused ({answer}). Try again, and if it persists, put these lines in a bug report."
)


def sample(move: int) -> Screen:
    """A table that differs with each `move`, and a hand that does not."""
    table, hand = tutorial.step(move).pictures[0], tutorial.step(0).pictures[-1]
    return panel(f"-# {tr('This is a test, and no match.')}", table, hand)


@contextmanager
def advising() -> Iterator[None]:
    """Turn Discord's refusal into a line that says what to do about it."""
    try:
        yield
    except discord.HTTPException as error:
        raise Refusal(_REFUSALS.get(error.code, _OTHER_REFUSAL), answer=answer(error)) from None


def answer(error: discord.HTTPException) -> str:
    return f"{error.status}, code {error.code}: {' '.join(error.text.split())[:80]}"


def require_pictures(message: discord.Message, screen: Screen) -> Held:
    held = held_by(message)
    if any(picture.stem not in held for picture in screen.pictures):
        raise Refusal(
            "Discord took the message, but a picture is missing from it. "
            "Please put these lines in a bug report."
        )
    return held


@contextmanager
def keeping() -> Iterator[None]:
    """Around an edit that keeps a picture, which is the one thing that play can do without."""
    try:
        yield
    except Refusal:
        raise Refusal(_NOT_KEPT, answer="200") from None
    except discord.HTTPException as error:
        if is_transient(error) or token_expired(error):
            raise
        raise Refusal(_NOT_KEPT, answer=answer(error)) from None


async def move(edit: Callable[..., Awaitable[discord.Message]], held: Held, screen: Screen) -> None:
    """Edit as a move does, uploading only the pictures that are not `held`."""

    async def attempt(kept: Held) -> None:
        require_pictures(await edit(**await screen.to_edit(kept)), screen)

    try:
        with keeping():
            await attempt(held)
    except Refusal:
        await attempt({})  # if this fails too, keeping was not the cause
        raise


async def delete(messages: Iterable[discord.Message]) -> None:
    try:
        for message in messages:
            with suppress(discord.NotFound):
                await message.delete()
    except discord.HTTPException as error:
        raise Refusal(
            "Discord would not delete the test message ({answer}). Delete it, or ignore it.",
            answer=answer(error),
        ) from None
