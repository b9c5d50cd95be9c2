"""A game replayed as an animated picture."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain

from PIL.Image import Image

from render.board import draw_board, draw_coordinates, drawn_in
from render.canvas import Canvas, clipped
from render.describe import round_title, spoken
from render.expansions import art_of
from render.grid import Grid, extent
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.palette import WINE, coloured
from render.picture import Picture
from render.tray import draw_dice
from rules import Longest, Turn, score
from rules.phrases import _, commas

_CELL, _RIM, _BOARD_TOP = 64, 22, 172
# Milliseconds.
_ROLL, _MOVE, _ROUND_END, _GAME_END = 900, 450, 900, 5000


def _frame(turn: Turn, name: str, longest: Longest, language: Language, *, last: bool = False) -> Image:
    variant, width = turn.variant, extent(_CELL) + 2 * _RIM
    canvas = Canvas(width, _BOARD_TOP + extent(_CELL) + 14, language)
    total = score(turn.board, variant, longest).total
    draw_heading(canvas, (14, width - 12), 27, 28, name, round_title(variant, turn.round), total)
    canvas.card((10, 52, width - 10, 146), WINE)
    draw_dice(canvas, (width / 2, 99), 72, variant, turn.roll, turn.dice)
    grid = Grid(canvas, _RIM, _BOARD_TOP, _CELL)
    draw_board(grid, turn.board, variant, drawn_in(turn.board, turn.round) if turn.moves and not last else {})
    draw_coordinates(grid)
    if not turn.moves and not last:
        art_of(variant).mark_event(grid, turn)
    return coloured(canvas.image)


def _moments(turns: Sequence[Turn]) -> Iterator[tuple[Turn, int]]:
    for turn in turns:
        so_far = turn.rewound()
        yield so_far, _ROLL
        for move in turn.moves:
            so_far = so_far.play(move)
            yield so_far, _ROUND_END if so_far.moves == turn.moves else _MOVE


def replay(turns: Sequence[Turn], *, title: str, longest: Longest, language: Language = ENGLISH) -> Picture:
    if not turns:
        raise ValueError("A replay needs at least one turn.")
    name, end = language.say(title), turns[-1]
    moments = list(_moments(turns))
    # Drawn one at a time, since the encoder keeps a copy of each.
    frames = chain(
        (_frame(turn, name, longest, language) for turn, _pause in moments),
        [_frame(end, name, longest, language, last=True)],
    )
    file = BytesIO()
    next(frames).save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=[*(pause for _turn, pause in moments), _GAME_END],
        loop=0,
        optimize=False,
    )
    totals = commas(score(turn.board, turn.variant, longest).total for turn in turns)
    alt = _(
        "{name}: an animation of the board growing tile by tile. Score after each round: {totals}.",
        name=spoken(name),
        totals=totals,
    )
    return Picture(file.getvalue(), clipped(language.say(alt)), "gif")
