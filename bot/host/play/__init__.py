"""Playing a game: its turns, rounds and clock, and the ways to leave or end it."""
