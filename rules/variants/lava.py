"""The Lava expansion: two lava dice, volcanoes and lakes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.board import MIDDLE, NEIGHBOURS, Board, Space
from rules.drawing import ONE_TILE_A_SPACE, check_empty, placements, with_article
from rules.errors import IllegalMove
from rules.moves import Draw, Move
from rules.tiles import LAVA_DIE, LAVA_SIDE, SIDES, VOLCANO, Tile
from rules.turn import Turn
from rules.variants.base import Award, Variant

CLOSED_LAKE, LARGEST_LAKE = "closed lake", "largest lake"
CLOSED_LAKE_POINTS = 5


@dataclass(frozen=True, slots=True)
class Lake:
    spaces: tuple[Space, ...]
    closed: bool


def lakes(board: Board) -> Iterator[Lake]:
    unseen = {space: tile for space, tile in board.drawn() if tile.has_lava}
    while unseen:
        todo, spaces, closed = [unseen.popitem()], [], True
        while todo:
            space, tile = todo.pop()
            spaces.append(space)
            for side, own, met in zip(SIDES, tile.sides, board.facing(space), strict=True):
                other = space.neighbour(side)
                if own != LAVA_SIDE or other is None:
                    continue
                if met != LAVA_SIDE:
                    closed = False
                elif other in unseen:
                    todo.append((other, unseen.pop(other)))
        yield Lake(tuple(sorted(spaces)), closed)


def lava_dice(turn: Turn) -> list[Tile]:
    return [die for die in turn.dice if die.has_lava]


def owed(turn: Turn) -> bool:
    return len(lava_dice(turn)) == 2


def blocked(turn: Turn) -> bool:
    return owed(turn) and not any(placements(turn.board, lava_dice(turn), turn.board.empty()))


def _lava_beside(board: Board, space: Space) -> Space | None:
    for other in NEIGHBOURS[space]:
        if other is not None and (tile := board.tiles[other]) and tile.has_lava:
            return other
    return None


def _volcano_spaces(board: Board) -> list[Space]:
    return [space for space in board.empty() if _lava_beside(board, space) is None]


def _erasures(turn: Turn) -> Iterator[Draw]:
    routes = [space for space, tile in turn.board.drawn() if not tile.has_lava]
    return placements(turn.board, lava_dice(turn), routes)


def _ways_out(turn: Turn) -> list[str]:
    """What a blocked player can do to draw a lava die."""
    ways = []
    for space in _volcano_spaces(turn.board):
        beside = [other for other in NEIGHBOURS[space] if other is not None and not turn.board.tiles[other]]
        if any(placements(turn.board.with_tile(space, VOLCANO), lava_dice(turn), beside)):
            ways.append(f"open a new volcano (on {space}, say) and draw from it")
            break
    if erasure := next(_erasures(turn), None):
        ways.append(f"draw a lava die over a route (on {erasure.space}, say), which erases that route")
    return ways


class Lava(Variant):
    name = "lava"
    title = "Lava"
    rounds = 6
    dice = (*Variant.dice, LAVA_DIE, LAVA_DIE)
    dice_in_words = "three route dice, one station or overpass, and two lava dice"
    award_name = "Lava"
    extra_moves: ClassVar[dict[str, str]] = {"volcano": "New volcano"}

    summary = (
        "The game lasts 6 rounds, and every board starts with a volcano on D4.",
        "Each round, draw one or both lava dice as well as the route dice. A lava die goes on an empty "
        "space, with a lava side meeting a lava side.",
        "At any time you may draw a new volcano, on an empty space with no lava tile directly beside it.",
        "If you have drawn no lava die and neither fits, you are blocked: open a new volcano and draw from "
        "it, or draw a lava die over a route, erasing it.",
        "Each lake with no open side scores 5, and your largest lake scores 1 a space. Each open lava side "
        "is an error.",
    )
    rulings = (
        "A volcano has lava on all four sides and is a space of its lake. There is no limit on new ones, "
        "and none replaces the lava die.",
        "The rim, exits included, closes lava.",
        "Lava may face a blank side or a route end. It stays open, and that route end is an error too.",
        "The route on a lava die need not join anything, but a highway still never meets a railway.",
        "Only a blocked player erases, and only a tile with no lava on it. Nothing erased is refunded.",
        "If neither a new volcano nor erasing lets a lava die fit, the turn may end without one.",
    )

    def new_board(self) -> Board:
        return Board().with_tile(MIDDLE, VOLCANO)

    def legal_moves(self, turn: Turn) -> Iterator[Move]:
        yield from super().legal_moves(turn)
        if blocked(turn):
            yield from _erasures(turn)
        yield from (Draw(space, VOLCANO) for space in _volcano_spaces(turn.board))

    def play(self, turn: Turn, move: Move) -> Turn:
        if not isinstance(move, Draw) or move.tile != VOLCANO:
            return super().play(turn, move)
        if there := turn.board.tiles[move.space]:
            rule = ONE_TILE_A_SPACE
            fault = f"needs an empty space, and {move.space} already holds {with_article(there.name)}."
        elif (other := _lava_beside(turn.board, move.space)) is not None:
            rule = "A new volcano has no lava tile directly beside it."
            fault = f"is beside the lava on {other}: a new volcano has no lava tile directly beside it."
        else:
            return replace(turn, board=turn.board.with_tile(move.space, VOLCANO, turn.round))
        spaces = ", ".join(map(str, _volcano_spaces(turn.board)[:8]))
        raise IllegalMove(
            f"{move} {fault} " + (f"One could go on {spaces}." if spaces else "No space is left."), rule=rule
        )

    def check_space(self, turn: Turn, move: Draw) -> None:
        there = turn.board.tiles[move.space]
        if not there or not move.tile.has_lava:
            check_empty(turn.board, move)
        elif there.has_lava:
            raise IllegalMove(f"{move} would erase the {there.name}: a tile with lava on it is never erased.")
        elif not blocked(turn):
            raise IllegalMove(
                f"{move} would erase the {there.name}: only a blocked player erases, one who has drawn no "
                "lava die this round and can fit neither on an empty space."
            )

    def unfinished(self, turn: Turn) -> str | None:
        return super().unfinished(turn) or self._debt(turn)

    def notes(self, turn: Turn) -> tuple[str, ...]:
        if debt := self._debt(turn):
            return (debt,)
        if owed(turn):
            return ("No lava die can be made to fit, so this turn may end without one.",)
        return ("The second lava die is optional.",) if lava_dice(turn) else ()

    def _debt(self, turn: Turn) -> str | None:
        if not owed(turn):
            return None
        if not blocked(turn):
            return "A lava die is still owed: draw one or both each round."
        if ways := _ways_out(turn):
            return (
                "A lava die is owed, and you are blocked: neither fits on an empty space. "
                f"You must {', or '.join(ways)}."
            )
        return None

    def awards(self, board: Board) -> tuple[Award, ...]:
        found = sorted(lakes(board), key=lambda lake: lake.spaces)
        awards = [Award(CLOSED_LAKE, CLOSED_LAKE_POINTS, lake.spaces) for lake in found if lake.closed]
        if found:
            largest = max((lake.spaces for lake in found), key=len)
            awards.append(Award(LARGEST_LAKE, len(largest), largest))
        return tuple(awards)


LAVA = Lava()
