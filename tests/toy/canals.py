"""A whole expansion in one file: an optional die of canals, which are a new kind of side."""

from typing import ClassVar

from render.expansions import ARTS
from render.expansions.base import Art
from render.palette import GREEN
from render.pen import spoke
from render.routes import sides_with
from rules import Tile, Variant
from rules.board import regions
from rules.phrases import _
from rules.tiles import Face, SideKind, die_showing
from rules.variant import Award, register

CANAL = "C"


class Canals(Variant):
    name = "canals"
    title = award_name = _("Canals")
    rounds = 3
    dice = (*Variant.dice, die_showing("C.C. C.C. CC.. CC.. CHCH H.C."))
    dice_in_words = _("three route dice, one station or overpass, and a canal die")
    extra_moves: ClassVar[dict[str, str]] = {"canal": _("Dig a canal")}
    summary = (_("You may draw the canal die on any empty space. Your largest canal scores 2 a space."),)
    rulings = (_("Networks with wharves on one canal are one network. An open canal is no error."),)

    side_kinds = (
        SideKind(
            CANAL,
            _("canal"),
            never_meets="R",
            clash=(_("a canal never meets a railway"), _("A canal never meets a railway.")),
            may_stay_open=True,
        ),
    )
    faces = (
        Face(Tile("C.C."), _("straight canal"), anchor=None, kind="canal", optional=True),
        Face(Tile("CC.."), _("canal bend"), anchor=None, kind="canal", optional=True),
        Face(Tile("CHCH"), _("canal bridge"), anchor=None, kind="canal", optional=True),
        Face(Tile("H.C."), _("wharf"), joins=("HC",), anchor=None, kind="canal", optional=True),
    )

    def awards(self, board):
        largest = max((canal.spaces for canal in regions(board, CANAL)), key=len, default=())
        return (Award("largest canal", 2 * len(largest), largest),) if largest else ()


class CanalArt(Art):
    def draw_tile(self, pen, tile, gauge):
        for side in sides_with(tile, CANAL):
            pen.line(spoke(side), 0.4, GREEN, rounded=True)


CANALS = Canals()
register(CANALS)
ARTS[CANALS.name] = CanalArt()
