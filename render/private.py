"""The private panel: one player's board with their dice, and under it the choices for a space."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from random import Random

from PIL import Image

from render import choice_cards, foreseen, marks
from render.board import Look, blank_board, draw_edge_coordinates, draw_ends, draw_tiles, drawn_in
from render.cache import sprite
from render.canvas import Canvas
from render.describe import describe_choice, listed, spoken, turn_summary
from render.expansions import art_of
from render.grid import CELL, Grid, extent
from render.language import ENGLISH, Language
from render.lettering import signed
from render.palette import BLUSH, GOLD, INK, PAPER, RED, ROSE
from render.pen import Pen, star
from render.picture import Picture
from render.space_labels import draw_corner_label, draw_label, draw_small_label
from render.tiles import tile_sprite
from render.tray import dice_shown, draw_specials
from rules import VARIANTS, Draw, Move, Space, Tile, Turn
from rules.board import SPACES
from rules.drawing import MOST_SPECIALS
from rules.menu import Option
from rules.phrases import _, _n, joined
from rules.tiles import FACES

BOARD, TRAY = extent(CELL), 76
"""Widths in pixels. The tray is beside the board, so that a panel and five rows of buttons fit a phone."""
_GAP, _DIE, _SPECIAL = 6, 68, 56
_MOST_PLATES = 16
"""With more spaces on offer than this, plates would hide the board, so the labels are small and bare."""


@sprite
def _stars(left: int, usable: bool) -> Image.Image:
    pen = Pen(24 * MOST_SPECIALS, 24, unit=24)
    for index in range(MOST_SPECIALS):
        colour = INK if index >= left else GOLD if usable else ROSE
        pen.polygon(star((index + 0.5, 0.54), 0.52, 0.25), colour)
    return pen.finish()


@cache
def _blank() -> list[bytes]:
    canvas = Canvas(BOARD + TRAY, BOARD)
    canvas.image.paste(blank_board(CELL))
    return canvas.rows()


def _draw_tray(canvas: Canvas, turn: Turn, total: int) -> None:
    """Draw the tray: from the top, the dice, the specials left and the score."""
    x = BOARD + TRAY / 2
    for index, (painter, face) in enumerate(dice_shown(turn.variant, turn.roll, turn.dice)):
        canvas.stick((x, 46 + index * 80), RED, painter, face, _DIE)
    left = MOST_SPECIALS - len(turn.board.specials)
    # Translators: over a star for each special that is left, with room for eight letters.
    canvas.write((x, BOARD - 152), _("specials"), 17, BLUSH, room=TRAY)
    canvas.stick((x, BOARD - 126), RED, _stars, left, bool(turn.specials))
    canvas.write((x, BOARD - 58), signed(total), 44 if -10 < total < 100 else 34, GOLD)
    canvas.write((x, BOARD - 22), _n("pt", "pts", total), 24, BLUSH, room=TRAY)


def panel(
    turn: Turn,
    *,
    title: str,
    total: int,
    labelled: Mapping[Space, Collection[Tile]] | None = None,
    selected: Space | None = None,
    choices: Sequence[Move] = (),
    first_number: int = 1,
    suggested_from: int | None = None,
    language: Language = ENGLISH,
) -> Picture:
    """Draw a player's board and tray, and under them a card for each of the `choices`, or the specials.

    `labelled` spaces carry their names, and signs for the dice that fit them. The moves from `suggested_from`
    on are shown as a suggestion.
    """
    board, variant, labelled = turn.board, turn.variant, labelled or {}
    below = choice_cards.height_of(len(choices)) or _SPECIAL + _GAP
    canvas = Canvas(BOARD + TRAY, BOARD + _GAP + below, language, top=_blank())
    grid = Grid(canvas, 0, 0, CELL)

    suggested = () if suggested_from is None else turn.moves[suggested_from:]
    # Before the first move, all that is new is the round's event, which has marks of its own.
    looks = drawn_in(board, turn.round) if turn.moves else {}
    for index, move in enumerate(suggested, suggested_from or 0):
        if isinstance(move, Draw):
            looks |= dict.fromkeys((move.space, *Option(turn.rewound(index), move).fills), Look.SUGGESTED)
    draw_tiles(grid, board, variant, looks)
    draw_edge_coordinates(grid)
    opening = not turn.moves or (suggested_from == 0 and not isinstance(turn.moves[0], Draw))
    covered = art_of(variant).mark_event(grid, turn) if opening else ()

    fills = [Option(turn, move).fills for move in choices]
    foreseen.draw_on_board(grid, dict(enumerate(fills, first_number)))

    named = {**labelled} if selected is None else {**labelled, selected: ()}
    busy = [space for space in named if board.tiles[space] or space in covered]
    for space, dice in named.items():
        if space in busy:
            continue
        if len(named) > _MOST_PLATES:
            draw_small_label(grid, variant, space, dice)
        else:
            draw_label(grid, variant, space, dice, space == selected)
    draw_ends(grid, board, variant, marks.open_end, 0.23)
    if selected is not None:
        canvas.stick(grid.at(selected), PAPER, marks.brackets, CELL + 8)
    for space in busy:
        draw_corner_label(grid, space, turn.start.tiles[space], space == selected)

    # The tray shows the suggested dice and special as still unused.
    drafted = turn if suggested_from is None else turn.rewound(suggested_from)
    _draw_tray(canvas, drafted, total)
    if choices:
        choice_cards.draw_choices(canvas, BOARD + _GAP, board, choices, fills, first_number)
    else:
        middle = BOARD / 2, BOARD + _GAP + _SPECIAL / 2
        draw_specials(canvas, middle, _SPECIAL, drafted.board, ground=RED, pitch=CELL)

    alt = [
        _("{name}: score {total}.", name=spoken(canvas.say(title)), total=total),
        *(describe_choice(board, number, move) for number, move in enumerate(choices, first_number)),
        *turn_summary(turn),
    ]
    if suggested:
        alt.append(_("Suggested: {moves}.", moves=listed(suggested)))
    if labelled:
        alt.append(_("Spaces to choose from: {spaces}.", spaces=listed(sorted(labelled))))
    return canvas.picture(joined(" ", alt))


@cache
def warm_up() -> None:
    """Draw the sprites that panels are made of, so that the first taps are as quick as the rest."""
    for tile in FACES:
        tile_sprite(tile, CELL)
    choice_cards.warm_up()
    source = Random(0)
    for variant in VARIANTS.values():
        for round in range(1, variant.rounds + 1):
            turn = Turn.open(variant, variant.new_board(), round, variant.roll(source))
            panel(turn, title=_("Hint"), total=0, labelled=dict.fromkeys(SPACES, turn.dice[:round]))
