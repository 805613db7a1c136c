"""Dates, the smallest game there is: eat one or two of five, and whoever eats the last wins."""

from dataclasses import dataclass, replace

from discord import app_commands

from cogs.app.base import command, control, number
from cogs.app.game import GameCog
from cogs.core.controls import Button, Control
from cogs.core.presenter import Presenter, Switch, closing_buttons
from cogs.core.reply import Reply
from cogs.core.screen import panel, plain
from engine.game import Game, Outcome
from host import Pace, Terms


@dataclass(frozen=True)
class Bowl:
    dates: int = 5
    turn: int = 0
    winner: int | None = None
    under_way = True

    @property
    def waiting_for(self):
        return () if self.outcome else (self.turn % 2,)

    @property
    def points(self):
        return tuple(int(seat == self.winner) for seat in (0, 1))

    @property
    def outcome(self):
        places = tuple(2 - point for point in self.points)
        return None if self.winner is None else Outcome(places, ({}, {}))

    def legal_moves(self, seat):
        return (1, 2)[: self.dates] if seat in self.waiting_for else ()

    def routine_move(self, seat):
        return None

    def play(self, seat, move):
        assert move in self.legal_moves(seat)
        return Bowl(self.dates - move, self.turn + 1, seat if move == self.dates else None)

    def leave(self, seat):
        return replace(self, winner=1 - seat)

    def view(self, seat):
        return self.dates

    def reveal(self):
        return self.dates


DATES = Game(
    name="dates",
    rules_version=1,
    seats=range(2, 3),
    options={},
    start=lambda seed, seats, options: Bowl(),
    read=int,
    choose=lambda view, level, rng, budget: 1,
    think_seconds=0,
    live_seconds=20,
)


class DatesPresenter(Presenter[int]):
    game = DATES
    title = "Dates"
    default_pace = Pace.SLOW
    start_command = "/dates offer"
    points_name = "pits"
    switches = (Switch("manners", "Manners", "At a bowl of dates, you say thank you."),)

    def lobby(self, lobby, *, pings):
        return plain("Dates, anyone?", [Button("Join", Control.on(lobby, "join"))])

    def table(self, match):
        thanks = [f"{s.name} says thank you" for s in match.seats if s.preferences.is_on("manners")]
        moves = [Button(f"Eat {n}", Control.on(match, "dates.eat", n)) for n in (1, 2)]
        buttons = moves if match.running else closing_buttons(match)
        return panel(*self.frame(match), *thanks, buttons)

    def hand(self, match, draft):
        return self.table(match)

    def frame(self, match):
        return [f"{match.view} dates are left"]

    def introduction(self):
        return ["## Dates\nEat the last one."]

    def rule_pages(self):
        return [self.introduction()]

    def bests(self, feats):
        return []

    def points(self, count):
        return f"{count} pit"


class DatesCog(GameCog):
    presenter = DatesPresenter()
    no_match = "Start with `/dates offer`."
    dates = app_commands.Group(name="dates", description="A bowl of dates")

    @command(dates, description="Offer a bowl to anyone")
    async def offer(self, reply: Reply):
        pace = await self.pace(reply, None)
        terms = Terms(game=DATES, options={}, pace=pace, guild_id=reply.guild_id)
        await self.open_lobby(reply, terms)

    @control("dates.eat")
    async def eat(self, press):
        match = press.match_of(DATES)
        await self.host.play(match.id, press.user_id, number(press.choice), press.control.turn)
