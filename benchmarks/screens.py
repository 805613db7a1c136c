"""Finding the bot's screens: by using each command, and each control that it leads to."""

import asyncio
import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any
from unittest.mock import patch

import discord
import simcord

from benchmarks import rare
from cli.simulator import in_locales
from cogs.core.screen import Screen
from engine.errors import PlayerError
from host.tournaments import rounds
from render.language import languages, speaking
from tests.backroom import Backroom
from tests.walk import ERASE, Walk

PEOPLE = 12  # more than a page of any list
SPOILERS = (ERASE, "prefer")  # these would change who sees what
PRESSES = 8  # of one action, each with another label or choice
LOCALES = {"en": "en-GB", "es": "es-ES"}  # Discord knows the others by our own codes


class Found:
    """Every screen made, by kind. A kind is the function that made it, such as `help._screen`."""

    def __init__(self) -> None:
        self.kinds: dict[str, dict[tuple[object, ...], Screen]] = defaultdict(dict)
        self._seen_in_public: set[str] = set()
        self._seen_in_private: set[str] = set()

    @contextmanager
    def collecting(self) -> Iterator[None]:
        make = Screen.__init__

        def noting(screen: Screen, *arguments: Any, **options: Any) -> None:
            make(screen, *arguments, **options)
            vars(screen)["kind"] = kind = _maker()
            if any(isinstance(part, list | tuple) and part for part in screen.parts) or (
                screen.pictures
            ):
                self.kinds[kind][_looks(screen)] = screen

        with patch.object(Screen, "__init__", noting):
            yield

    def note_where(self, message: Any) -> None:
        ids = _custom_ids(message.components)
        (self._seen_in_private if message.is_ephemeral else self._seen_in_public).add(ids)

    def is_private(self, kind: str) -> bool:
        """Unless it was seen, and only where everyone can see it."""
        ids = {_controls(screen) for screen in self.kinds[kind].values()}
        return bool(ids & self._seen_in_private or not ids & self._seen_in_public)


