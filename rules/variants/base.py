"""The base game. It is also the seam: an expansion overrides only what it changes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from rules.board import Board, Space
from rules.drawing import check_empty, check_fit, check_special, placements
from rules.errors import IllegalMove, Malformed, quote
from rules.moves import Draw, Move, Roll
from rules.notation import read_tile
from rules.tiles import ROUTE_DIE, STATION_DIE, Side, Tile
from rules.turn import Turn


@dataclass(frozen=True, slots=True)
class Award:
    """Points that an expansion gives for some spaces, or for one side of one space."""

    name: str
    points: int
    spaces: tuple[Space, ...]
    side: Side | None = None


class Variant:
    name: ClassVar[str] = "base"
    title: ClassVar[str] = "Base game"
    rounds: ClassVar[int] = 7
    dice: ClassVar[tuple[tuple[Tile, ...], ...]] = (ROUTE_DIE, ROUTE_DIE, ROUTE_DIE, STATION_DIE)
    dice_in_words: ClassVar[str] = "three route dice and one station or overpass"
    award_name: ClassVar[str] = ""
    """What the score table calls the expansion's points."""
    extra_moves: ClassVar[dict[str, str]] = {}
    """The kinds of optional move that the expansion adds, each with a name for its button."""

    summary: ClassVar[tuple[str, ...]] = (
        "Each round, one roll of four dice serves everyone. Draw all four if you can, in any order, turned "
        "or mirrored as you like.",
        "A tile goes on an empty space, and must meet a route or an exit of its own kind. A highway never "
        "meets a railway: a station joins them, and an overpass lets them cross without joining.",
        "Specials are optional and come on top of the dice: one a round, three a game, each only once.",
        "Exits: a network scores 4 for joining two exits and 4 for each one more, or 45 for all twelve.",
        "Your longest highway and longest railway each score 1 a space. Stations do not break them.",
        "Each of the nine central spaces that you draw on scores 1.",
        "Each route end that meets neither a like route nor the rim is an error, and costs 1.",
        "After 7 rounds the highest total wins. A tie goes to the fewest errors, and is otherwise shared.",
    )
    rulings: ClassVar[tuple[str, ...]] = (
        "A turn may end once no remaining die fits anywhere. You need not seek an order that fits all four, "
        "and are never made to use a special.",
        "By default (classic) a longest route counts a space once. Under revisit it may pass a space again "
        "but never cross a border twice, and scores borders crossed plus one. A ring of four spaces scores "
        "4 under classic and 5 under revisit.",
    )

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> str:
        """Unpickle as the module's own instance."""
        return repr(self)

    # Dice and set-up

    def roll(self, source: Random) -> Roll:
        return Roll(tuple(map(source.choice, self.dice)))

    def read_roll(self, words: Sequence[str]) -> Roll:
        faces = tuple(read_tile(word).face for word in words[: len(self.dice)])
        left = list(self.dice)
        for face in faces:
            if die := next((die for die in left if face in die), None):
                left.remove(die)
        if left or len(words) != len(self.dice):
            raise Malformed(
                f"{quote(' '.join(words))} is not a roll of the {self.name} variant, "
                f"which has {self.dice_in_words}."
            )
        return Roll(faces)

    def new_board(self) -> Board:
        return Board()

    def open(self, turn: Turn) -> Turn:
        """Whatever happens to the board before its player moves."""
        return turn

    # Moves

    def legal_moves(self, turn: Turn) -> Iterator[Move]:
        return placements(turn.board, (*turn.dice, *turn.specials), self.free_spaces(turn.board))

    def free_spaces(self, board: Board) -> list[Space]:
        return board.empty()

    def play(self, turn: Turn, move: Move) -> Turn:
        """Check a move, and give the turn with its board and dice changed."""
        if not isinstance(move, Draw):
            raise IllegalMove(f"{move} is a move of the Meteor expansion, and this game has no meteors.")
        if move.tile.has_lava and not any(move.tile.face in die for die in self.dice):
            raise IllegalMove(f"{move} is a move of the Lava expansion, and this game has no lava.")
        spent = self.spend(turn, move.tile, move)
        self.check_space(turn, move)
        check_fit(turn.board, move)
        return replace(spent, board=spent.board.with_tile(move.space, move.tile, turn.round))

    def spend(self, turn: Turn, tile: Tile, move: Move) -> Turn:
        """Use up a die or cross off a special."""
        if tile.is_special:
            check_special(turn.board, tile, move)
            if turn.special_used:
                raise IllegalMove(f"{move} would be a second special this round: a round allows one.")
            return replace(turn, board=turn.board.crossing_off(tile))
        if tile.face not in turn.dice:
            why = (
                "is already drawn: each die is drawn once"
                if tile.face in turn.roll.dice
                else "was not rolled"
            )
            rule = (
                "Each die is drawn once."
                if tile.face in turn.roll.dice
                else "Only the dice rolled are drawn."
            )
            left = f"Still to draw: {_listed(turn.dice)}." if turn.dice else "No dice are left."
            raise IllegalMove(f"{move} needs the {tile.name}, which {why}. {left}", rule=rule)
        at = turn.dice.index(tile.face)
        return replace(turn, dice=turn.dice[:at] + turn.dice[at + 1 :])

    def check_space(self, turn: Turn, move: Draw) -> None:
        check_empty(turn.board, move)

    def unfinished(self, turn: Turn) -> str | None:
        routes = [die for die in turn.dice if not die.has_lava]
        if routes and (fit := next(placements(turn.board, routes, turn.board.empty()), None)):
            return f"Every die that fits must be drawn, and the {fit.tile.name} still fits, such as {fit}"
        return None

    # Words for a player in the middle of a turn

    def notes(self, turn: Turn) -> tuple[str, ...]:
        """What the expansion asks of the player now."""
        return ()

    def cost(self, turn: Turn, move: Move) -> str:
        """What a legal move would destroy or spend, beyond its own tile."""
        if isinstance(move, Draw) and (there := turn.board.tiles[move.space]):
            return f"erases the {there.name}"
        return ""

    def event_in_words(self, roll: Roll) -> str:
        return ""

    # Scoring

    def awards(self, board: Board) -> tuple[Award, ...]:
        """The expansion's points. A side that earns an award is no error."""
        return ()


def _listed(tiles: Iterable[Tile]) -> str:
    return ", ".join(f"{tile.name} ({tile})" for tile in tiles)


BASE = Variant()
