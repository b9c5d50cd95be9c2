"""Why one board is better than another. Each reason is a fact about the two that `rules` can confirm.

The expert cannot say why it chose a turn, so only the order of the reasons is a guess.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules import Board, Longest, Space, Tile, Turn, Variant, score
from rules.board import CENTRE, EXITS, SPACES, vacant
from rules.drawing import MOST_SPECIALS, placements
from rules.phrases import Phrase
from rules.scoring import NETWORK_POINTS, End, Survey, networks, survey
from rules.tiles import BLANK, HIGHWAY, RAILWAY


class Part(StrEnum):
    """A part of the score."""

    EXITS = "exits"
    HIGHWAY = "highway"
    RAILWAY = "railway"
    CENTRE = "centre"
    EXPANSION = "expansion"
    ERRORS = "errors"


@dataclass(frozen=True, slots=True)
class Reason:
    spaces: tuple[Space, ...]
    """The spaces that the reason is about."""


class Fault(Reason):
    """A reason that is seen on the worse board."""


@dataclass(frozen=True, slots=True)
class Gain(Reason):
    """A lead in one part of the score."""

    points: int
    """The points by which the better board leads in that part."""


@dataclass(frozen=True, slots=True)
class JoinsExits(Gain):
    """Only the better board joins the exits on these spaces to `to`."""

    to: Space | None
    """Another exit, or None if they join several networks."""
    main: bool
    """Whether `to` is on the network with the most exits, which scores on the worse board too."""


@dataclass(frozen=True, slots=True)
class LongerRoute(Gain):
    """The better board has a longer highway or railway, whose ends are on these spaces."""

    kind: str
    length: int


class FillsCentre(Gain):
    """These central spaces are empty on the worse board."""


@dataclass(frozen=True, slots=True)
class EarnsAward(Gain):
    """The better board earns more of an expansion's award, at a space where the worse does not earn it."""

    name: str
    variant: Variant


class FewerErrors(Gain):
    """Only the worse board has an open end from the first space to the second."""


@dataclass(frozen=True, slots=True)
class BlocksEnds(Fault):
    """More of the worse board's ends run into a tile that does not meet them: the extra ones are here."""

    for_good: bool
    """False if the expansion may yet remove the tile that is in the way."""


class BlocksExits(Fault):
    """More of the worse board's exits are shut by a tile that does not meet them: the extra ones are here."""


class SpendsSpecial(Fault):
    """The worse turn spends a special that the better keeps, with enough rounds left to use it."""


class UsesSpareSpecial(Reason):
    """The better turn uses a special, and the worse is left with more than it has rounds to use."""


@dataclass(frozen=True, slots=True)
class KeepsTile(Reason):
    """The better board keeps a tile of an earlier round, which the worse board has lost."""

    tile: Tile


@dataclass(frozen=True, slots=True)
class LeavesGaps(Reason):
    """On each of these spaces one die would join exits. The worse board has fewer such spaces."""


class ReachesExits(Reason):
    """More of the better board's exits have a route: the extra ones are on these spaces."""


class HeadsForCentre(Reason):
    """Routes run up to these empty central spaces. The worse board has fewer, even counting filled ones."""


@dataclass(frozen=True, slots=True)
class OpensBetter(Reason):
    """The turns open with different choices of the expansion's, which gives the words."""

    words: Callable[[Phrase], Phrase]


class OpensWorse(OpensBetter, Fault):
    """The same, where the words are about the worse turn."""


_ONE_POINT = (
    (JoinsExits, ReachesExits),
    (BlocksExits, ReachesExits),
    (FewerErrors, BlocksEnds),
    (FillsCentre, HeadsForCentre),
)
"""Pairs of reasons that make much the same point, wherever on the board they are."""


class _Compared(NamedTuple):
    """One of the two turns being compared, with its board and its survey."""

    turn: Turn
    board: Board
    survey: Survey


def reasons(better: Turn, worse: Turn, longest: Longest) -> list[Reason]:
    """List what one turn has over another from the same start, with the weightiest first.

    If none is a `Gain`, it scores no more for now.
    """
    a, b = (
        _Compared(turn, turn.board, survey(turn.board, turn.variant, longest)) for turn in (better, worse)
    )
    to_come = better.variant.rounds - better.round
    found = [*_exits(a, b), *_routes(a, b), *_centre(a, b), *_awards(a, b), *_errors(a, b), *_tiles(a, b)]
    found += [*_specials(a, b, to_come), *_openings(better, worse)]
    if to_come:
        found += [*_blocked_ends(a, b), *_blocked_exits(a, b), *_gaps(a, b), *_reached_exits(a, b)]
        found += _ways_to_centre(a, b)
    return sorted(found, key=lambda reason: -_weight(reason, better.round / better.variant.rounds))


