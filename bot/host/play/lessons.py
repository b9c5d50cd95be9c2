"""The tutorial's dice and steps. The step is read from the draft, so Undo and restarts just work."""

from typing import NamedTuple

from bot.model.errors import Refused
from rules import Draw, Turn, read_moves
from rules.moves import Moves
from rules.phrases import _, joined

DEAL = ("H.H. HHH. R.R. H.R.", "H.H. H.H. R.R. HRHRo")


class Step(NamedTuple):
    move: Draw | None
    """None where the player should press Done."""
    text: str
    """Markdown."""
    wanted: str = ""
    """The tile, in a few words."""


def _step(move: str, wanted: str, text: str) -> Step:
    (draw,) = read_moves(move)
    assert isinstance(draw, Draw)
    return Step(draw, text, wanted)


ROUNDS = (
    (
        _step(
            "B1 H.H.",
            _("the straight highway"),
            _(
                "Each round you draw the four dice on your board. The arrows on the rim are **exits**, and "
                "joining them scores. A route starts at an exit of its own kind, or carries on from another "
                "route."
            ),
        ),
        _step(
            "B2 HH.H",
            _("the junction that points up, left and right"),
            _(
                "A tile can be **turned** any way. There is no rotate button: once you tap a space, each "
                "button is one way in which a die fits there."
            ),
        ),
        _step(
            "A2 .H.R",
            _("the station with its railway on the left"),
            _(
                "The exit beside A2 is a railway, and a highway never meets a railway. A **station** joins "
                "the two."
            ),
        ),
        _step(
            "D1 R.R.",
            _("the straight railway"),
            _(
                "Two exits joined: that **network** scores 4, and 4 more for each exit that you add. Every "
                "die must be drawn if it fits, so the railway has to go somewhere."
            ),
        ),
        Step(
            None,
            _(
                "See the marks where your routes stop short? Each is an **error**, and costs 1 if it is "
                "still there when the game ends. Undo is free until you finish the round."
            ),
        ),
    ),
    (
        _step("C2 .H.H", _("the straight highway"), _("New dice. Carry the highway on from its open end.")),
        _step(
            "D2 RHRHo",
            _("the overpass"),
            _(
                "The railway is in the way. On an **overpass** the two cross without joining, and it mends "
                "both open ends at once."
            ),
        ),
        _step(
            "E2 .H.H",
            _("the straight highway"),
            _("Your **longest highway** and railway each score 1 a space. Keep going."),
        ),
        _step(
            "F2 HRHH",
            _("the special with one railway, on the right"),
            _(
                "No die here leads to the railway exit, but a **special** does. They come on top of the "
                "dice: one a round, three a game, each only once."
            ),
        ),
        _step("G2 .R.R", _("the straight railway"), _("Now reach that exit, the third of your network.")),
        Step(
            None,
            _(
                "Three exits make 8. A real game has 7 rounds to mend those errors, and each space of the "
                "marked **centre** that you draw on scores 1 more."
            ),
        ),
    ),
)


def step(turn: Turn) -> Step:
    return ROUNDS[turn.round - 1][len(turn.moves)]


def progress(turn: Turn) -> tuple[int, int]:
    return sum(map(len, ROUNDS[: turn.round - 1])) + len(turn.moves) + 1, sum(map(len, ROUNDS))


def check(turn: Turn, moves: Moves) -> None:
    """The rules speak first; then the lesson asks for its own move."""
    for move in moves:
        after, wanted = turn.play(move), step(turn)
        if move != wanted.move:
            ask = _("For this lesson, press Done.")
            if wanted.move:
                ask = _(
                    "For this lesson, draw {tile} on {space}.", tile=wanted.wanted, space=wanted.move.space
                )
            raise Refused(joined(" ", (_("That would be legal in a real game."), ask)))
        turn = after
