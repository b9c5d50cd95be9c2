"""Boards and turns in plain words, for alt text and for playing without the pictures."""

import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

from render.expansions import art_of
from render.language import ENGLISH, Language
from render.picture import A_PLAYER
from rules import Board, Draw, Move, Roll, Side, Space, Tile, Turn, Variant
from rules.board import EXITS, NEIGHBOURS, SIZE, vacant
from rules.drawing import MOST_SPECIALS
from rules.menu import Meeting, meetings
from rules.phrases import Phrase, _, all_of, commas, joined
from rules.scoring import End, errors
from rules.tiles import FACES, SIDE_KINDS, SIDES, SPECIALS, kinds_on
from rules.variant import with_notation

LONGEST_DESCRIPTION = 3800
_LONGEST_NAME = 100
# Control characters, lone surrogates, and those that turn the text after them around.
_UNSPEAKABLE = {"Cc", "Cs"}
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class _Detail(Enum):
    FULL = auto()
    BRIEF_ENDS = auto()
    INITIALS = auto()


def spoken(name: str, stand_in: str = A_PLAYER) -> str:
    """Clean a name for alt text: on one line, with no control characters, and not too long."""
    kept = "".join(
        character
        for character in " ".join(name.split())
        if unicodedata.category(character) not in _UNSPEAKABLE
        and unicodedata.bidirectional(character) not in _BIDI_CONTROLS
    )
    return isolated(kept[:_LONGEST_NAME].strip()) or stand_in


def isolated(name: str) -> str:
    """Wrap a right-to-left name in Unicode isolates, so that it does not reorder the figures beside it."""
    backwards = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name)
    return f"\u2068{name}\u2069" if backwards else name


def listed(things: Iterable[object]) -> Phrase:
    return commas(things) or _("none")


def round_title(variant: Variant, round: int) -> Phrase:
    return _("Round {round} of {rounds}", round=round, rounds=variant.rounds)


def roll_in_words(variant: Variant, roll: Roll) -> Phrase:
    return listed(filter(None, (*(die.name for die in roll.dice), variant.event_in_words(roll))))


def _sides(sides: Iterable[Side], detail: _Detail) -> Phrase:
    return joined("-", (side.letter if detail is _Detail.INITIALS else side.word for side in sides))


@lru_cache(maxsize=512)
def _on_space(space: Space, tile: Tile, detail: _Detail) -> Phrase:
    named = {"space": space, "tile": tile.name}
    parts = {
        kind.name: _sides((s for s in SIDES if tile.sides[s] == kind.letter), detail)
        for kind in kinds_on(tile)
    }
    if FACES[tile].word or not parts:
        return _("{space} {tile}", **named)
    if len(parts) == 1:
        return _("{space} {tile} {sides}", sides=next(iter(parts.values())), **named)
    layout = commas(_("{kind} {sides}", kind=kind, sides=sides) for kind, sides in parts.items())
    return _("{space} {tile}, {layout}", layout=layout, **named)


def _rows(board: Board, detail: _Detail) -> Iterable[Phrase]:
    for row in range(SIZE):
        tiles = joined(
            "; ", (_on_space(space, tile, detail) for space, tile in board.drawn() if space.row == row)
        )
        if tiles:
            yield _("Row {row}: {tiles}.", row=row + 1, tiles=tiles)


def _ends(board: Board, ends: Iterable[End], detail: _Detail) -> Phrase:
    def in_full(space: Space, side: int) -> Phrase:
        other, tile = space.neighbour(side), board.tiles[space]
        assert tile
        named = {"kind": SIDE_KINDS[tile.sides[side]].name, "space": space, "other": other}
        if other is None or vacant(board, other):
            return _("{kind} from {space} to {other}", **named)
        return _("{kind} from {space} to {other} (not free)", **named)

    if detail is _Detail.FULL:
        return listed(in_full(*end) for end in sorted(ends))
    by_space = groupby(sorted(ends), key=lambda end: end[0])
    return listed(
        _("{space} {sides}", space=space, sides=_sides((end[1] for end in group), detail))
        for space, group in by_space
    )


