"""Pure rules and computer players: no I/O, no clock, no Discord."""
