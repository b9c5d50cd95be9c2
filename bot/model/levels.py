"""How well a computer player plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"
    EXPERT = "expert"
