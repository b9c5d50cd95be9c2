"""The Meteor expansion: a strike each round, shields and craters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from rules.board import MIDDLE, SPACES, Board, Space
from rules.errors import IllegalMove, Malformed, quote
from rules.moves import Aim, Draw, Move, Roll, Shield
from rules.tiles import CRATER, ROUTES, SIDES, Side, Tile
from rules.turn import Turn
from rules.variants.base import Award, Variant

FREE_CHOICE = "*"
DIRECTION_DIE = "NESW**"
DISTANCE_DIE = "111223"
CRATER_END, CRATER_END_POINTS = "end facing a crater", 2


@dataclass(frozen=True, slots=True)
class Flight:
    direction: Side
    path: tuple[Space, ...]
    """Every space from the last hit to the new one, both included."""
    destroys: Tile | None

    @property
    def hit(self) -> Space:
        return self.path[-1]

    @property
    def bounces(self) -> bool:
        return any(a.neighbour(self.direction) != b for a, b in zip(self.path, self.path[1:], strict=False))


def fly(board: Board, direction: Side, distance: int) -> Flight:
    path, heading = [MIDDLE if board.mark is None else board.mark], direction
    # Six rounds leave at most five craters in a line of seven, so this ends.
    while len(path) <= distance or board.tiles[path[-1]] == CRATER:
        if (ahead := path[-1].neighbour(heading)) is None:
            heading = heading.opposite
        else:
            path.append(ahead)
    return Flight(direction, tuple(path), board.tiles[path[-1]])


def rolled_direction(roll: Roll) -> Side | None:
    """None for a free choice."""
    return next((side for side in SIDES if side.letter == roll.event[0]), None)


def undecided(turn: Turn) -> bool:
    return not turn.moves and rolled_direction(turn.roll) is None


def flights(turn: Turn) -> tuple[Flight, ...]:
    """This round's flight: all four while the choice is open, and none behind a shield."""
    first = turn.moves[0] if turn.moves else None
    direction = first.direction if isinstance(first, Aim) else rolled_direction(turn.roll)
    if isinstance(first, Shield) or (direction is None and first is not None):
        return ()
    directions = SIDES if direction is None else (direction,)
    return tuple(fly(turn.start, side, int(turn.roll.event[1])) for side in directions)


def _struck(turn: Turn, flight: Flight) -> Turn:
    return replace(turn, board=replace(turn.start.with_tile(flight.hit, CRATER, turn.round), mark=flight.hit))


def _outcome(flight: Flight) -> str:
    return f"hits {flight.hit}" + (f", destroying the {flight.destroys.name}" if flight.destroys else "")


