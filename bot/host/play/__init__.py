"""Playing a game: its lobby, turns and clock, and the ways to leave or end it."""
