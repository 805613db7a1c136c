"""Two simulated players, who know only what their messages show."""

import asyncio
import itertools
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from tests.standin import Channel, Interaction, Json, Message
from tests.standin.world import World

TABLE = 0
"""The viewer that stands for everyone in the channel."""

_MORE = "+"  # the option that turns a menu's page
_users = itertools.count(2 * 10**17)


class Style(StrEnum):
    BUTTONS = "buttons in the DM"
    MY_HAND = "buttons on My hand, with DMs open"
    SLASH_IN_SERVER = "slash commands in the server"
    SLASH_IN_DM = "slash commands in the DM"


@dataclass(frozen=True)
class Meaning:
    """What a control's `custom_id` says."""

    action: str
    match_id: int
    turn: int
    argument: str


@dataclass(frozen=True)
class Offer:
    """A move that one tap would make."""

    user: int
    hand: Message
    control: Json
    move: str

    def tap(self, world: World) -> Interaction:
        values = [self.move] if "options" in self.control else []
        return world.press(self.user, self.hand, self.control, *values)


class Duel:
    """One Jaipur match, from the challenge on. A message's turn is read from its controls."""

    def __init__(
        self, world: World, channel: Channel, style: Style = Style.BUTTONS, **terms: str
    ) -> None:
        self.channel = channel
        self.users = (next(_users), next(_users))
        self.match_id = 0
        self.over = False
        self.live: dict[int, Message] = {}
        """Each viewer's newest table or hand, be that in the DM or private in the channel."""
        self.reached: dict[int, list[float]] = {viewer: [] for viewer in (TABLE, *self.users)}
        """When each viewer was first shown each turn, or a later one."""
        self.shown: set[tuple[int, str]] = set()
        """Every turn that anyone saw, with the alt text of its table."""
        self.tried: defaultdict[int, set[str]] = defaultdict(set)
        """The moves asked for at each turn."""
        self._world = world
        self._style = style
        self._terms = {"opponent": self.users[1], "pace": "live"} | terms
        self._rng = Random(len(world.watchers))  # the same for the same duel of a test
        self._lobby: Message | None = None
        self._changed = asyncio.Event()
        for place in self.places:
            world.watchers[place.id].append(self._notice)

    @property
    def places(self) -> list[Channel]:
        return [self.channel, *map(self._world.dm, self.users)]

    @property
    def turn(self) -> int:
        """The latest that anyone has been shown; -1 before the deal."""
        return max(map(len, self.reached.values())) - 1

    @property
    def in_step(self) -> bool:
        """Whether the table and both hands are there, and show that turn."""
        screens = [each for each in self.live.values() if not each.deleted]
        return [self.turn_of(each) for each in screens] == [self.turn] * len(self.reached)

    def offers(self) -> list[Offer]:
        hands = ((user, self.live.get(user)) for user in self.users)
        return [
            offer
            for user, hand in hands
            if hand and self.turn_of(hand) == self.turn
            for offer in offers_on(user, hand)
        ]

    def move(self) -> Interaction:
        offer = pick(self.offers(), self._rng)
        self.tried[self.turn].add(offer.move)
        if self._style in (Style.BUTTONS, Style.MY_HAND):
            return offer.tap(self._world)
        place = self.channel if self._style is Style.SLASH_IN_SERVER else offer.hand.channel
        match offer.move.split():
            case ["sell", count, good]:
                return self._world.slash(
                    offer.user, place, "jaipur sell", good=good, count=int(count)
                )
            case ["take", good]:
                return self._world.slash(offer.user, place, "jaipur take", good=good)
            case _:
                return self._world.slash(offer.user, place, "jaipur camels")

    async def exchange(self, offer: Offer) -> None:
        """Compose an exchange tap by tap and make it, or the offer if that leads nowhere."""
        turn = self.turn
        self.tried[turn].add("exchange")  # whichever the taps come to
        for action in ("jaipur.take", "jaipur.give"):
            if (menus := controls(offer.hand, action)) and not _exchanges(offer.hand):
                await self.choose(offer.user, offer.hand, menus[0])
        if last := _exchanges(offer.hand):
            self._world.press(offer.user, offer.hand, last[0], *self._picks(last[0]))
        else:
            offer.tap(self._world)
            self.tried[turn].add(offer.move)
        await self.wait(lambda: self.turn > turn)

    async def choose(self, user: int, hand: Message, control: Json) -> Interaction:
        """Use a control that makes no move, and wait for the hand to be redrawn."""
        before = hand.components
        interaction = self._world.press(user, hand, control, *self._picks(control))
        await self.wait(lambda: hand.components is not before)
        return interaction

    async def play(
        self, until_turn: float = float("inf"), *, pause: float = 0, patience: float = 3
    ) -> None:
        """Challenge, accept and move, trying again when nothing happens for `patience` seconds."""
        while not self.over and self.turn < until_turn:
            await asyncio.sleep(self._rng.uniform(0, 2 * pause))
            await self._world.gateway.connected.wait()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wait(self._act()), patience)

    async def wait(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    def turn_of(self, message: Message) -> int | None:
        """None unless the message is a table or a hand of this match."""
        ours = [each for each in meanings(message) if 0 < each.match_id == self.match_id]
        return ours[0].turn if ours and message.attachments else None

    def _picks(self, control: Json) -> list[str]:
        values = [each["value"] for each in control.get("options", []) if each["value"] != _MORE]
        return values and self._rng.sample(values, control["min_values"])

    def _act(self) -> Callable[[], object]:
        """Do what the messages invite, and say what should come of it."""
        challenger, friend = self.users
        turn = self.turn
        if self._lobby is None:
            self._world.slash(challenger, self.channel, "jaipur challenge", **self._terms)
            return lambda: self._lobby
        if self._style is Style.MY_HAND and self.in_step:
            for user in self.users:
                if not self.live[user].only_for:
                    return self._open_my_hand(user)
        if self.offers():
            self.move()
        elif turn >= 0:
            return lambda: self.over or self.offers()
        elif accept := controls(self._lobby, "join"):
            self._world.press(friend, self._lobby, accept[0])
        return lambda: self.turn > turn

    def _open_my_hand(self, user: int) -> Callable[[], object]:
        table = self.live[TABLE]
        (button,) = controls(table, "jaipur.hand")
        self._world.press(user, table, button)
        return lambda: self.live[user].only_for

    def _notice(self, message: Message) -> None:
        self._changed.set()
        if self._lobby is None and message.controls and f"<@{self.users[1]}>" in message.content:
            self._lobby, self.match_id = message, _meaning(message.controls[0]).match_id
        if message.deleted or (turn := self.turn_of(message)) is None:
            return
        viewer = message.only_for or message.channel.recipient or TABLE
        if viewer not in self.live or message.id >= self.live[viewer].id:
            self.live[viewer] = message
        times = self.reached[viewer]
        times += [time.monotonic()] * (turn + 1 - len(times))
        self.shown.add((turn, table_shown(message)))
        self.over |= bool(controls(message, "rematch"))


def offers_on(user: int, hand: Message) -> list[Offer]:
    return [
        Offer(user, hand, control, move)
        for control in ([] if hand.deleted else hand.controls)
        if (meaning := _meaning(control)).action == "jaipur.play"
        for move in [each["value"] for each in control.get("options", [])] or [meaning.argument]
    ]


def pick(offers: list[Offer], rng: Random) -> Offer:
    # Selling card by card would drag a match out to twice the length that people play.
    return rng.choices(offers, [1 if "options" in each.control else 20 for each in offers])[0]


def table_shown(message: Message) -> str:
    return next(item["description"] for part in message.parts() for item in part.get("items", []))


def meanings(message: Message) -> list[Meaning]:
    return [_meaning(part) for part in message.parts() if "custom_id" in part]


def controls(message: Message, action: str) -> list[Json]:
    return [each for each in message.controls if _meaning(each).action == action]


def _exchanges(hand: Message) -> list[Json]:
    return [each for each in controls(hand, "jaipur.play") if "-" in _meaning(each).argument]


def _meaning(control: Json) -> Meaning:
    action, match_id, turn, argument = control["custom_id"].split(":", 3)
    return Meaning(action, int(match_id), int(turn), argument)
