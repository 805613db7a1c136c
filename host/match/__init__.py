"""A match as values and pure rules: terms, clocks, turns, results and snapshots."""
