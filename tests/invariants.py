"""What must hold of the stored moves and the posted messages, whatever people have done."""

from simcord.components import walk_components

from host import Lobby, Source

SHARE = "jaipur.share"  # belongs to no turn
ON_A_HAND = ("jaipur.play", "jaipur.take", "jaipur.resign", "jodhpur.play")


class Invariants:
    def __init__(self, sim):
        self.sim, self.backend = sim, sim.env.backend
        self.log = []
        self.excused = set()
        """Messages that a fault or a restart may have put out of the bot's reach."""
        self.hands_checked = 0

    def accept_log(self):
        """Take the moves as they are now stored, such as after a restore."""
        self.log = self._stored_log()

    def check_log(self, *, typed_or_tapped):
        before, self.log = set(self.log), self._stored_log()
        assert before <= set(self.log), "a move was lost"
        new = [row for row in self.log if row not in before and row[-1] == "player"]
        moves = [row for row in new if row[-2] != "resign"]
        assert len(moves) <= 1 or not typed_or_tapped, f"one action made {moves}"

    def check_gone(self, erased):
        for table, column in (("players", "id"), ("seats", "user_id"), ("entrants", "user_id")):
            stored = {id_ for (id_,) in self.sim.sql(f"SELECT {column} FROM {table}")}
            assert not stored & {person.id for person in erased}, f"someone is back in {table}"

    def verdicts_on_time(self):
        """All that missed deadlines have led to."""
        return self.sim.sql(
            "SELECT match_id, number FROM moves WHERE mover = 'clock' OR move = 'timeout'"
            " UNION SELECT id, NULL FROM matches WHERE overdue OR status = 'expired'"
        )

    async def check_hands(self, *, shaken):
        """Any hand that looks playable shows the current position, wherever it is."""
        for message in [m for held in self.backend.messages.values() for m in held.values()]:
            if shaken:
                self.excused.add(message.id)
            ids = [part["custom_id"].split(":") for part in controls(message)]
            drawn_for = {(int(of), int(turn)) for it, of, turn, *_ in ids if it in ON_A_HAND}
            for id_, turn in () if message.id in self.excused else drawn_for:
                match = await self.sim.host.matches.get(id_)
                assert match.running and match.turn == turn, f"a hand of {match.name} is behind"
                self.hands_checked += 1

    async def check_messages(self):
        assert self.sim.sql("SELECT name FROM matches WHERE delivered < revision") == []
        for (id_,) in self.sim.sql("SELECT id FROM matches"):
            match = await self.sim.host.matches.find(id_)
            (address,) = (await self.sim.host.addresses.of([id_])).values()
            if isinstance(match, Lobby):
                continue
            posts = await self.sim.host.posts.of(id_)
            live = [post for post in posts if post.name in ("table", "hand")]
            if match.running and address.public and not address.lost_at:
                assert any(post.name == "table" for post in live), f"{match.name} has no table"
            for post in live:
                message = self.backend.messages.get(post.channel_id, {}).get(post.message_id)
                if address.lost_at and post.name == "table":
                    continue
                assert message or not match.running, f"{match.name}'s {post.name} is gone"
                ids = (
                    [part["custom_id"].split(":") for part in controls(message)] if message else []
                )
                turns = {int(turn) for it, of, turn, *_ in ids if int(of) == id_ and it != SHARE}
                assert turns <= {match.turn}, f"{match.name}'s {post.name} shows turn {turns}"
                over = {"rematch", "replay"} & {action for action, *_ in ids}
                if message and match.source is not Source.DAILY:
                    assert bool(over) != match.running, f"{match.name}'s {post.name} is behind"

    def _stored_log(self):
        return self.sim.sql("SELECT match_id, number, seat, move, mover FROM moves")


def controls(message):
    return [part for part in walk_components(message.components) if "custom_id" in part]
