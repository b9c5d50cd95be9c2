"""The Lava expansion: two lava dice, volcanoes and lakes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from rules.board import MIDDLE, NEIGHBOURS, Board, Region, Space, regions
from rules.drawing import check_empty, placements
from rules.errors import IllegalMove
from rules.lesson import Lesson, Step
from rules.moves import Draw, Move
from rules.phrases import Phrase, _, commas, joined
from rules.tiles import Anchor, Face, SideKind, Tile, die_showing
from rules.turn import Turn
from rules.variant import Award, Variant

LAVA_SIDE = "L"
VOLCANO = Tile("LLLL")
LAVA_DIE = die_showing("LL.. LL.. L.L. LLL. HLH. RLR.")
CLOSED_LAKE, LARGEST_LAKE = _("closed lake"), _("largest lake")
CLOSED_LAKE_POINTS = 5

_BY_LAVA = Anchor(
    LAVA_SIDE,
    lambda move: _("{move} joins no lava: a lava die needs a lava side that meets a lava side.", move=move),
    _("A lava die needs a lava side that meets a lava side."),
)


def has_lava(tile: Tile) -> bool:
    return LAVA_SIDE in tile.sides


def lakes(board: Board) -> list[Region]:
    return regions(board, LAVA_SIDE)


def lava_dice(turn: Turn) -> list[Tile]:
    return [die for die in turn.dice if has_lava(die)]


def owed(turn: Turn) -> bool:
    """Whether the player has yet to draw a lava die in this turn."""
    return len(lava_dice(turn)) == 2


def blocked(turn: Turn) -> bool:
    """Whether a lava die is owed and neither fits on an empty space."""
    return owed(turn) and not any(placements(turn.board, lava_dice(turn), turn.board.empty()))


def _lava_beside(board: Board, space: Space) -> Space | None:
    for other in NEIGHBOURS[space]:
        if other is not None and (tile := board.tiles[other]) and has_lava(tile):
            return other
    return None


def _volcano_spaces(board: Board) -> list[Space]:
    return [space for space in board.empty() if _lava_beside(board, space) is None]


def _erasures(turn: Turn) -> Iterator[Draw]:
    """Every way to draw a lava die over a route."""
    routes = [space for space, tile in turn.board.drawn() if not has_lava(tile)]
    return placements(turn.board, lava_dice(turn), routes)


def _way_out(turn: Turn) -> Phrase | None:
    """What a blocked player can do to draw a lava die."""
    volcano = next((space for space in _volcano_spaces(turn.board) if _feeds_a_die(turn, space)), None)
    erasure = next(_erasures(turn), None)
    if volcano and erasure:
        return _(
            "You must open a new volcano (on {space}, say) and draw from it, or draw a lava die over a route "
            "(on {route}, say), which erases that route.",
            space=volcano,
            route=erasure.space,
        )
    if erasure:
        return _(
            "You must draw a lava die over a route (on {route}, say), which erases that route.",
            route=erasure.space,
        )
    return (
        _("You must open a new volcano (on {space}, say) and draw from it.", space=volcano)
        if volcano
        else None
    )


def _feeds_a_die(turn: Turn, volcano: Space) -> bool:
    """Whether a lava die would fit beside a new volcano on this space."""
    beside = [other for other in NEIGHBOURS[volcano] if other is not None and not turn.board.tiles[other]]
    return any(placements(turn.board.with_tile(volcano, VOLCANO), lava_dice(turn), beside))


_LESSON = Lesson(
    rolls=("HH.. HH.. H.H. HR.. L.L. LLL.", "HH.. RR.. R.R. H.R. LL.. LL.."),
    rounds=(
        (
            Step(
                "E4 .L.L",
                _(
                    "Lava adds two dice, and each round you draw **one or both**. Lava must join lava, so it "
                    "starts from the volcano on D4."
                ),
                _("the straight lava"),
            ),
            Step("F1 HH.., G1 ..HH, G2 HR.., B7 H.H.", _("The four route dice are drawn as ever.")),
            Step(
                "",
                _(
                    "Joined lava is a **lake**, and your largest scores 1 a space. But each open lava side "
                    "is an **error**, so leave the second die unused."
                ),
            ),
        ),
        (
            Step("B6 ..HH, A6 .H.R, D7 .RR., E7 .R.R", _("New dice. First the routes.")),
            Step(
                "A1 volcano",
                _(
                    "You may open a **new volcano** at any time, away from other lava. The rim closes lava, "
                    "so one in a corner has only two open sides."
                ),
                _("a volcano"),
            ),
            Step("B1 L..L", _("Lead one of them to the rim."), _("the curve that points left and up")),
            Step("A2 L..L", _("Now the other."), _("the curve that points up and left")),
            Step(
                "",
                _(
                    "A **closed lake** scores 5. If neither lava die ever fits, you are **blocked**: open a "
                    "volcano, or draw lava over a route and lose that route."
                ),
            ),
        ),
    ),
    ending=_(
        "Your closed lake scored 5, and 3 more as the largest. The volcano on D4 still has open sides, "
        "which cost 1 each. A real game has 6 rounds to close them."
    ),
)


class Lava(Variant):
    name = "lava"
    title = _("Lava")
    rounds = 6
    dice = (*Variant.dice, LAVA_DIE, LAVA_DIE)
    dice_in_words = _("three route dice, one station or overpass, and two lava dice")
    award_name, award_word = _("Lava"), _("lava")
    extra_moves: ClassVar[dict[str, str]] = {"volcano": _("New volcano")}
    prompts: ClassVar[dict[str, str]] = {"volcano": _("New volcano: pick a space.")}
    side_kinds = (SideKind(LAVA_SIDE, _("lava")),)
    # Each die alone is optional. `owed` requires one of the two.
    faces = (
        Face(Tile("LL.."), _("lava curve"), anchor=_BY_LAVA, optional=True),
        Face(Tile("L.L."), _("straight lava"), anchor=_BY_LAVA, optional=True),
        Face(Tile("LLL."), _("lava junction"), anchor=_BY_LAVA, optional=True),
        Face(Tile("HLH."), _("highway beside lava"), anchor=_BY_LAVA, optional=True),
        Face(Tile("RLR."), _("railway beside lava"), anchor=_BY_LAVA, optional=True),
        Face(VOLCANO, _("volcano"), anchor=None, kind="volcano", word="volcano"),
    )
    erases = True
    examples = ("F6 volcano",)
    lesson = _LESSON

    summary = (
        _("The game lasts 6 rounds, and every board starts with a volcano on D4."),
        _(
            "Each round, draw one or both lava dice as well as the route dice. A lava die goes on an empty "
            "space, with a lava side meeting a lava side."
        ),
        _("At any time you may draw a new volcano, on an empty space with no lava tile directly beside it."),
        _(
            "If you have drawn no lava die and neither fits, you are blocked: open a new volcano and draw "
            "from it, or draw a lava die over a route, erasing it."
        ),
        _(
            "Each lake with no open side scores 5, and your largest lake scores 1 a space. Each open lava "
            "side is an error."
        ),
    )
    rulings = (
        _(
            "A volcano has lava on all four sides and is a space of its lake. There is no limit on new ones, "
            "and none replaces the lava die."
        ),
        _("The rim, exits included, closes lava."),
        _("Lava may face a blank side or a route end. It stays open, and that route end is an error too."),
        _("The route on a lava die need not join anything, but a highway still never meets a railway."),
        _("Only a blocked player erases, and only a tile with no lava on it. Nothing erased is refunded."),
        _("If neither a new volcano nor erasing lets a lava die fit, the turn may end without one."),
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
        board, other = turn.board, _lava_beside(turn.board, move.space)
        if not board.tiles[move.space] and other is None:
            return replace(turn, board=board.with_tile(move.space, VOLCANO, turn.round))
        spaces = _volcano_spaces(board)[:8]
        advice = _("One could go on {spaces}.", spaces=commas(spaces)) if spaces else _("No space is left.")
        check_empty(board, move, advice)
        fault = _(
            "{move} is beside the lava on {space}: a new volcano has no lava tile directly beside it.",
            move=move,
            space=other,
        )
        raise IllegalMove(
            joined(" ", (fault, advice)), rule=_("A new volcano has no lava tile directly beside it.")
        )

    def missing(self, move: Move) -> Phrase:
        return _("{move} is a move of the Lava expansion, and this game has no lava.", move=move)

    def check_space(self, turn: Turn, move: Draw) -> None:
        there = turn.board.tiles[move.space]
        if not there or not has_lava(move.tile):
            check_empty(turn.board, move)
        elif has_lava(there):
            raise IllegalMove(
                _(
                    "{move} would erase the {tile}: a tile with lava on it is never erased.",
                    move=move,
                    tile=there.name,
                )
            )
        elif not blocked(turn):
            raise IllegalMove(
                _(
                    "{move} would erase the {tile}: only a blocked player erases, one who has drawn no "
                    "lava die this round and can fit neither on an empty space.",
                    move=move,
                    tile=there.name,
                )
            )

    def owed(self, turn: Turn) -> list[Tile]:
        return list(turn.dice) if owed(turn) else super().owed(turn)

    def unfinished(self, turn: Turn) -> str | None:
        return super().unfinished(turn) or self._debt(turn)

    def notes(self, turn: Turn) -> tuple[str, ...]:
        if debt := self._debt(turn):
            return (debt,)
        if owed(turn):
            return (_("No lava die can be made to fit, so this turn may end without one."),)
        return (_("The second lava die is optional."),) if lava_dice(turn) else ()

    def reminder(self, turn: Turn) -> str:
        if not owed(turn):
            return ""
        if not blocked(turn):
            return _("A lava die is still owed.")
        if any(_erasures(turn)) and any(_feeds_a_die(turn, space) for space in _volcano_spaces(turn.board)):
            return _("**Lava is blocked.** Open a new volcano, or draw lava over a route.")
        return super().reminder(turn)

    def _debt(self, turn: Turn) -> Phrase | None:
        """Say that a lava die must still be drawn, or return None if none is owed or none can fit."""
        if not owed(turn):
            return None
        if not blocked(turn):
            return _("A lava die is still owed: draw one or both each round.")
        if way := _way_out(turn):
            return joined(
                " ", (_("A lava die is owed, and you are blocked: neither fits on an empty space."), way)
            )
        return None

    def awards(self, board: Board) -> tuple[Award, ...]:
        found = lakes(board)
        awards = [Award(CLOSED_LAKE, CLOSED_LAKE_POINTS, lake.spaces) for lake in found if lake.closed]
        if found:
            largest = max((lake.spaces for lake in found), key=len)
            awards.append(Award(LARGEST_LAKE, len(largest), largest))
        return tuple(awards)


LAVA = Lava()
