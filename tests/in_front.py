"""No typed move is played, unasked, in a match other than the one whose hand was last in front.

This knows only what each person did and was shown, and which match each stored move went to.
"""

from dataclasses import dataclass

from tests.invariants import ON_A_HAND, controls
from tests.sim import sensible

MOVES = {"take", "camels", "exchange", "sell", "guess", "boost", "drive"}
ON_SHOW = 14 * 60  # after which a private hand is put away
DM = None


@dataclass
class Sight:
    matches: set
    """The hand's match, and any that they have since named or touched without seeing its hand."""
    at: float


class InFront:
    def __init__(self, sim):
        self.sim, self.backend = sim, sim.env.backend
        self.sights = {}
        """By person, place and game."""
        self.newest_message = 0
        self.checked = 0

    def forget(self):
        """After a restore, which takes the bot's memory back and not the players'."""
        self.sights.clear()

    def look(self, people):
        """Take in the hands that have been posted since the last look."""
        held = [m for messages in self.backend.messages.values() for m in messages.values()]
        new = sorted((m for m in held if m.id > self.newest_message), key=lambda m: m.id)
        for message in new:
            self.newest_message = message.id
            for person in people:
                in_dm = self.backend.dm_channels.get(person.id) == message.channel_id
                if in_dm or (message.is_ephemeral and message.visible_to(person.id)):
                    for match_id in _hands_on(message):
                        self._see(person, self._place(message.channel_id), match_id, hand=True)

    def press(self, person, message, part):
        match_id = int(part["custom_id"].split(":")[1])
        place = self._place(message.channel_id)
        self._see(person, place, match_id, hand=match_id in _hands_on(message))

    async def slash(self, person, channel, name, /, **values):
        """Use a command, in the DM if there is no channel, and check where any move went."""
        place, before = channel and channel.id, self._moves_of(person)
        if channel:
            await person.slash(channel, name, **values)
        else:
            await person.user.slash(name, **values)
        game, _, verb = name.partition(" ")
        if "match" in values:
            for (id_,) in self.sim.sql("SELECT id FROM matches WHERE name = ?", values["match"]):
                self._see(person, place, id_, hand=False)
        elif verb in MOVES and (sight := self.sights.get((person.id, place, game))):
            for match_id, _ in self._moves_of(person) - before:
                self._check(sight, place, match_id)

    async def type_a_move(self, rng, people, channels):
        """Someone types a move that is legal in one of their matches, often just after a look."""
        channel = rng.choice([DM, *channels])
        for person in rng.sample(people, len(people)):
            running = [m for m in await self.sim.host.summaries.playing(person.id) if m.running]
            if waiting := [match for match in running if match.awaits(person.id)]:
                break
        else:
            return
        if rng.random() < 0.8:
            looked = rng.choice([*running, *waiting])
            verb = "hand" if looked.game.name == "jaipur" else "board"
            await self.slash(person, channel, f"{looked.game.name} {verb}", match=looked.name)
            self.look(people)
        match = await self.sim.host.matches.get(rng.choice(waiting).id)
        if moves := match.position.state.legal_moves(match.seat_for(person.id)):
            move = sensible(moves, rng) if match.game.name == "jaipur" else rng.choice(moves)
            verb, values = typed(move)
            await self.slash(person, channel, f"{match.game.name} {verb}", **values)

    def _check(self, sight, place, match_id):
        # A hand in the DM stays in front of them for as long as its match runs.
        running = {id_ for (id_,) in self.sim.sql("SELECT id FROM matches WHERE finish IS NULL")}
        if self._now() - sight.at < ON_SHOW or (place is DM and sight.matches & running):
            assert match_id in sight.matches, f"a move for {sight.matches} went to {match_id}"
            self.checked += 1

    def _see(self, person, place, match_id, *, hand):
        for (game,) in self.sim.sql(
            "SELECT game_name FROM matches JOIN seats ON id = match_id"
            " WHERE id = ? AND user_id = ?",
            *(match_id, person.id),
        ):
            if hand:
                self.sights[person.id, place, game] = Sight({match_id}, self._now())
            elif sight := self.sights.get((person.id, place, game)):
                sight.matches.add(match_id)

    def _moves_of(self, person):
        return set(
            self.sim.sql(
                "SELECT match_id, number FROM moves JOIN seats USING (match_id, seat)"
                " WHERE user_id = ? AND mover = 'player'",
                person.id,
            )
        )

    def _place(self, channel_id):
        return channel_id if self.backend.channels[channel_id].guild_id else DM

    def _now(self):
        return self.backend.clock.now().timestamp()


def typed(move):
    """The subcommand and options that make a move of either game."""
    verb, _, rest = str(move).partition(" ")
    if verb == "exchange":
        return verb, dict(zip(("take", "give"), rest.split(" for "), strict=True))
    if verb == "camels":
        return verb, {}
    option = {"take": "good", "sell": "good", "guess": "lane", "boost": "card"}.get(verb)
    return (verb, {option: rest}) if option else ("drive", {"route": rest})


def _hands_on(message):
    ids = (part["custom_id"].split(":") for part in controls(message))
    return {int(match_id) for action, match_id, *_ in ids if action in ON_A_HAND}