def repeats(reason: Reason, earlier: Reason) -> bool:
    """True if a reason adds little to an earlier one. Gains in two parts of the score never do."""
    if isinstance(reason, Gain) and isinstance(earlier, Gain):
        return False
    if isinstance(earlier, OpensBetter):  # A special that is on no space was spent on that opening.
        return isinstance(reason, SpendsSpecial | UsesSpareSpecial) and not reason.spaces
    alike = any({type(reason), type(earlier)} == {*pair} for pair in _ONE_POINT)
    return alike or bool({*reason.spaces} & {*earlier.spaces})


def lead_by_part(better: Turn, worse: Turn, longest: Longest) -> dict[Part, int]:
    """The points by which one board leads another, in each part of the score where they differ."""
    a, b = (score(turn.board, turn.variant, longest) for turn in (better, worse))
    leads = {part: getattr(a, part) - getattr(b, part) for part in Part}
    return {part: -lead if part == Part.ERRORS else lead for part, lead in leads.items() if lead}


def _weight(reason: Reason, played: float) -> float:
    """Estimate a reason's worth in final points. Open ends and the centre matter less early in a game."""
    if isinstance(reason, OpensBetter):
        return math.inf  # The rest of the turn follows from it.
    match reason:
        case FewerErrors():
            return reason.points * played**3
        case FillsCentre() | LongerRoute():
            return reason.points * (0.4 + 0.5 * played)
        case Gain():
            return reason.points
        case SpendsSpecial() | UsesSpareSpecial():
            return 3
        case BlocksExits():
            return 2.5 * len(reason.spaces)
        case BlocksEnds() | LeavesGaps() | KeepsTile():
            return 1 + 0.6 * len(reason.spaces)
    return 0.5


def _exits(a: _Compared, b: _Compared) -> Iterator[Reason]:
    if (points := a.survey.score.exits - b.survey.score.exits) <= 0:
        return
    network_of = {end: network for network in b.survey.networks for end in network.exits}
    joinings = []
    for network in a.survey.networks:
        parts: dict[object, list[Space]] = {}
        for end in network.exits:
            parts.setdefault(network_of.get(end, end), []).append(end[0])
        core, *others = sorted(parts.values(), key=len, reverse=True)
        if others:
            joinings.append((network, core, [space for part in others for space in part]))
    spaces = tuple(sorted(space for _network, _core, joined in joinings for space in joined))
    if len(joinings) > 1:
        yield JoinsExits(spaces, points, None, main=False)
        return
    ((network, core, _joined),) = joinings
    largest = all(len(other.exits) < len(network.exits) for other in a.survey.networks if other != network)
    yield JoinsExits(spaces, points, core[0], main=largest and NETWORK_POINTS[len(core)] > 0)


def _routes(a: _Compared, b: _Compared) -> Iterator[Reason]:
    for kind, line, other in (
        (HIGHWAY, a.survey.highway, b.survey.highway),
        (RAILWAY, a.survey.railway, b.survey.railway),
    ):
        if len(line) > len(other):
            yield LongerRoute(tuple(sorted({line[0], line[-1]})), len(line) - len(other), kind, len(line))


def _centre(a: _Compared, b: _Compared) -> Iterator[Reason]:
    if (points := len(a.survey.centre) - len(b.survey.centre)) > 0:
        yield FillsCentre(tuple(space for space in a.survey.centre if space not in b.survey.centre), points)


def _awards(a: _Compared, b: _Compared) -> Iterator[Reason]:
    if (points := a.survey.score.expansion - b.survey.score.expansion) <= 0:
        return
    lead = Counter[str]()
    for sign, side in ((1, a), (-1, b)):
        for award in side.survey.awards:
            lead[award.name] += sign * award.points
    ((name, _most),) = lead.most_common(1)
    own, others = (
        [(space, award.side) for award in side.survey.awards if award.name == name for space in award.spaces]
        for side in (a, b)
    )
    places = [place for place in own if place not in others] or own
    yield EarnsAward(tuple(space for space, _side in places[:1]), points, name, a.turn.variant)


