"""Dead ends that get more than a sentence. `cogs/help.py` answers each with a way forward."""


class NeedsServer(Exception):
    """This was asked for in the DM, and can be done only in a server."""