def _board_lines(board: Board, variant: Variant, detail: _Detail) -> list[str]:
    awards = variant.awards(board)
    lines: list[str] = [*_rows(board, detail)] or [_("The board is empty.")]
    lines.append(_("Open ends: {ends}.", ends=_ends(board, errors(board, awards), detail)))
    if scoring := [(award.spaces[0], award.side) for award in awards if award.side is not None]:
        lines.append(_("Ends that score: {ends}.", ends=_ends(board, scoring, detail)))
    exits = (
        _("{kind} {side} of {space}", kind=SIDE_KINDS[kind].name, side=_sides([side], detail), space=space)
        for (space, side), kind in EXITS.items()
        if vacant(board, space)
    )
    return [*lines, _("Free exits: {exits}.", exits=listed(exits)), *art_of(variant).describe_board(board)]


def specials_left(board: Board) -> Phrase:
    if not (left := MOST_SPECIALS - len(board.specials)):
        return _("Specials left: 0 of {most}.", most=MOST_SPECIALS)
    unused = commas(with_notation(special) for special in SPECIALS if special not in board.specials)
    return _(
        "Specials left: {left} of {most}, from {specials}.", left=left, most=MOST_SPECIALS, specials=unused
    )


def _described(board: Board, variant: Variant, opening: list[str], language: Language) -> str:
    """Describe a board in the most detail that fits `LONGEST_DESCRIPTION`."""
    for detail in _Detail:
        text = language.say(joined("\n", [*opening, *_board_lines(board, variant, detail)]))
        if len(text) <= LONGEST_DESCRIPTION:
            break
    return text


def _to_do(turn: Turn, dice: Iterable[str]) -> list[str]:
    return [
        _("Dice left: {dice}.", dice=listed(dice)),
        *turn.variant.notes(turn),
        *art_of(turn.variant).describe_choices(turn),
    ]


@lru_cache(maxsize=192)  # A tap on a space shows the same turn again.
def turn_summary(turn: Turn) -> tuple[str, ...]:
    drawn = (_("{space} {tile}", space=m.space, tile=m.tile.name) for m in turn.moves if isinstance(m, Draw))
    to_do = _to_do(turn, (die.name for die in turn.dice))
    return *to_do, _("Drawn this round: {tiles}.", tiles=listed(drawn))


def describe_choice(board: Board, number: int, move: Move) -> Phrase:
    """Describe one of a panel's numbered choices, and what it joins."""
    if not isinstance(move, Draw):
        return _("{number}: {move}.", number=number, move=move.in_words())
    tile, outcomes = (
        _on_space(move.space, move.tile, _Detail.FULL),
        _outcomes(move.space, meetings(board, move)),
    )
    return _("{number}: {tile}; {outcomes}.", number=number, tile=tile, outcomes=outcomes)


@lru_cache(maxsize=512)
def _outcomes(space: Space, found: tuple[Meeting, ...]) -> Phrase:
    met = [*zip(NEIGHBOURS[space], found, strict=True)]
    joins = all_of(other or _("the exit") for other, meeting in met if meeting is Meeting.JOINS)
    dead = all_of(other for other, meeting in met if meeting is Meeting.DEAD_END)
    outcomes = (
        _("joins {neighbours}", neighbours=joins) if joins else _("joins nothing"),
        _("leaves a dead end at {spaces}", spaces=dead) if dead else None,
        _("shuts the exit") if Meeting.SHUTS_AN_EXIT in found else None,
    )
    return commas(outcomes)


def describe_board(board: Board, variant: Variant, language: Language = ENGLISH) -> str:
    key = _(
        "{variant}. Columns run A to G from the west, and rows 1 to 7 from the north. Spaces not named are "
        "empty.",
        variant=variant.title,
    )
    return _described(board, variant, [key, specials_left(board)], language)


def describe_turn(turn: Turn, language: Language = ENGLISH) -> str:
    drawn = (move.space for move in turn.moves if isinstance(move, Draw))
    spent = _("This round's special is spent.") if turn.special_used else None
    opening = [
        *_to_do(turn, map(with_notation, turn.dice)),
        joined(" ", (specials_left(turn.board), spent)),
        _("Drawn this round: {tiles}.", tiles=listed(drawn)),
    ]
    return _described(turn.board, turn.variant, opening, language)
