"""What a page may send. Anything else is answered with 400 before it reaches a game."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Number = Annotated[int, Field(ge=0, le=2**31 - 1)]
Name = Annotated[str, Field(max_length=32)]


class PageRequest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    game: Number
    tab: Name = ""
    variant: Name = ""
    """The variant whose set-up the page has already."""
    sprites: Annotated[frozenset[Name], Field(max_length=256)] = frozenset()
    """The names of the loose pictures that it has already."""


class Look(PageRequest):
    present: bool = True
    """False when the page refreshes by itself, which must not count as its player opening their board."""


class Act(PageRequest):
    action: Literal["draw", "lift", "undo", "done", "hint", "take"]
    round: Number
    revision: Number
    space: Name = ""
    """The tile to lift."""
    moves: Annotated[str, Field(max_length=200)] = ""
    """In the notation: what to draw, or to draw in place of the tile that is lifted."""


class Rival(PageRequest):
    seat: Number


class Wait(PageRequest):
    version: Annotated[str, Field(max_length=1000)]
