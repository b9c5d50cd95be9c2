"""What a player can do in a turn, and the dice that they do it with. Each prints as its notation."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

from rules.board import Space
from rules.phrases import Phrase, _
from rules.tiles import DIE, FACES, Side, Tile


class Move(ABC):
    __slots__ = ()

    @property
    @abstractmethod
    def kind(self) -> str:
        """The name of the group that a panel offers this move in, such as "die" or "special"."""

    @abstractmethod
    def in_words(self) -> Phrase: ...


Moves = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Draw(Move):
    """Draw a die, a special, or a tile that the expansion offers."""

    space: Space
    tile: Tile

    @property
    def kind(self) -> str:
        return FACES[self.tile].kind or DIE

    def in_words(self) -> Phrase:
        return _("{tile} on {space}", tile=self.tile.name, space=self.space)

    def __str__(self) -> str:
        return f"{self.space} {self.tile}"


@dataclass(frozen=True, slots=True)
class Resign(Move):
    """Leave the game. The board stands as it is."""

    kind = "resign"

    def in_words(self) -> Phrase:
        return _("resign")

    def __str__(self) -> str:
        return self.kind


class Choice(Move):
    """An expansion's move that picks a side or a tile. It is written as its kind, then what it picks."""

    __slots__ = ()
    kind: ClassVar[str] = ""
    name: ClassVar[str] = ""
    """Its kind as a word to translate, which may be typed in its place."""
    purpose: ClassVar[Phrase]
    """A few words on what the move is for, shown in a list of possible moves."""

    @property
    @abstractmethod
    def picked(self) -> Side | Tile: ...

    @classmethod
    @abstractmethod
    def read(cls, word: str, typed: str) -> Self:
        """Read the move from the word after its kind. A refusal quotes `typed`, the whole move."""

    def __str__(self) -> str:
        return f"{self.kind} {self.picked.letter if isinstance(self.picked, Side) else self.picked}"


CHOICES: dict[str, type[Choice]] = {}
"""The `Choice` classes of every expansion, by kind."""


@dataclass(frozen=True, slots=True)
class Roll:
    dice: tuple[Tile, ...]
    """The dice to draw, as faces: the four route dice, then any that the variant adds."""
    event: str = ""
    """The variant's dice that are not drawn, in its own notation."""

    def __str__(self) -> str:
        return " ".join(filter(None, (*map(str, self.dice), self.event)))
