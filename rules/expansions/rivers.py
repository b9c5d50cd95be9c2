"""The Rivers expansion: two optional dice of rivers and bridges, and one river that scores."""

from typing import ClassVar, NamedTuple

from rules.board import Board, Space, regions
from rules.lesson import Lesson, Step
from rules.phrases import _
from rules.tiles import HIGHWAY, RAILWAY, SIDES, Face, Side, SideKind, Tile, die_showing
from rules.variant import Award, Variant

RIVER_SIDE = "V"
RIVER_DIE = die_showing("VV.. VV.. VV.. V.V. VHVH VRVR")
BEST_RIVER, RIM_TO_RIM = _("best river"), _("river from rim to rim")
RIM_TO_RIM_POINTS = 3


class River(NamedTuple):
    spaces: tuple[Space, ...]
    """From one end to the other, or once round a ring."""
    mouths: tuple[tuple[Space, Side], ...]
    """Its ends that reach the rim."""

    @property
    def bonus(self) -> int:
        return RIM_TO_RIM_POINTS if len(self.mouths) == 2 else 0

    @property
    def points(self) -> int:
        return len(self.spaces) + self.bonus


def _followed(board: Board, spaces: tuple[Space, ...]) -> River:
    """Put a river's spaces in order, and find its mouths. No tile forks a river, so there is one order."""
    onward: dict[Space, list[Space]] = {space: [] for space in spaces}
    mouths = []
    for space, tile in board.drawn():
        if space in onward:
            for side, own, met in zip(SIDES, tile.sides, board.facing(space), strict=True):
                if own == RIVER_SIDE and (other := space.neighbour(side)) is None:
                    mouths.append((space, side))
                elif own == met == RIVER_SIDE and other:
                    onward[space].append(other)
    course = [mouths[0][0] if mouths else min(spaces, key=lambda space: len(onward[space]))]
    while len(course) < len(spaces):
        course.append(next(space for space in onward[course[-1]] if space not in course))
    return River(tuple(course), tuple(mouths))


def rivers(board: Board) -> list[River]:
    return [_followed(board, region.spaces) for region in regions(board, RIVER_SIDE)]


def best_river(board: Board) -> River | None:
    return max(rivers(board), key=lambda river: river.points, default=None)


_LESSON = Lesson(
    rolls=("H.H. HH.. R.R. HR.. V.V. VHVH", "H.H. H.H. HHH. H.R. VV.. VV.."),
    rounds=(
        (
            Step(
                "A1 .V.V",
                _(
                    "Rivers adds two dice, and you draw **none, one or both**. They need no neighbour, so a "
                    "river can start anywhere. The rim is a good place."
                ),
                _("the straight river that runs left to right"),
            ),
            Step(
                "B1 HVHV",
                _(
                    "A river never meets a route or an exit, but it passes under a **bridge**. This one also "
                    "starts a highway from the exit."
                ),
                _("the bridge"),
            ),
            Step("B2 H..R, A2 .R.R, A4 .H.H, B4 ..HH", _("The four route dice must be drawn as ever.")),
            Step("", _("Your **best river** scores 1 a space, but its loose end is an **error**.")),
        ),
        (
            Step("B5 H.H., B6 H.HH, A6 .H.R, B7 H.H.", _("New dice. First the routes.")),
            Step(
                "C1 V..V",
                _("A river with **both ends on the rim** scores 3 more. Lead this one home."),
                _("the curve that points left and up"),
            ),
            Step(
                "", _("Only one river scores, and another would add loose ends. Leave the last die unused.")
            ),
        ),
    ),
    ending=_(
        "Your river scored 3 for its spaces, and 3 more for running from rim to rim. A real game has 6 "
        "rounds, so let it wind through the centre before you lead it home."
    ),
)


class Rivers(Variant):
    name = "rivers"
    title = _("Rivers")
    rounds = 6
    dice = (*Variant.dice, RIVER_DIE, RIVER_DIE)
    dice_in_words = _("three route dice, one station or overpass, and two river dice")
    award_name, award_word = _("River"), _("river")
    extra_moves: ClassVar[dict[str, str]] = {"river": _("River die")}
    prompts: ClassVar[dict[str, str]] = {"river": _("River die: pick a space.")}
    side_kinds = (
        SideKind(
            RIVER_SIDE,
            _("river"),
            never_meets=HIGHWAY + RAILWAY,
            clash=(
                _("a river never meets a highway, a railway or an exit"),
                _("A river never meets a highway, a railway or an exit."),
            ),
            also_typed="~",
            sign="≈",
        ),
    )
    faces = tuple(
        Face(Tile(sides), name, anchor=None, kind="river", optional=True)
        for sides, name in (
            ("VV..", _("river curve")),
            ("V.V.", _("straight river")),
            ("VHVH", _("highway bridge")),
            ("VRVR", _("railway bridge")),
        )
    )
    lesson = _LESSON

    summary = (
        _(
            "The game lasts 6 rounds. Each round, draw none, one or both river dice, in any order with the "
            "route dice, which you must still draw."
        ),
        _("A river die goes on any empty space, and needs no neighbour."),
        _(
            "A river never meets a highway, a railway or an exit, whichever is drawn first. On a bridge, a "
            "route crosses it without joining."
        ),
        _("Each river end that meets neither a river nor the rim is an error."),
        _(
            "One river scores: 1 a space, and 3 more if both its ends reach the rim. It is the one with the "
            "best total, which need not be the longest."
        ),
    )
    rulings = (
        _(
            "A bridge needs no neighbour either. Its route is an ordinary one: a highway never meets a "
            "railway, it joins networks and longest routes, its loose ends are errors, and a route die may "
            "be built on it."
        ),
        _("A river may face a blank side. Meeting only a river does not anchor a route die."),
        _(
            "A ring scores its spaces, with no bonus. A lone curve in a corner, with both ends on the rim, "
            "scores 4."
        ),
        _("A river tile counts as a central space. It may be drawn where a route die would have had to go."),
        _("These rules rest on published summaries and on other programs, not on the rulebook itself."),
    )

    def awards(self, board: Board) -> tuple[Award, ...]:
        if not (river := best_river(board)):
            return ()
        length = Award(BEST_RIVER, len(river.spaces), river.spaces)
        ends = tuple(space for space, _side in river.mouths)
        return (length, Award(RIM_TO_RIM, river.bonus, ends)) if river.bonus else (length,)


RIVERS = Rivers()
