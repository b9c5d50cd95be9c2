"""A guided game of a few rounds, as data. Each variant may supply one."""

from typing import NamedTuple


class Step(NamedTuple):
    moves: str
    """In notation: one for the player to make, several to be drawn for them, or none to press Done."""
    text: str
    """Markdown."""
    wanted: str = ""
    """The tile or the choice, in a few words."""


class Lesson(NamedTuple):
    rolls: tuple[str, ...]
    rounds: tuple[tuple[Step, ...], ...]
    ending: str
    """What to say beside the final board."""
