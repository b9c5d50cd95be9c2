"""Lessons: guided games of a few rounds, as data. Here is the base game's; an expansion may add one."""

from typing import NamedTuple

from rules.phrases import _


class Step(NamedTuple):
    moves: str
    """The moves in notation: one for the player to make, several to be drawn for them, or none for Done."""
    text: str
    """What the player is told, in Markdown."""
    wanted: str = ""
    """The tile or choice that the player must pick, in a few words."""


class Lesson(NamedTuple):
    rolls: tuple[str, ...]
    rounds: tuple[tuple[Step, ...], ...]
    ending: str
    """What to say beside the final board."""


TUTORIAL = Lesson(
    rolls=("H.H. HHH. R.R. H.R.", "H.H. H.H. R.R. HRHRo"),
    rounds=(
        (
            Step(
                "B1 H.H.",
                _(
                    "Each round you draw the four dice on your board. The arrows on the rim are **exits**, "
                    "and joining them scores. A route starts at an exit of its own kind, or carries on from "
                    "another route."
                ),
                _("the straight highway"),
            ),
            Step(
                "B2 HH.H",
                _(
                    "A tile can be **turned** any way that fits. Here the junction carries the highway on, "
                    "and branches left and right."
                ),
                _("the junction that points up, left and right"),
            ),
            Step(
                "A2 .H.R",
                _(
                    "The exit beside A2 is a railway, and a highway never meets a railway. A **station** "
                    "joins the two."
                ),
                _("the station with its railway on the left"),
            ),
            Step(
                "D1 R.R.",
                _(
                    "Two exits joined: that **network** scores 4, and 4 more for each exit that you add. "
                    "Every die must be drawn if it fits, so the railway has to go somewhere."
                ),
                _("the straight railway"),
            ),
            Step(
                "",
                _(
                    "See the marks where your routes stop short? Each is an **error**, and costs 1 if it is "
                    "still there when the game ends. Undo is free until you finish the round."
                ),
            ),
        ),
        (
            Step(
                "C2 .H.H", _("New dice. Carry the highway on from its open end."), _("the straight highway")
            ),
            Step(
                "D2 RHRHo",
                _(
                    "The railway is in the way. On an **overpass** the two cross without joining, and it "
                    "mends both open ends at once."
                ),
                _("the overpass"),
            ),
            Step(
                "E2 .H.H",
                _("Your **longest highway** and railway each score 1 a space. Keep going."),
                _("the straight highway"),
            ),
            Step(
                "F2 HRHH",
                _(
                    "No die here leads to the railway exit, but a **special** does. They come on top of the "
                    "dice: one a round, three a game, each only once."
                ),
                _("the special with one railway, on the right"),
            ),
            Step("G2 .R.R", _("Now reach that exit, the third of your network."), _("the straight railway")),
            Step(
                "",
                _(
                    "Three exits make 8. A real game has 7 rounds to mend those errors, and each space of "
                    "the marked **centre** that you draw on scores 1 more."
                ),
            ),
        ),
    ),
    ending=_(
        "This is how a board is scored, so that you can check it by eye: tokens mark the exits that a "
        "network joins, the gold and blue bands trace your longest highway and railway, and each × is an "
        "error. A real game has 7 rounds, and 45 is a good score."
    ),
)
"""The base game's lesson. Stored lessons are replayed against its rolls and moves, so they never change."""
