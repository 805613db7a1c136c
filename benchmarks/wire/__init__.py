"""The real bot, in its own process, against a stand-in for Discord on loopback."""
