"""The Meteor expansion: a strike each round, shields and craters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from rules.board import MIDDLE, SPACES, Board, Space
from rules.effects import Effect
from rules.errors import IllegalMove, Malformed
from rules.lesson import Lesson, Step
from rules.moves import Choice, Draw, Move, Roll
from rules.notation import read_tile, within
from rules.phrases import Phrase, _, _n, all_of, joined
from rules.tiles import ROUTES, SIDE_TITLES, SIDES, Face, Side, Tile
from rules.turn import Turn
from rules.variant import Award, Contrast, Variant

CRATER = Tile("....")
FREE_CHOICE = "*"
DIRECTION_DIE = "NESW**"
DISTANCE_DIE = "111223"
CRATER_END, CRATER_END_POINTS = _("end facing a crater"), 2


@dataclass(frozen=True, slots=True)
class Aim(Choice):
    """Choose the meteor's direction."""

    direction: Side
    kind = "meteor"
    name = _("meteor")
    purpose = _("choose its direction")

    @property
    def picked(self) -> Side:
        return self.direction

    @classmethod
    def read(cls, word: str, typed: str) -> Self:
        for side in SIDES:
            if word.upper().removesuffix(".") in (side.letter, side.name):
                return cls(side)
        raise Malformed(_("{text} needs a direction: meteor N, E, S or W.", text=typed))

    def in_words(self) -> Phrase:
        return _("meteor {direction}", direction=self.direction.word)


@dataclass(frozen=True, slots=True)
class Shield(Choice):
    """Cross off a special and ignore the meteor."""

    special: Tile
    kind = "shield"
    name = _("shield")
    purpose = _("give up a special to stop the meteor")

    @property
    def picked(self) -> Tile:
        return self.special

    @classmethod
    def read(cls, word: str, typed: str) -> Self:
        if not word:
            raise Malformed(
                _(
                    "{text} has no tile. A shield names the special to give up, such as shield HHRR.",
                    text=typed,
                )
            )
        try:
            return cls(read_tile(word).face)
        except Malformed as error:
            raise within(typed, error) from None

    def in_words(self) -> Phrase:
        return _("shield with the {tile}", tile=self.special.name)


class StopsMeteor(Effect):
    def label(self) -> Phrase:
        return _("stops the meteor, and costs this round's special, one of your three")

    def warning(self) -> Phrase:
        return _("It stops the meteor, and costs this round's special, one of your three.")


@dataclass(frozen=True, slots=True)
class Flight(Effect):
    direction: Side
    path: tuple[Space, ...]
    """Every space from the last hit to the new one, both included."""
    destroys: Tile | None
    skips: tuple[Space, ...] = ()
    """The craters on which it would have landed."""

    @property
    def hit(self) -> Space:
        return self.path[-1]

    @property
    def bounces(self) -> bool:
        return any(a.neighbour(self.direction) != b for a, b in zip(self.path, self.path[1:], strict=False))

    def label(self) -> Phrase:
        hits = _("hits {space}", space=self.hit)
        if self.destroys:
            hits = _("hits {space}, destroying the {tile}", space=self.hit, tile=self.destroys.name)
        if not self.skips:
            return hits
        return _n(
            "flies on past the crater on {craters} and {hits}",
            "flies on past the craters on {craters} and {hits}",
            len(self.skips),
            craters=all_of(self.skips),
            hits=hits,
        )

    def warning(self) -> Phrase:
        return _("{direction} {hits}", direction=SIDE_TITLES[self.direction], hits=self.label())


def fly(board: Board, direction: Side, distance: int) -> Flight:
    path, heading = [MIDDLE if board.mark is None else board.mark], direction
    # Six rounds leave at most five craters in a line of seven, so this ends.
    while len(path) <= distance or board.tiles[path[-1]] == CRATER:
        if (ahead := path[-1].neighbour(heading)) is None:
            heading = heading.opposite
        else:
            path.append(ahead)
    return Flight(direction, tuple(path), board.tiles[path[-1]], tuple(dict.fromkeys(path[distance:-1])))


def rolled_direction(roll: Roll) -> Side | None:
    """The direction that was rolled, or None if the player chooses it."""
    return next((side for side in SIDES if side.letter == roll.event[0]), None)


def undecided(turn: Turn) -> bool:
    """Whether the player has yet to choose the meteor's direction."""
    return not turn.moves and rolled_direction(turn.roll) is None


def flights(turn: Turn) -> tuple[Flight, ...]:
    """This round's flight: all four possible ones while the choice is open, and none after a shield."""
    first = turn.moves[0] if turn.moves else None
    direction = first.direction if isinstance(first, Aim) else rolled_direction(turn.roll)
    if isinstance(first, Shield) or (direction is None and first is not None):
        return ()
    directions = SIDES if direction is None else (direction,)
    return tuple(fly(turn.start, side, int(turn.roll.event[1])) for side in directions)


