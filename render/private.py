"""The private panel: one player's board in the middle of a turn."""

from collections.abc import Collection
from functools import cache
from random import Random

from render import marks
from render.board import Look, draw_board, draw_coordinates, draw_ends, drawn_in
from render.canvas import Canvas
from render.describe import listed, round_title, spoken, turn_summary
from render.expansions import art_of
from render.grid import CELL, RIM, WIDTH, Grid, extent
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.palette import BLUE, BLUSH, PAPER, RULE, WHITE, WINE
from render.picture import Picture
from render.tiles import tile_sprite
from render.tray import dice_count, draw_dice, draw_specials
from rules import VARIANTS, Draw, Side, Space, Tile, Turn
from rules.board import CENTRE, SPACES
from rules.phrases import _, joined
from rules.tiles import BLANK, FACES

BOARD_TOP = 216
_CORNERS = {
    (Side.SOUTH, Side.EAST): (0.78, 0.84),
    (Side.SOUTH, Side.WEST): (0.22, 0.84),
    (Side.NORTH, Side.EAST): (0.78, 0.16),
    (Side.NORTH, Side.WEST): (0.22, 0.16),
}


def _draw_tray(canvas: Canvas, turn: Turn, suggested_from: int | None) -> None:
    """A suggestion spends nothing."""
    kept = turn if suggested_from is None else turn.rewound(suggested_from)
    canvas.card((12, 64, WIDTH - 12, 180), WINE)
    size = 92 if dice_count(turn.variant, turn.roll) < 6 else 78
    draw_dice(canvas, (279, 122), size, turn.variant, turn.roll, kept.dice)
    draw_specials(canvas, WIDTH - 22, 122, kept, turn.board.specials[len(kept.board.specials) :])


def _draw_button(grid: Grid, space: Space, selected: bool) -> None:
    ground = BLUSH if space in CENTRE else PAPER
    grid.canvas.stick(grid.at(space), ground, marks.button, str(space), grid.cell, selected)


def _draw_corner_label(grid: Grid, space: Space, at_risk: Tile | None, selected: bool) -> None:
    """In the corner that hides least of the tile at risk."""
    sides = at_risk.sides if at_risk else BLANK * 4
    x, y = _CORNERS[max(_CORNERS, key=lambda corner: sum(sides[side] == BLANK for side in corner))]
    colours = (BLUE, WHITE) if selected else (WHITE, BLUE)
    grid.canvas.stick(grid.at(space, x, y), RULE, marks.tag, str(space), grid.scaled(0.42), *colours, 0.25)


def panel(
    turn: Turn,
    *,
    title: str,
    total: int,
    labelled: Collection[Space] = (),
    selected: Space | None = None,
    suggested_from: int | None = None,
    language: Language = ENGLISH,
) -> Picture:
    """`labelled` spaces carry their names, and the moves from `suggested_from` on are a suggestion."""
    board, variant = turn.board, turn.variant
    canvas = Canvas(WIDTH, BOARD_TOP + extent(CELL) + 16, language)
    grid = Grid(canvas, RIM, BOARD_TOP, CELL)
    draw_heading(canvas, (18, WIDTH - 14), 33, 36, title, round_title(variant, turn.round), total)
    _draw_tray(canvas, turn, suggested_from)

    suggested = () if suggested_from is None else turn.moves[suggested_from:]
    # Before the first move, all that is new is the round's event, which has marks of its own.
    looks = drawn_in(board, turn.round) if turn.moves else {}
    looks.update({move.space: Look.SUGGESTED for move in suggested if isinstance(move, Draw)})
    draw_board(grid, board, variant, looks)
    draw_coordinates(grid)
    draw_ends(grid, board, variant.awards(board), marks.open_end, 0.23)
    opening = not turn.moves or (suggested_from == 0 and not isinstance(turn.moves[0], Draw))
    covered = art_of(variant).mark_event(grid, turn) if opening else ()

    named = sorted({*labelled} if selected is None else {*labelled, selected})
    busy = [space for space in named if board.tiles[space] or space in covered]
    for space in named:
        if space not in busy:
            _draw_button(grid, space, space == selected)
    if selected is not None:
        canvas.stamp(grid.at(selected), marks.brackets(CELL + 8))
    for space in busy:
        _draw_corner_label(grid, space, turn.start.tiles[space], space == selected)

    alt = [
        _(
            "{name}: round {round} of {rounds}, score {total}.",
            name=spoken(canvas.say(title)),
            round=turn.round,
            rounds=variant.rounds,
            total=total,
        ),
        *turn_summary(turn),
    ]
    if selected is not None:
        alt.append(_("Selected: {space}.", space=selected))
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
    source = Random(0)
    for variant in VARIANTS.values():
        for round in range(1, variant.rounds + 1):
            turn = Turn.open(variant, variant.new_board(), round, variant.roll(source))
            panel(turn, title=_("Hint"), total=0, labelled=SPACES)
