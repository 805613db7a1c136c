"""How tall a full tournament's screens are on a phone: `python -m benchmarks.tournament_heights`.

`benchmarks.heights` finds screens by playing, so it never meets 128 players or a failed check.
"""

import argparse
import asyncio
import logging
import sys
from dataclasses import replace
from functools import reduce
from pathlib import Path
from random import Random

from benchmarks.phone import HEIGHT, LONG_NAME, chromium, phone, server
from cogs.check import cog as check
from cogs.check import routes
from cogs.core.controls import Button, Control
from cogs.core.screen import Screen
from cogs.tournaments import announcer, manage, notices, screens
from host import Refusal
from host.tournaments import Presence, Settlement, Tournament, rounds, rulings
from render.language import languages, speaking, tr
from tests.host.tournaments.fields import decided, field, paired

NOW = 1_800_000_000


def stages(name: str, title: str, user_id: int, size: int) -> list[Tournament]:
    """Its sign-up, first round, last round but one with a match to go, and end."""
    cup = field(size, name=title, rounds=10, starts_at=NOW, lapses_at=NOW)
    entrants = (replace(each, name=name, user_id=user_id) for each in cup.entrants)
    found, rng = [cup := replace(cup, entrants=tuple(entrants))], Random(1)
    cup = rounds.start(cup)
    while (cup := paired(cup)).stage.open:
        seated = (replace(each, match_id=each.number + 1) for each in cup.pairings)
        found.append(cup := replace(cup, pairings=tuple(seated)))
        forfeits = (replace(p, decision=Settlement.FORFEIT) for p in decided(cup, rng).pairings)
        cup = replace(cup, pairings=tuple(forfeits))
    late = rounds.with_pairing(decided(found[-2], rng), found[-2].current[0])
    late = rounds.with_entrant(late, replace(late.entrants[0], presence=Presence.DROPPED))
    return [found[0], found[1], late, rounds.with_trophies(cup)]


def screens_of(cups: list[Tournament], user_id: int) -> dict[str, list[Screen]]:
    sign_up, first, late, end = cups
    links = dict.fromkeys(range(999), "https://discord.com/channels/1/2/3")
    pages, call = screens.pairing_pages(late), next(notices.before_live(late))
    player = late.current[0].first
    removed = rulings.remove(late, player)
    wordy = replace(sign_up, rounds=None, starts_at=None, options={"length": "match"})
    few = replace(wordy, entrants=wordy.entrants[:2])
    return {
        "sign-up": [screens.live(each, {}) for each in (sign_up, wordy, few)],
        "call": [replace(announcer._calling(call, (user_id,) * len(call.to)), pings=())],
        "live": [screens.live(it, each) for it in (first, late) for each in (links, {})],
        "final": [screens.live(end, {})],
        "standings": [screens.standings_page(it, n, user_id) for it in cups[1:] for n in (0, 1, 3)],
        "pairings": [screens.pairings_page(late, pages, n, links) for n in (0, len(pages) - 2)],
        "podium": [replace(screens.podium(end), pings=())],
        "panel": [manage.overview(each, 0) for each in cups],
        "player": [manage._player(end, end.entrants[0])],
        "removal": [manage._removal(late, removed, player)],
        "letting back in": [manage._reinstatement(removed, player)],
        "correction": [manage._result(end, each) for each in end.current[:2]],
        "channel check": list(map(_failed_check, [routes._NOT_KEPT, *routes._REFUSALS.values()])),
    }


def _failed_check(advice: str) -> Screen:
    """Where matches cannot start, and everything fails that can under a picture."""
    failure = Refusal(advice, answer="400, code 50035: Invalid Form Body In attachments.0: Unknown")
    closed = Refusal(routes._REFUSALS[50007], answer="403, code 50007: Cannot send messages")
    found = [
        check._verdict(check.NO_MATCHES, Refusal(check.ADD_THE_CHANNEL)),
        check._verdict(check.PRIVATE, None),
        check._verdict(check.TOKEN, failure),
        check._verdict(check.DM, closed),
        check._verdict(check.CHANNEL, failure),
    ]
    finish = Button(tr("Finish the check"), Control("server.check-tap"))
    return check._report(
        reduce(check._extended, found, f"### {tr('Check this channel')}"), [finish]
    )


async def measure(options: argparse.Namespace) -> dict[str, dict[str, int]]:
    tallest: dict[str, dict[str, int]] = {}
    async with chromium() as browser, server() as sim, phone(sim, browser, options.name) as it:
        cups = stages(options.name, options.title, it.viewer.id, options.players)
        for language in options.languages:
            with speaking(language):
                kinds = screens_of(cups, it.viewer.id)
            every = [(kind, screen) for kind, shown in kinds.items() for screen in shown]
            heights = await it.heights([screen for _, screen in every])
            for height, (kind, screen) in sorted(
                zip(heights, every, strict=True), key=lambda e: -e[0]
            ):
                if language not in tallest.setdefault(kind, {}):
                    tallest[kind][language] = height
                    if options.shots:
                        await it.shoot(screen, options.shots / f"{kind}-{language}.png")
    return tallest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--name", default=LONG_NAME, help="every player's")
    parser.add_argument("--title", default=f"The {LONG_NAME} Memorial Winter Masters"[:60])
    parser.add_argument("--players", type=int, default=rounds.MOST_PLAYERS)
    parser.add_argument("--languages", nargs="+", choices=languages(), default=languages())
    parser.add_argument("--shots", type=Path, help="a folder for the tallest of each kind")
    options = parser.parse_args()
    logging.disable()
    tallest = asyncio.run(measure(options))
    print(f"{f'tallest, of {HEIGHT} px':20}", *(f"{code:>6}" for code in options.languages))
    for kind, heights in sorted(tallest.items()):
        print(f"{kind:20}", *(f"{height:6}" for height in heights.values()))
    return any(height > HEIGHT for row in tallest.values() for height in row.values())


if __name__ == "__main__":
    sys.exit(main())
