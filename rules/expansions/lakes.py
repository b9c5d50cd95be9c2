"""The Lakes expansion: two optional dice of water and piers, floods, and the smallest lake."""

from dataclasses import dataclass, replace
from typing import ClassVar

from rules.board import NEIGHBOURS, Board, Space, regions
from rules.effects import Effect
from rules.lesson import Lesson, Step
from rules.moves import Draw, Move
from rules.phrases import Phrase, _, all_of
from rules.tiles import HIGHWAY, RAILWAY, Face, SideKind, Tile, die_showing
from rules.turn import Turn
from rules.variant import Award, Variant

WATER = "W"
OPEN_WATER = Tile("WWWW")
LAKE_DIE = die_showing("W... WW.. WWW. H.W. R.W. RWWH")
SMALLEST_LAKE = _("smallest lake")
_SIDES_TO_FLOOD = 3


@dataclass(frozen=True, slots=True)
class Floods(Effect):
    spaces: tuple[Space, ...]

    def label(self) -> Phrase:
        return _("floods {spaces}", spaces=all_of(self.spaces))

    def warning(self) -> Phrase:
        return _("It floods {spaces}.", spaces=all_of(self.spaces))

    def fills(self) -> dict[Space, Tile]:
        return dict.fromkeys(self.spaces, OPEN_WATER)


def lakes(board: Board) -> list[tuple[Space, ...]]:
    """The spaces of each lake, with the smallest lake first."""
    return sorted((lake.spaces for lake in regions(board, WATER)), key=len)


def floods(board: Board, source: Space) -> tuple[Space, ...]:
    """The empty spaces that the tile just drawn on `source` floods, each after the one that causes it."""
    wet = [source]
    for space in wet:
        for other in NEIGHBOURS[space]:
            if other and not board.tiles[other] and board.facing(other).count(WATER) >= _SIDES_TO_FLOOD:
                board = board.with_tile(other, OPEN_WATER)
                wet.append(other)
    return tuple(wet[1:])


_LESSON = Lesson(
    rolls=("H.H. HH.. HH.. HR.. H.W. R.W.", "H.H. HH.. R.R. HR.. WW.. W..."),
    rounds=(
        (
            Step(
                "B1 H.W.",
                _(
                    "Lakes adds two dice, and you draw **none, one or both**, on any empty space. A **pier** "
                    "leads a route to the water."
                ),
                _("the pier with its highway at the top"),
            ),
            Step(
                "A2 .W.R",
                _("Piers on one lake make **one network**. Point a second pier at B2."),
                _("the pier with its railway on the left"),
            ),
            Step("F1 HH.., G1 ..HH, G2 HR.., A4 .H.H", _("The four route dice must be drawn as ever.")),
            Step("", _("The piers are still two lakes. Water that leads nowhere is **no error**.")),
        ),
        (
            Step("B4 ..HH, B5 H.H., B6 H..R, A6 .R.R", _("New dice. First the routes.")),
            Step(
                "C2 ..WW",
                _("An empty space with water on three sides **floods** at once. B2 has two already."),
                _("the corner with water to the left and below"),
            ),
            Step(
                "",
                _(
                    "The flood joined both exits. Only your **smallest lake** scores, 1 a space, so a stray "
                    "pond would cost you. Leave the last die unused."
                ),
            ),
        ),
    ),
    ending=_(
        "Your only lake scored 4, and the dotted ferry line shows the two exits that it joins. A real game "
        "has 6 rounds to grow one big lake, with piers all round it."
    ),
)


class Lakes(Variant):
    name = "lakes"
    title = _("Lakes")
    rounds = 6
    dice = (*Variant.dice, LAKE_DIE, LAKE_DIE)
    dice_in_words = _("three route dice, one station or overpass, and two lake dice")
    award_name, award_word = _("Lake"), _("lake")
    extra_moves: ClassVar[dict[str, str]] = {"lake": _("Lake die")}
    prompts: ClassVar[dict[str, str]] = {"lake": _("Lake die: pick a space.")}
    side_kinds = (SideKind(WATER, _("water"), may_stay_open=True, sign="▒"),)
    faces = (
        *(
            Face(Tile(sides), name, (HIGHWAY + RAILWAY + WATER,), anchor=None, kind="lake", optional=True)
            for sides, name in (
                ("W...", _("lake shore")),
                ("WW..", _("lake corner")),
                ("WWW.", _("lake bay")),
                ("H.W.", _("highway pier")),
                ("R.W.", _("railway pier")),
                ("RWWH", _("double pier")),
            )
        ),
        Face(OPEN_WATER, _("flooded space"), anchor=None, kind=None),
    )
    lesson = _LESSON

    summary = (
        _(
            "The game lasts 6 rounds. Each round, draw none, one or both lake dice, in any order with the "
            "route dice, which you must still draw."
        ),
        _("A lake die goes on any empty space, and needs no neighbour."),
        _("A lake is a set of tiles joined water side to water side. Open water is no error."),
        _("An empty space that water faces on three sides floods at once, and becomes all water."),
        _("Networks with piers on one lake are one network."),
        _("Your smallest lake scores 1 a space."),
    )
    rulings = (
        _(
            "Everything on a pier is joined, so the double pier also joins its highway to its railway. Its "
            "routes are ordinary ones, and a route die may be built on them. Meeting only water does not "
            "anchor a route die."
        ),
        _(
            "Water may face anything, and a route may face water. Nothing joins, not even an exit, and that "
            "route end is an error."
        ),
        _(
            "A flood follows each tile, and may cause another. Four sides flood too. The water may be of "
            "different lakes, the rim is not water, and a route or an exit on the fourth side does not stop "
            "it."
        ),
        _(
            "Piers and flooded spaces are spaces of their lake, and count as central spaces. A lone pier is "
            "a lake of 1."
        ),
        _("A pier is one space of a longest route. No longest route crosses water."),
        _("These rules rest on published summaries and on other programs, not on the rulebook itself."),
    )

    def play(self, turn: Turn, move: Move) -> Turn:
        after = super().play(turn, move)
        assert isinstance(move, Draw)
        board = after.board
        for space in floods(board, move.space):
            board = board.with_tile(space, OPEN_WATER, turn.round)
        return replace(after, board=board)

    def effects(self, turn: Turn, move: Move) -> tuple[Effect, ...]:
        effects = super().effects(turn, move)
        if not isinstance(move, Draw) or WATER not in move.tile.sides:
            return effects
        flooded = floods(turn.board.with_tile(move.space, move.tile), move.space)
        return (*effects, Floods(flooded)) if flooded else effects

    def awards(self, board: Board) -> tuple[Award, ...]:
        return tuple(Award(SMALLEST_LAKE, len(lake), lake) for lake in lakes(board)[:1])


LAKES = Lakes()
