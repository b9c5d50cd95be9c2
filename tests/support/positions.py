"""Positions made by seeded random play, and ways to look at a picture."""

from functools import cache
from io import BytesIO
from random import Random

from PIL import Image, ImageChops

from render.grid import CELL, Grid
from rules import VARIANTS, Draw, Turn

EVERY_VARIANT = tuple(VARIANTS.values())
PANEL = Grid(None, 0, 0, CELL)


@cache
def game(variant, seed=0):
    source, board, turns = Random(seed), variant.new_board(), []
    for round in range(1, variant.rounds + 1):
        turn = Turn.open(variant, board, round, variant.roll(source))
        while turn.unfinished():
            moves = turn.legal_moves()
            dice = [move for move in moves if move.kind == "die"]
            turn = turn.play(source.choice(dice if dice and source.random() < 0.85 else moves))
        turns.append(turn)
        board = turn.board
    return tuple(turns)


def playable(turn):
    return {move.space: turn.dice for move in turn.legal_moves() if isinstance(move, Draw)}


def opened(picture):
    return Image.open(BytesIO(picture.data)).convert("RGB")


def space_of(image, space, grid=PANEL, inset=0):
    left, top = grid.corner(space)
    return image.crop((left + inset, top + inset, left + grid.cell - inset, top + grid.cell - inset))


def count(image, colour):
    """How many pixels are exactly that colour."""
    return sum(pixels for pixels, found in image.getcolors(1 << 16) if found[:3] == colour)


def changed(first, second):
    """The box around all that differs, or None."""
    return ImageChops.difference(first, second).getbbox()