def _struck(turn: Turn, flight: Flight) -> Turn:
    return replace(turn, board=replace(turn.start.with_tile(flight.hit, CRATER, turn.round), mark=flight.hit))


_LESSON = Lesson(
    rolls=("R.R. R.R. H.H. H.R. N1", "RR.. H.H. H.H. H.R. *1", "R.R. R.R. H.H. H.R. W1"),
    rounds=(
        (
            Step(
                "B1 H.H., B2 H.R., D1 R.R.",
                _(
                    "Each round two more dice send a **meteor**. This one flew one space north from the "
                    "middle, and left a **crater** on D3. Three of the route dice go as ever."
                ),
            ),
            Step(
                "D2 R.R.",
                _("An end that faces a crater is no error. It **scores 2**."),
                _("the straight railway"),
            ),
            Step("", _("The next meteor sets off from the last space hit. It never stops on a crater.")),
        ),
        (
            Step(
                "meteor W",
                _(
                    "A star lets you **choose the direction**. North would destroy your railway. West puts "
                    "a crater where your routes can face it."
                ),
            ),
            Step("B3 RR.., F1 H.H., F2 H.H., F3 H.R.", _("A curve on B3 will face the new crater.")),
            Step("", _("Two ends face craters now. You may also draw on a crater, which erases it.")),
        ),
        (
            Step(
                "shield RRRR",
                _(
                    "This meteor would destroy your curve on B3. Before you draw, you may give up a special "
                    "as a **shield**, and ignore it."
                ),
                _("the railway crossing"),
            ),
            Step("F4 R.R., F5 R.R., F6 R.H., F7 H.H.", _("The curve is safe. Now the route dice.")),
            Step("", _("A shield is your special for the round, and one of your three.")),
        ),
    ),
    ending=_(
        "Two ends face craters, for 2 points each, and a crater in the centre counts as a central space. A "
        "real game has 6 rounds, and so 6 meteors."
    ),
)


