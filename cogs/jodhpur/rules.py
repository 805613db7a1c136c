"""How to race, a page at a time."""

from render.language import phrase

_GOAL = phrase(
    "## OK OK OK Jodhpur!\n"
    "The wedding suits are late! **Be first** to drive your rickshaw 21 spaces."
)
_START = phrase(
    "### The start\n"
    "Each driver is a suit. The first four cards are the crowd, whose favourites pick a "
    "starting lane first."
)
_FLIPS = phrase(
    "### Each flip\n"
    "Guess which lane's card will be higher. A right guess earns **1 point**; on equal "
    "ranks everyone earns 1 instead. Each card of your suit earns **1 more**. A point "
    "buys one step:\n"
    "- **Forward** one space, unless someone is ahead of you in the queue on your space.\n"
    "- **Overtake** the driver directly ahead in that queue.\n"
    "- **Change lane**, joining the back of any queue there.\n"
    "Drivers whose suit was flipped go first, lowest card first."
)
_BOOSTERS = phrase(
    "### Boosters\n"
    "Each works once, at once, while guesses are open. The last guess flips, so boost "
    "first.\n"
    "- **Queen**: two points, with no lane change.\n"
    "- **King**: pass your whole queue, then go forward one.\n"
    "- **Mega Fan**: any one step. It goes to a driver with three or four of the crowd's "
    "cards."
)
_SPECIALS = phrase(
    "### Special cards, if they are on\n"
    "- A **Joker** beats every number and carries its lane forward one. The other lane "
    "loses two cards.\n"
    "- An **Ace** breaks down its suit's driver, who loses that flip's points and cannot "
    "move, or be passed in that lane, until a point or a booster pays for a repair."
)
_RULINGS = phrase(
    "-# Our rulings: the road is 21 spaces with queues. Guesses are secret and final. "
    "Points are never saved. Ties in the order of driving go to whoever is further "
    "ahead. The Queen overtakes when blocked, and the King needs no queue. Jokers act "
    "before Aces, and leave the broken-down behind. With special cards off, Jokers are "
    "only high and Aces only low. When a lane runs out of cards, all are dealt again; "
    "after 100 flips the leader wins. Alone, you race for the fewest flips.\n"
    "-# OK OK OK Jodhpur! is by Alex Barnes-Keoghan. This bot is unofficial."
)
PAGES = ((_GOAL, _FLIPS), (_START, _BOOSTERS), (_SPECIALS,), (_RULINGS,))