def _maker() -> str:
    """A changed copy of a screen is of the same kind."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        module = frame.f_globals["__name__"]
        if module == "dataclasses" and isinstance(frame.f_locals.get("obj"), Screen):
            return str(vars(frame.f_locals["obj"]).get("kind"))
        if module.startswith("cogs.") and module != Screen.__module__:
            return f"{module.removeprefix('cogs.')}.{frame.f_code.co_name}"
    return "other"


def _looks(screen: Screen) -> tuple[object, ...]:
    """All that its height depends on, or nearly: pictures of one name may differ in size."""
    return tuple(
        tuple(getattr(each, "label", "") for each in part)
        if isinstance(part, list | tuple)
        else getattr(part, "name", part)
        for part in screen.parts
    )


def _controls(screen: Screen) -> str:
    rows = (part for part in screen.parts if isinstance(part, list | tuple))
    return " ".join(str(getattr(each, "control", "")) for row in rows for each in row)


def _custom_ids(components: Sequence[Any]) -> str:
    parts = simcord.components.walk_components(components)
    return " ".join(part["custom_id"] for part in parts if "custom_id" in part)


class Tour(Walk):
    """A walk that leaves nothing to chance: each command, and then each control that it shows."""

    def __init__(self, sim: Any, language: str, name: str, commands: Sequence[str]) -> None:
        self.name, self.language, self.wanted = name, language, tuple(commands)
        self.found = Found()
        self._pressed: dict[str, set[object]] = defaultdict(set)
        self._drastic: list[Any] = []
        super().__init__(sim, 1, None, {}, [LOCALES.get(language, language)])

    async def take(self) -> Found:
        with _hasty_computers(), in_locales(lambda _: self.languages[0]), self.found.collecting():
            await self._set_the_stage()
            commands = sorted(self._commands(), key=lambda each: each[0].startswith("server"))
            for name, options in commands:
                if name.startswith(self.wanted):
                    await self._run(name, options)
            while self._drastic:
                await self._use(*self._drastic.pop())
                await self._press_all()
            for match in await self._running():
                await self._finish(match)
            await self._press_all()
            with speaking(self.language):
                await rare.draw(self.sim, self._wants)
        return self.found

    def _arrive(self) -> None:
        number = len(self.people) + len(self.erased)
        name = self.name[:-1] + chr(ord("a") + number)
        person = self.sim.member(name, roles=[] if self.people else [self.admins])
        self.locales[person.id] = self.languages[0]
        self.people.append(person)

    def _wants(self, *commands: str) -> bool:
        return any(a.startswith(b) or b.startswith(a) for a in commands for b in self.wanted)

    async def _set_the_stage(self) -> None:
        """The first person is an admin, and the second reads the text board."""
        sim = self.sim
        reads_text = replace(await sim.host.players.preferences(self.people[1].id), text_board=True)
        with sim.as_bot():
            await sim.host.players.prefer(self.people[1].id, reads_text)
        while self._wants("leaderboard", "profile", "tournament", "jaipur daily") and (
            len(self.people) < PEOPLE
        ):
            self._arrive()
        scenes = {
            self._fill_the_standings: ("leaderboard", "profile"),
            self._play_the_daily_deal: ("jaipur daily",),
            self._play_jaipur: ("jaipur", "replay", "matches"),
            self._race: ("jodhpur", "replay", "matches"),
            self._start_a_tournament: ("tournament", "jaipur hand"),
        }
        for scene, commands in scenes.items():
            if self._wants(*commands):
                await scene(self.people[0], self.channels[0])

    async def _fill_the_standings(self, admin: Any, _: Any) -> None:
        for rival in self.people[1:]:
            await Backroom(self.sim).throw(admin, rival)

    async def _play_the_daily_deal(self, _: Any, here: Any) -> None:
        for person in reversed(self.people):
            await person.slash(here, "jaipur daily")
            while running := await self._running():
                await self._play(running[0], 2000)

    async def _play_jaipur(self, admin: Any, here: Any) -> None:
        for moves, terms in ((2000, {}), (0, {"length": "round"}), (0, {})):
            await admin.slash(here, "jaipur challenge", opponent=self.people[1], **terms)
            await self._seat(self.sim.host.lobbies.join, "matches", self.people[1:2])
            await self._play((await self._running())[-1], moves)

    async def _race(self, admin: Any, here: Any) -> None:
        lobbies = self.sim.host.lobbies
        for moves in (2000, 12):
            await admin.slash(here, "jodhpur race", pace="slow")
            await self._seat(lobbies.join, "matches", self.people[1:4])
            with self.sim.as_bot(), suppress(PlayerError):  # a full lobby may start by itself
                await lobbies.start(self._newest("matches"), admin.id)
            await self._play((await self._running())[-1], moves)

    async def _start_a_tournament(self, admin: Any, here: Any) -> None:
        await admin.slash(here, "tournament create", name=self.name, pace="slow")
        await self._seat(self.sim.host.tournaments.join, "tournaments", self.people)
        with self.sim.as_bot():
            await self.sim.host.tournaments.change(self._newest("tournaments"), rounds.start)
        await self.sim.env.settle()
        await self._play((await self._running())[-1], 2000)

    async def _run(self, name: str, options: Any) -> None:
        """Bare, by the admin and by the reader of text, and then with its options filled in."""
        here = self.channels[0]
        for person, filled in ((0, False), (1, False), (0, True)):
            actor = self.people[person]
            with suppress(simcord.SetupError):
                if options is None:
                    await actor.context_menu(here, name, self.people[1])
                elif options or not filled:
                    given = [each for each in options if filled or each.get("required")]
                    values = {o["name"]: await self._value(actor, (here,), name, o) for o in given}
                    await actor.slash(here, name, **values)
            await self._press_all()

    async def _press_all(self) -> None:
        """What cannot be undone waits until all else has been seen."""
        waiting = self._new_controls()
        while waiting:
            await self._use(*waiting.pop(0))
            waiting += self._new_controls()

    def _new_controls(self) -> list[Any]:
        for held in self.backend.messages.values():
            for message in list(held.values())[-5:]:
                self.found.note_where(message)
        new: list[Any] = []
        for action, choices in self._on_show().items():
            pressed = self._pressed[action]
            for channel_id, message_id, part in reversed(choices):
                for each in _one_choice_each(part):
                    look = each.get("label"), str(each.get("options"))
                    if look not in pressed and len(pressed) < PRESSES and action not in SPOILERS:
                        pressed.add(look)
                        drastic = each.get("style") == discord.ButtonStyle.danger.value
                        (self._drastic if drastic else new).append((channel_id, message_id, each))
        return new


def _one_choice_each(part: Any) -> list[Any]:
    """A menu's choices as menus of their own, less those that would change the language."""
    options = [each for each in part.get("options", []) if each["value"] not in languages()]
    return [part | {"options": [each]} for each in options] if "options" in part else [part]


@contextmanager
def _hasty_computers() -> Iterator[None]:
    """They hardly think, and need no process of their own."""
    thinker = "host.runtime.thinker.Thinker"
    with (
        patch(f"{thinker}._submit", lambda _, work: asyncio.to_thread(work)),
        patch(f"{thinker}.think", lambda _, work, __: asyncio.to_thread(work, 0)),
        patch("cogs.jaipur.review.MOVE_SECONDS", 0),
        patch("cogs.core.drawing.LONG_QUEUE", 0),  # always the quick encoding
    ):
        yield
