"""Make the files in `1.1/` by playing on release 1.1, commit d960b37. They should never change.

    git worktree add ../release d960b37
    PYTHONPATH=../release python tests/released/freeze_1_1.py

It plays all that `freeze.py` does, and then what 1.1 added. Every import of the project below
is the release's, not today's.
"""

from pathlib import Path
from unittest.mock import patch

import freeze
import pytest
from simcord.components import walk_components

from cogs.jaipur.tutorial import LESSONS
from engine.jaipur import coach
from engine.jaipur.moves import Exchange, Sell, Take
from engine.jaipur.notation import read_move
from host import Match, Source
from tests import conftest
from tests.opponent import hasty
from tests.sim import answer, buttons, menu, text

DAY = 24 * 3600
ENTRANTS = ("Asha", "Bikram", "Chitra", "Farid", "Gita")


class Release(freeze.Release):
    files = Path(__file__).with_name("1.1").absolute()
    patience = conftest.PATIENCE

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.entrants = [self.newcomer(name) for name in ENTRANTS]
        self.hari, self.indu, self.jai = map(self.newcomer, ("Hari", "Indu", "Jai"))
        self.cups = {}

    def newcomer(self, name):
        member = self.member(name)
        self.people[member.id] = member
        return member

    async def play_everything(self):
        await self.play_the_past()
        await self.finish_a_tournament()
        await self.play_daily_deals()
        await self.review_a_match()
        await self.leave_a_tournament_in_mid_round()
        await self.leave_a_sign_up_open()
        await self.leave_matches_running()
        await self.play_two_matches_at_once()
        await self.use_the_servers_settings()
        await self.moderate()
        await self.leave_lobbies_open()
        await self.leave_more_lobbies_open()
        await self.open_the_other_screens()
        await self.set_preferences()

    async def named(self, name):
        ((id_,),) = self.sql("SELECT id FROM matches WHERE name = ?", name)
        return await self.host.matches.find(id_)

    def keep_menu(self, name, player, message, placeholder, labels):
        """Note a choice from a menu, by the beginnings of its options' labels."""
        select = menu(message, placeholder)
        options, values = list(select.options), []
        for label in labels:
            option = next(option for option in options if option.label.startswith(label))
            options.remove(option)
            values.append(option.value)
        self.keep(name, player, message, select.custom_id, values)

    def latest(self, player):
        return self.private(player)[-1]

    async def keep_each_stage(self, names, player, actor, hand, move):
        """Of an exchange: untouched, with its takes picked, and ready to confirm."""
        takes = [f"Take {card}" for card in move.take]
        gives = [f"Give {card}" for card in move.give]
        untouched, again, cancel, give, ready = names
        self.keep_menu(untouched, player, hand(), "Exchange", takes)
        await self.pick(actor, hand(), "Exchange", takes)
        self.keep_menu(again, player, hand(), "Exchange", takes)
        self.keep_button(cancel, player, hand(), "Cancel")
        self.keep_menu(give, player, hand(), "to give", gives)
        await self.pick(actor, hand(), "to give", gives)
        self.keep_button(ready, player, hand(), "Confirm exchange")
        for name in names:
            self.presses[name]["move"] = str(move)

    async def compose_an_exchange(self, match):
        match = await self.skip(match, open_exchange)
        player = self.mover(match)
        self.keep("jaipur.resign", player, self.hand(player, match))
        self.keep("resign", player, await self.ask(player, "jaipur resign", match=match.name))
        names = ["jaipur.take", "jaipur.take again", "jaipur.take cancel", "jaipur.give"]
        await self.keep_each_stage(
            [*names, "jaipur.exchange"],
            player,
            player.user,
            lambda: self.hand(player, match),
            open_exchange(match),
        )

    async def take_the_tutorial(self, pupil):
        await self.ask(pupil, "jaipur tutorial")
        for lesson in LESSONS:
            move, shown = read_move(lesson.move), lambda: self.latest(pupil)
            if isinstance(move, Exchange):
                await self.keep_each_stage(stages("jaipur.try"), pupil, pupil, shown, move)
                await pupil.click(shown(), label="Confirm exchange")
                continue
            if isinstance(move, Take):
                self.keep_button("jaipur.try take", pupil, shown(), "Take spice")
            if isinstance(move, Sell):
                self.keep_menu("jaipur.try sale", pupil, shown(), "Sell", ["Sell 3"])
            await self.tap(pupil, shown, move)
        self.keep("jaipur.practice", pupil, self.latest(pupil))
        self.keep("jaipur.lesson", pupil, self.latest(pupil))

    def live(self, name):
        (live,) = (each for each in self.public() if f"## 🏆 {name}\n" in text(each))
        return live

    async def sign_up(self, role, name, players, **options):
        await self.ask(self.boss, "tournament create", name=name, **options)
        for player in players:
            await player.click(self.live(name), label="Join")
        (id_,) = self.sql("SELECT max(id) FROM tournaments")[0]
        self.cups[role] = {"id": id_, "name": name, "message": self.live(name).id}
        await self.env.advance_time(5)

    async def tables(self, role):
        current = (await self.host.tournaments.get(self.cups[role]["id"])).current
        return [await self.host.matches.get(each.match_id) for each in current if each.playing]

    async def manage(self, role, channel=None):
        name = self.cups[role]["name"]
        asked = await self.boss.slash(channel or self.channel, "tournament manage", tournament=name)
        return answer(asked)

    async def open_a_result(self, role, player):
        await self.pick(self.boss, await self.manage(role), "Pick a player", [player.name])
        await self.pick(self.boss, self.latest(self.boss), "Correct a result", [""])
        return self.latest(self.boss)

    def winner_and_loser(self, match):
        seats = sorted((0, 1), key=match.result.places.__getitem__)
        return [self.people[match.seats[seat].user_id] for seat in seats]

    async def finish_a_tournament(self):
        """Five players, so each round has a bye. A first-round result is corrected."""
        await self.sign_up("finished", "Monsoon Cup", self.entrants, rounds=2)
        await self.boss.click(self.live("Monsoon Cup"), label="Start")
        first = (await self.tables("finished"))[0]
        while tables := await self.tables("finished"):
            await self.finish(tables[0])
        _, wronged = self.winner_and_loser(await self.match(first))
        result = await self.open_a_result("finished", wronged)
        await self.boss.click(result, label=f"{wronged.name} won")

    async def leave_a_tournament_in_mid_round(self):
        """In the second of three rounds, one match is over and one has a move to go."""
        boss, name = self.boss, "Winter Cup"
        await self.sign_up("running", name, self.entrants, rounds=3)
        await boss.click(self.live(name), label="Start")
        for match in await self.tables("running"):
            await self.finish(match)
        over, going = await self.tables("running")
        await self.finish(over)
        going, move = await self.to_the_brink(going)
        self.names["tournament"] = going.name
        self.keep_move("tournament", going, move)
        player = self.mover(going)
        for action in ("match", "standings", "pairings"):
            self.keep(f"tournament.{action}", player, self.live(name))
        pairings = answer(await player.click(self.live(name), label="Pairings"))
        self.keep_menu("tournament.watch", player, pairings, "Look at", [""])

        _, loser = self.winner_and_loser(await self.match(over))
        panel = await self.manage("running")
        self.keep("tournament.export", boss, panel)
        self.keep("tournament.ask-cancel", boss, panel)
        self.keep_menu("tournament.player", boss, panel, "Pick a player", [loser.name])
        await self.pick(boss, panel, "Pick a player", [loser.name])
        self.keep_menu("tournament.result", boss, self.latest(boss), "Correct a result", [""])
        self.keep("tournament.ask-remove", boss, self.latest(boss))
        await boss.click(self.latest(boss), label="Remove")
        self.keep("tournament.remove", boss, self.latest(boss))
        self.keep("tournament.manage", boss, self.latest(boss))
        result = await self.open_a_result("running", loser)
        self.keep_button("tournament.correct", boss, result, "Nobody scores")
        await boss.click(await self.manage("running"), label="Cancel the tournament")
        self.keep("tournament.cancel", boss, self.latest(boss))

    async def leave_a_sign_up_open(self):
        name, (asha, *_, gita) = "Spring Cup", self.entrants
        await self.sign_up("sign-up", name, self.entrants[:4], starts="3 days", length="match")
        self.keep("tournament.join", gita, self.live(name))
        self.keep("tournament.leave", asha, self.live(name))
        self.keep("tournament.start", self.boss, self.live(name))

    async def play_daily_deals(self):
        """Hari finishes two days' deals, and Indu is part of the way through the second."""
        await self.attempt("yesterday's deal", self.hari)
        await self.env.advance_time(DAY)
        await self.attempt("today's deal", self.hari)
        self.keep("jaipur.share", self.hari, await self.ask(self.hari, "jaipur daily"))
        await self.hari.click(self.latest(self.hari), label="Share")
        self.keep("jaipur.daily", self.jai, self.public()[-1])
        match = await self.attempt("daily", self.indu, turns=6)
        hand = await self.ask(self.indu, "jaipur daily")
        self.keep_move("daily", match, self.one_tap(match), hand)

    async def attempt(self, role, player, turns=1000):
        await self.ask(player, "jaipur daily")
        match = await self.label(role)
        while match.running and match.turn < turns:
            await self.play(match, hasty(match.view(0), match.seed))
            match = await self.match(match)
        return match

    async def review_a_match(self):
        bob, table = self.bob, self.table(await self.named(self.names["resigned"]))
        await bob.click(table, label="Review")
        self.keep("jaipur.moment", bob, overview := self.latest(bob))
        for label in buttons(overview):
            await bob.click(self.latest(bob), label=label)
            self.keep("jaipur.overview", bob, self.latest(bob))
            if move := await self.exchange_on_offer(bob):
                break
            await bob.click(self.latest(bob), label="Back")
        await self.keep_each_stage(stages("jaipur.retry"), bob, bob, lambda: self.latest(bob), move)
        await bob.click(self.latest(bob), label="Confirm exchange")
        self.keep_button("jaipur.retry afresh", bob, self.latest(bob), "Try again")

    async def exchange_on_offer(self, reader):
        """Open a moment's controls, and give an exchange that they can compose."""
        await reader.click(self.latest(reader), custom_id=self.first(reader, "jaipur.retry"))
        match = await self.named(self.names["resigned"])
        turn = int(self.first(reader, "jaipur.retry").split(":")[2])
        return with_a_choice(coach.position_before(match.opening, match.position, turn))

    def first(self, player, action):
        shown = walk_components(self.stored(self.latest(player))["components"])
        return next(i for each in shown if (i := each.get("custom_id", "")).startswith(action))

    async def play_two_matches_at_once(self):
        """Jai, who confirms each move, is to move in both."""
        jai, matches = self.jai, []
        await self.prefer(jai, "Confirm moves: off")
        for role, rival in (("confirming", self.hari), ("one of two", self.indu)):
            match = await self.duel(role, jai, rival, 20, length="round", rated=False)
            matches.append(await self.skip(match, lambda m: self.mover(m) is jai and sale(m)))
        confirming, other = matches
        self.keep("give-time", self.hari, self.hand(self.hari, confirming))
        self.keep("jaipur.log", jai, self.table(confirming))
        log = answer(await jai.click(self.table(confirming), label="Log"))
        self.keep_button("jaipur.log-page", jai, log, "First")
        self.keep_move("sale", confirming, sale(confirming))
        await self.tap(jai.user, lambda: self.hand(jai, confirming), sale(confirming))
        self.keep("jaipur.exchange confirming", jai, self.hand(jai, confirming))
        self.keep("jaipur.here", jai, await self.here(jai, other))

        third = await self.duel("next match", jai, self.entrants[0])
        third = await self.skip(third, lambda m: m.turn and self.mover(m) is not jai)
        self.keep("next-match", jai, await self.ask(jai, "jaipur hand", match=third.name))
        with patch("cogs.matches.ROOM_FOR_LINES", 300):  # so that so few get a second page
            self.keep("matches", jai, await self.ask(jai, "matches"))

    async def here(self, player, match):
        asked = answer(await self.type(player, sale(match)))
        ids = [each.custom_id for each in buttons(asked).values()]
        assert any(str(match.id) in id_ for id_ in ids), text(asked)
        return asked

    async def moderate(self):
        boss, panel = self.boss, await self.ask(self.boss, "server")
        self.keep("server.log", boss, panel, values=[str(self.channel.id)])
        self.keep("server.language", boss, panel, values=["en"])
        record = await self.ask(boss, "server", player=self.carol)
        await boss.click(record, label="Bar from standings")
        self.keep("server.unbar", boss, await self.ask(boss, "server", player=self.carol))
        record = await self.ask(boss, "server", player=self.entrants[-1])
        self.keep("server.bar", boss, record)
        self.keep("server.ask-void-all", boss, record)
        await boss.click(record, label="Void all results")
        self.keep("server.void-all", boss, self.latest(boss))
        (thread,) = self.channel.threads
        self.keep("tournament.move", boss, await self.manage("sign-up", thread))

    async def leave_more_lobbies_open(self):
        hari, indu = self.hari, self.indu
        await self.ask(hari, "jaipur challenge", pace="slow")
        lobby = await self.label("open challenge")
        self.keep("jaipur.challenge", indu, await self.ask(indu, "jaipur challenge", pace="slow"))
        self.keep("matches.leave", hari, await self.ask(hari, "matches"), values=[str(lobby.id)])
        race = await self.ask(indu, "jodhpur race", pace="relaxed")
        await self.label("race to call off")
        await hari.click(race, label="Join")
        self.keep("call-off", indu, answer(await indu.click(race, label="Leave")))

    async def set_preferences(self):
        preferences = await self.ask(self.zed, "preferences")
        self.keep_menu("prefer.language", self.zed, preferences, "Language", ["English"])
        await self.prefer(self.hari, "Text board: off")
        await self.pick(self.hari, self.latest(self.hari), "Language", ["Fran"])

    def watchable(self, match):
        return isinstance(match, Match) and match.guild_id and match.source is not Source.DAILY

    async def screens(self):
        screens = await super().screens()
        asks = [("tournament standings", {"tournament": it["name"]}) for it in self.cups.values()]
        asks += [("profile", {"player": each}) for each in (*self.entrants, self.hari)]
        asks += [("jaipur review", {"match": self.names["resigned"]})]
        return screens + [await self.screen(*each) for each in asks]

    def server(self):
        return super().server() | {"tournaments": self.cups}


def stages(action):
    return [f"{action} {stage}" for stage in ("takes", "again", "cancel", "gives", "exchange")]


def with_a_choice(position):
    """An exchange whose takes could be paid for in another way too."""
    moves = position.state.legal_moves(position.waiting_for[0])
    exchanges = [move for move in moves if isinstance(move, Exchange)]
    takes = [move.take for move in exchanges]
    return next((move for move in exchanges if takes.count(move.take) > 1), None)


def open_exchange(match):
    return with_a_choice(match.position)


def sale(match):
    moves = match.position.state.legal_moves(match.awaited[0])
    return next((move for move in moves if isinstance(move, Sell)), None)


if __name__ == "__main__":
    conftest._wait_only_for_near_timers(pytest.MonkeyPatch())
    freeze.main(Release, "host.seating.token_bytes")
