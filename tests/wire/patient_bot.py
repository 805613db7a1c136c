"""`bot.py`, but a stop waits for the work in hand however slow the machine is."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    import bot
    from cli import serve
    from cogs.app import client

    client.DRAIN_SECONDS = serve.EXIT_SECONDS = 600
    bot.main()