class Meteor(Variant):
    name = "meteor"
    title = _("Meteor")
    rounds = 6
    dice_in_words = _("three route dice, one station or overpass, and a meteor such as N2 or *3")
    award_name, award_word = _("Craters"), _("craters")
    extra_moves: ClassVar[dict[str, str]] = {"shield": _("Shield")}
    prompts: ClassVar[dict[str, str]] = {
        "meteor": _("Pick the meteor's direction."),
        "shield": _("Shield: pick the special to give up."),
    }
    faces = (Face(CRATER, _("crater"), kind=None),)
    choices = (Aim, Shield)
    erases = True
    examples = ("meteor N", "shield HHRR")
    lesson = _LESSON
    other_dice = (
        _("The meteor's direction: north, east, south and west 1 in 6 each, and your own choice 2 in 6."),
        _("Its distance: one space 3 in 6, two spaces 2 in 6, and three spaces 1 in 6."),
    )

    summary = (
        _(
            "The game lasts 6 rounds. Each round two more dice send a meteor 1 to 3 spaces from the last "
            "space hit, or from D4 at first. On a star you choose the direction."
        ),
        _("At the rim it turns back and finishes its count. If it would land on a crater, it goes on."),
        _("The space hit loses whatever was on it, and becomes a crater."),
        _(
            "At the start of a round you may cross off an unused special to ignore that meteor. That is your "
            "special for the round, and one of your three."
        ),
        _("A route may be drawn on a crater, which erases it."),
        _("Each route end that faces a crater scores 2, and is no error."),
    )
    rulings = (
        _(
            "The strike comes before any drawing. Each player makes their own free choice, so each has "
            "their own mark."
        ),
        _("Turning back does not count the edge space twice: east 3 from F passes G and F, and lands on E."),
        _(
            "A meteor that goes on from a crater stops at the first space without one, even if a route is "
            "there."
        ),
        _("The mark stays where it is when a meteor is ignored or its crater is drawn over."),
        _("Routes cut off by a strike remain and may be built on. A destroyed special is not refunded."),
        _(
            "A crater joins nothing and anchors nothing. It counts as a central space. Each end facing it "
            "scores, even two from one network."
        ),
        _("Nobody is made to draw on a crater: a die that fits only there may be left."),
    )

    def roll(self, source: Random) -> Roll:
        return Roll(super().roll(source).dice, source.choice(DIRECTION_DIE) + source.choice(DISTANCE_DIE))

    def read_roll(self, words: Sequence[str]) -> Roll:
        event = "".join(words[len(self.dice) :]).upper().removesuffix(".")
        if not re.fullmatch(r"[NESW*][123]", event):
            raise self.not_a_roll(words)
        return Roll(super().read_roll(words[: len(self.dice)]).dice, event)

    def open(self, turn: Turn) -> Turn:
        """Strike at once if a direction was rolled. A shield as the first move takes the strike back."""
        return turn if undecided(turn) else _struck(turn, flights(turn)[0])

    def legal_moves(self, turn: Turn) -> Iterator[Move]:
        if not undecided(turn):
            yield from super().legal_moves(turn)
        yield from self.openings(turn)

    def openings(self, turn: Turn) -> tuple[Choice, ...]:
        return (
            () if turn.moves else (*map(Aim, SIDES if undecided(turn) else ()), *map(Shield, turn.specials))
        )

    def free_spaces(self, board: Board) -> list[Space]:
        return [space for space in SPACES if board.tiles[space] in (None, CRATER)]

    def play(self, turn: Turn, move: Move) -> Turn:
        if isinstance(move, Aim | Shield) and turn.moves:
            raise IllegalMove(
                _("{move} must open the turn: the meteor is settled once, before any drawing.", move=move)
            )
        if isinstance(move, Shield):
            if not move.special.is_special:
                raise IllegalMove(
                    _("{move} names no special: a shield costs an unused special, such as HHRR.", move=move)
                )
            return self.spend(replace(turn, board=turn.start), move.special, move)
        if isinstance(move, Aim):
            if (rolled := rolled_direction(turn.roll)) is not None:
                raise IllegalMove(
                    _(
                        "{move} needs a free choice, and the direction die shows {direction}.",
                        move=move,
                        direction=rolled.word,
                    )
                )
            return _struck(turn, flights(turn)[move.direction])
        if undecided(turn):
            self.check_in_game(move)
            raise IllegalMove(joined(" ", (_("{move} comes too soon.", move=move), self.unfinished(turn))))
        return super().play(turn, move)

    def missing(self, move: Move) -> Phrase:
        return _("{move} is a move of the Meteor expansion, and this game has no meteors.", move=move)

    def check_space(self, turn: Turn, move: Draw) -> None:
        if turn.board.tiles[move.space] != CRATER:
            super().check_space(turn, move)

    def unfinished(self, turn: Turn) -> str | None:
        if undecided(turn):
            return _(
                "The meteor strikes before any drawing: choose its direction first (meteor N, E, S or W)."
            )
        return super().unfinished(turn)

    def notes(self, turn: Turn) -> tuple[str, ...]:
        if not (found := flights(turn)):
            return (_("Your shield stops this round's meteor."),)
        flight = found[0]
        if undecided(turn):
            return (
                _(
                    "Choose where the meteor flies: {distance} from {space}.",
                    distance=int(turn.roll.event[1]),
                    space=flight.path[0],
                ),
            )
        named = {"direction": flight.direction.word, "hits": flight.label()}
        if flight.skips:
            return (_("The meteor sets off {direction}. It never stops on a crater, so it {hits}.", **named),)
        if flight.bounces:
            return (_("The meteor flies {direction}, turns back at the rim and {hits}.", **named),)
        return (_("The meteor flies {direction} and {hits}.", **named),)

    def reminder(self, turn: Turn) -> str:
        """Say where the meteor hits, until the first tile is drawn. The picture shows the flight."""
        if any(isinstance(move, Draw) for move in turn.moves):
            return ""
        if found := flights(turn):
            return _("The meteor {hits}.", hits=found[0].label())
        return super().reminder(turn)

    def effects(self, turn: Turn, move: Move) -> tuple[Effect, ...]:
        if isinstance(move, Aim):
            return (flights(turn)[move.direction],)
        return (StopsMeteor(),) if isinstance(move, Shield) else super().effects(turn, move)

    def contrast(self, better: Turn, worse: Turn) -> Contrast | None:
        match flights(better), flights(worse):
            case (own,), ():
                return Contrast(
                    (own.hit,),
                    lambda turn: _(
                        "{turn} spends a special on a shield. The expert lets the meteor hit {spaces}.",
                        turn=turn,
                        spaces=own.hit,
                    ),
                    about_the_worse=True,
                )
            case (), (other,):
                return Contrast(
                    (other.hit,),
                    lambda turn: _(
                        "{turn} uses a shield, so that the meteor does not hit {spaces}.",
                        turn=turn,
                        spaces=other.hit,
                    ),
                )
            case (own,), (other,) if own.hit != other.hit:
                named = {"direction": own.direction.word, "space": own.hit, "other": other.hit}
                return Contrast(
                    (own.hit, other.hit),
                    lambda turn: _(
                        "{turn} sends the meteor {direction}, to hit {space} and not {other}.",
                        turn=turn,
                        **named,
                    ),
                )
        return None

    def event_in_words(self, roll: Roll) -> str:
        direction, distance = rolled_direction(roll), int(roll.event[1])
        if direction is None:
            return _("meteor {distance} in any direction", distance=distance)
        return _("meteor {distance} {direction}", distance=distance, direction=direction.word)

    def awards(self, board: Board) -> tuple[Award, ...]:
        return tuple(
            Award(CRATER_END, CRATER_END_POINTS, (other,), side.opposite)
            for space, tile in board.drawn()
            if tile == CRATER
            for side, met in zip(SIDES, board.facing(space), strict=True)
            if met in ROUTES and (other := space.neighbour(side)) is not None
        )


METEOR = Meteor()
