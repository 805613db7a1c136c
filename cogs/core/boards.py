"""A leaderboard's podium and rows, as `/leaderboard` and the noticeboard show them."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from babel.dates import format_skeleton

from cogs.core.presenter import Presenter
from cogs.core.screen import Picture
from cogs.core.wording import rating_text, wins_text
from host import ALL_TIME, Leaderboard, Measure, Standing
from render.language import conventions, tr, trn
from render.podium import PodiumStep, draw_podium
from render.text import MEDALS, bold, capitalised, listed, shortened, visible


@dataclass(frozen=True)
class Ranking:
    """Which of a server's leaderboards is meant."""

    presenter: Presenter[Any]
    by: Measure
    period: str

    def figure(self, row: Standing) -> str:
        match self.by:
            case Measure.POINTS:
                return self.presenter.points(row.points)
            case Measure.WINS:
                return wins_text(row.wins)
            case Measure.RATING:
                return rating_text(row.rating, row.rated_games)
            case Measure.TROPHIES:
                return trn("{count} trophy", "{count} trophies", row.trophies)

    def picture(self, top: Leaderboard) -> Picture:
        """From the first page. It is the same whoever asks, so it is drawn once."""
        title = f"{self.presenter.title} · {capitalised(period_name(self.period))}"
        steps = tuple(PodiumStep(row.rank, row.name, self.figure(row)) for row in top.podium)
        places = "; ".join(f"{each.place}. {visible(each.name)}, {each.score}" for each in steps)
        if top.others:
            places += "; " + trn("{count} other", "{count} others", top.others)
        alt = tr("The podium: {places}", places=places) if steps else tr("The podium is empty.")
        prize = self.presenter.points_art if self.by is Measure.POINTS else None
        return Picture("podium", f"{title}. {alt}", draw_podium, (title, steps, prize, top.others))

    def medals(self, top: Leaderboard, most: int) -> list[str]:
        """A line for each step, since the picture cannot letter every script."""
        medals = []
        for rank, rows in groupby(top.podium, lambda row: row.rank):
            step = list(rows)
            unseen = [""] * top.others if step[-1] is top.podium[-1] else []
            names = listed(
                [*(bold(shortened(row.name)) for row in step), *unseen], most=min(most, len(step))
            )
            medals.append(f"{MEDALS[rank]} {names} · {self.figure(step[0])}")
        return medals


def period_name(period: str) -> str:
    if period == ALL_TIME:
        return tr("all time")
    return format_skeleton("yMMMM", datetime.fromisoformat(f"{period}-01"), locale=conventions())
