"""All that knows Discord: commands, controls, and delivering messages."""