class Meteor(Variant):
    name = "meteor"
    title = "Meteor"
    rounds = 6
    dice_in_words = "three route dice, one station or overpass, and a meteor such as N2 or *3"
    award_name = "Craters"
    extra_moves: ClassVar[dict[str, str]] = {"shield": "Shield"}

    summary = (
        "The game lasts 6 rounds. Each round two more dice send a meteor 1 to 3 spaces from the last space "
        "hit, or from D4 at first. On a star you choose the direction.",
        "At the rim it turns back and finishes its count. If it would land on a crater, it goes on.",
        "The space hit loses whatever was on it, and becomes a crater.",
        "At the start of a round you may cross off an unused special to ignore that meteor. That is your "
        "special for the round, and one of your three.",
        "A route may be drawn on a crater, which erases it.",
        "Each route end that faces a crater scores 2, and is no error.",
    )
    rulings = (
        "The strike comes before any drawing. Each player makes their own free choice, so each has "
        "their own mark.",
        "Turning back does not count the edge space twice: east 3 from F passes G and F, and lands on E.",
        "A meteor that goes on from a crater stops at the first space without one, even if a route is there.",
        "The mark stays where it is when a meteor is ignored or its crater is drawn over.",
        "Routes cut off by a strike remain and may be built on. A destroyed special is not refunded.",
        "A crater joins nothing and anchors nothing. It counts as a central space. Each end facing it "
        "scores, even two from one network.",
        "Nobody is made to draw on a crater: a die that fits only there may be left.",
    )

    def roll(self, source: Random) -> Roll:
        return Roll(super().roll(source).dice, source.choice(DIRECTION_DIE) + source.choice(DISTANCE_DIE))

    def read_roll(self, words: Sequence[str]) -> Roll:
        event = "".join(words[len(self.dice) :]).upper().removesuffix(".")
        if not re.fullmatch(r"[NESW*][123]", event):
            raise Malformed(
                f"{quote(' '.join(words))} is not a roll of the meteor variant, "
                f"which has {self.dice_in_words}."
            )
        return Roll(super().read_roll(words[: len(self.dice)]).dice, event)

    def open(self, turn: Turn) -> Turn:
        """A rolled direction strikes at once. A shield as the first move takes the strike back."""
        return turn if undecided(turn) else _struck(turn, flights(turn)[0])

    def legal_moves(self, turn: Turn) -> Iterator[Move]:
        yield from map(Aim, SIDES) if undecided(turn) else super().legal_moves(turn)
        if not turn.moves:
            yield from map(Shield, turn.specials)

    def free_spaces(self, board: Board) -> list[Space]:
        return [space for space in SPACES if board.tiles[space] in (None, CRATER)]

    def play(self, turn: Turn, move: Move) -> Turn:
        if isinstance(move, Aim | Shield) and turn.moves:
            raise IllegalMove(f"{move} must open the turn: the meteor is settled once, before any drawing.")
        if isinstance(move, Shield):
            if not move.special.is_special:
                raise IllegalMove(f"{move} names no special: a shield costs an unused special, such as HHRR.")
            return self.spend(replace(turn, board=turn.start), move.special, move)
        if isinstance(move, Aim):
            if (rolled := rolled_direction(turn.roll)) is not None:
                raise IllegalMove(f"{move} needs a free choice, and the direction die shows {rolled.word}.")
            return _struck(turn, flights(turn)[move.direction])
        if undecided(turn) and not (isinstance(move, Draw) and move.tile.has_lava):
            raise IllegalMove(f"{move} comes too soon. {self.unfinished(turn)}")
        return super().play(turn, move)

    def check_space(self, turn: Turn, move: Draw) -> None:
        if turn.board.tiles[move.space] != CRATER:
            super().check_space(turn, move)

    def unfinished(self, turn: Turn) -> str | None:
        if undecided(turn):
            return "The meteor strikes before any drawing: choose its direction first (meteor N, E, S or W)."
        return super().unfinished(turn)

    def notes(self, turn: Turn) -> tuple[str, ...]:
        if undecided(turn):
            return (f"Choose where the meteor flies: {turn.roll.event[1]} from {flights(turn)[0].path[0]}.",)
        for flight in flights(turn):
            bounce = ", turns back at the rim" if flight.bounces else ""
            return (f"The meteor flies {flight.direction.word}{bounce} and {_outcome(flight)}.",)
        return ("Your shield stops this round's meteor.",)

    def cost(self, turn: Turn, move: Move) -> str:
        if isinstance(move, Aim):
            return _outcome(flights(turn)[move.direction])
        if isinstance(move, Shield):
            return "stops the meteor, and costs this round's special, one of your three"
        return super().cost(turn, move)

    def event_in_words(self, roll: Roll) -> str:
        direction = rolled_direction(roll)
        return f"meteor {roll.event[1]} {'in any direction' if direction is None else direction.word}"

    def awards(self, board: Board) -> tuple[Award, ...]:
        return tuple(
            Award(CRATER_END, CRATER_END_POINTS, (other,), side.opposite)
            for space, tile in board.drawn()
            if tile == CRATER
            for side, met in zip(SIDES, board.facing(space), strict=True)
            if met in ROUTES and (other := space.neighbour(side)) is not None
        )


METEOR = Meteor()