def _errors(a: _Compared, b: _Compared) -> Iterator[Reason]:
    if (points := len(b.survey.errors) - len(a.survey.errors)) > 0:
        space, side = next(end for end in b.survey.errors if end not in a.survey.errors)
        yield FewerErrors((space, space.neighbour(side) or space), points)


def _tiles(a: _Compared, b: _Compared) -> Iterator[Reason]:
    start = a.turn.start
    lost_by_a, lost_by_b = (
        [
            (space, tile)
            for space, tile in start.drawn()
            if not vacant(start, space) and side.board.tiles[space] != tile
        ]
        for side in (a, b)
    )
    if len(lost_by_b) > len(lost_by_a):
        space, tile = next(lost for lost in lost_by_b if lost not in lost_by_a)
        yield KeepsTile((space,), tile)


def _specials(a: _Compared, b: _Compared, to_come: int) -> Iterator[Reason]:
    def drawn(side: _Compared) -> tuple[Space, ...]:
        new = (space for space, _tile in side.board.drawn() if side.board.rounds[space] == side.turn.round)
        return tuple(space for space in new if (tile := side.board.tiles[space]) and tile.is_special)

    if a.turn.special_used == b.turn.special_used:
        return
    to_spare = MOST_SPECIALS - len(a.turn.start.specials) > to_come
    if a.turn.special_used and to_spare:
        yield UsesSpareSpecial(drawn(a))
    elif b.turn.special_used and not to_spare:
        yield SpendsSpecial(drawn(b))


def _openings(better: Turn, worse: Turn) -> Iterator[Reason]:
    if found := better.variant.contrast(better, worse):
        yield (OpensWorse if found.about_the_worse else OpensBetter)(found.spaces, found.words)


def _only_the_first(first: list[End], second: list[End]) -> tuple[Space, ...]:
    """The spaces of the ends that only the first list has, or none if it is not the longer list."""
    own = {end[0] for end in first if end not in second}
    return tuple(sorted(own)) if len(first) > len(second) else ()


def _blocked_ends(a: _Compared, b: _Compared) -> Iterator[Reason]:
    def blocked(side: _Compared) -> list[End]:
        free = side.turn.variant.free_spaces(side.board)
        return [
            (space, facing) for space, facing in side.survey.errors if space.neighbour(facing) not in free
        ]

    if spaces := _only_the_first(blocked(b), blocked(a)):
        yield BlocksEnds(spaces, for_good=not a.turn.variant.erases)


def _blocked_exits(a: _Compared, b: _Compared) -> Iterator[Reason]:
    def blocked(side: _Compared) -> list[End]:
        usable = (*side.turn.variant.free_spaces(side.board), *(space for space, _ in _reached(side)))
        return [end for end in EXITS if end[0] not in usable]

    if spaces := _only_the_first(blocked(b), blocked(a)):
        yield BlocksExits(spaces)


def _reached(side: _Compared) -> list[End]:
    return [end for network in side.survey.networks for end in network.exits]


def _reached_exits(a: _Compared, b: _Compared) -> Iterator[Reason]:
    if spaces := _only_the_first(_reached(a), _reached(b)):
        yield ReachesExits(spaces)


def _ways_to_centre(a: _Compared, b: _Compared) -> Iterator[Reason]:
    def ways(side: _Compared) -> set[Space]:
        free = (space for space in side.turn.variant.free_spaces(side.board) if space in CENTRE)
        return {space for space in free if {HIGHWAY, RAILWAY} & {*side.board.facing(space)}}

    own, others = ways(a), ways(b) | {space for space in b.survey.centre if space not in a.survey.centre}
    if len(own) > len(others):
        yield HeadsForCentre(tuple(sorted(own - others)))


def _gaps(a: _Compared, b: _Compared) -> Iterator[Reason]:
    own, others = _joining_spaces(a), _joining_spaces(b)
    behind = max(b.survey.score.exits - a.survey.score.exits, 0)  # A gap is no match for a join made.
    if NETWORK_POINTS[2] * (len(own) - len(others)) > behind:
        yield LeavesGaps(tuple(space for space in own if space not in others))


def _joining_spaces(side: _Compared) -> list[Space]:
    board, variant, points = side.board, side.turn.variant, side.survey.score.exits
    faces, free = [face for die in variant.dice for face in die], variant.free_spaces(board)
    between = (space for space in SPACES if space in free and board.facing(space).count(BLANK) <= 2)
    return [
        space
        for space in between
        if any(
            sum(network.points for network in networks(board.with_tile(space, draw.tile))) > points
            for draw in placements(board, faces, [space])
        )
    ]
