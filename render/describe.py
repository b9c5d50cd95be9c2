"""Boards and turns in plain words, for alt text and for playing without the pictures."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from render.expansions import EXPANSIONS
from rules import Board, Draw, Roll, Space, Tile, Turn, Variant
from rules.board import EXITS, SIZE
from rules.drawing import MOST_SPECIALS
from rules.scoring import End, errors
from rules.tiles import CRATER, KIND_NAMES, SPECIALS, VOLCANO

LONGEST_DESCRIPTION = 3800
_LONGEST_NAME = 100
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# Control characters, lone surrogates, and those that turn the text after them around.
_UNSPEAKABLE = {"Cc", "Cs"}
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def spoken(name: str, stand_in: str = "Player") -> str:
    """A name for alt text: the real one, on one line."""
    kept = "".join(
        character
        for character in " ".join(name.split())
        if unicodedata.category(character) not in _UNSPEAKABLE
        and unicodedata.bidirectional(character) not in _BIDI_CONTROLS
    )
    return isolated(kept[:_LONGEST_NAME].strip()) or stand_in


def isolated(name: str) -> str:
    """Fence in a name that runs right to left, or it would reorder the figures beside it."""
    backwards = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name)
    return f"\u2068{name}\u2069" if backwards else name


def listed(things: Iterable[object], separator: str = ", ") -> str:
    return separator.join(map(str, things)) or "none"


def day_in_words(day: datetime.date) -> str:
    """In English, whatever the host's locale."""
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def roll_in_words(variant: Variant, roll: Roll) -> str:
    return listed(filter(None, (*(die.name for die in roll.dice), variant.event_in_words(roll))))


def _tile_in_words(tile: Tile) -> str:
    if tile in (CRATER, VOLCANO):
        return tile.name
    if "," in tile.layout:
        return f"{tile.name}, {tile.layout}"
    return f"{tile.name} {tile.layout.split()[1]}"


def _rows(board: Board) -> Iterable[str]:
    for row in range(SIZE):
        tiles = [f"{space} {_tile_in_words(tile)}" for space, tile in board.drawn() if space.row == row]
        yield f"Row {row + 1}: {'; '.join(tiles) or 'empty'}."


def _ends(board: Board, ends: Iterable[End], *, brief: bool) -> str:
    def in_full(space: Space, side: int) -> str:
        other, tile = space.neighbour(side), board.tiles[space] or CRATER
        shut = other is not None and board.tiles[other] not in (None, CRATER)
        return f"{KIND_NAMES[tile.sides[side]]} from {space} to {other}{' (not free)' * shut}"

    if brief:
        by_space = groupby(sorted(ends), key=lambda end: end[0])
        return listed(f"{space} {'-'.join(side.word for _, side in group)}" for space, group in by_space)
    return listed(in_full(*end) for end in sorted(ends))


def _board_lines(board: Board, variant: Variant, *, brief: bool) -> list[str]:
    awards = variant.awards(board)
    lines = [*_rows(board), f"Open ends: {_ends(board, errors(board, awards), brief=brief)}."]
    if scoring := [(award.spaces[0], award.side) for award in awards if award.side is not None]:
        lines.append(f"Ends that score: {_ends(board, scoring, brief=brief)}.")
    exits = (
        f"{KIND_NAMES[kind]} {side.word} of {space}"
        for (space, side), kind in EXITS.items()
        if board.tiles[space] in (None, CRATER)
    )
    return [*lines, f"Free exits: {listed(exits)}.", *EXPANSIONS[variant].describe_board(board)]


def _specials_left(board: Board) -> str:
    left = MOST_SPECIALS - len(board.specials)
    unused = (f"{special.name} ({special})" for special in SPECIALS if left and special not in board.specials)
    return f"Specials left: {left} of {MOST_SPECIALS}" + (f", from {listed(unused)}." if left else ".")


def _described(board: Board, variant: Variant, opening: list[str]) -> str:
    """In full words if they fit. A crowded board says the same with initials for the sides."""
    for brief in (False, True):
        text = "\n".join([*opening, *_board_lines(board, variant, brief=brief)])
        if len(text) <= LONGEST_DESCRIPTION:
            return text
    return re.sub(r"\b(north|east|south|west)\b", lambda word: word[0][0].upper(), text)


def turn_summary(turn: Turn) -> list[str]:
    drawn = (f"{move.space} {move.tile.name}" for move in turn.moves if isinstance(move, Draw))
    return [
        f"Dice left: {listed(die.name for die in turn.dice)}.",
        *turn.variant.notes(turn),
        *EXPANSIONS[turn.variant].describe_choices(turn),
        f"Drawn this round: {listed(drawn)}.",
    ]


def describe_board(board: Board, variant: Variant) -> str:
    key = "Columns run A to G from the west, and rows 1 to 7 from the north. Spaces not named are empty."
    return _described(board, variant, [f"{variant.title}. {key}", _specials_left(board)])


def describe_turn(turn: Turn) -> str:
    variant = turn.variant
    drawn = (move.space for move in turn.moves if isinstance(move, Draw))
    opening = [
        f"{variant.title}, round {turn.round} of {variant.rounds}.",
        f"Dice left: {listed(f'{die.name} ({die})' for die in turn.dice)}.",
        *variant.notes(turn),
        *EXPANSIONS[variant].describe_choices(turn),
        _specials_left(turn.board) + " This round's special is spent." * turn.special_used,
        f"Drawn this round: {listed(drawn)}.",
    ]
    return _described(turn.board, variant, opening)
