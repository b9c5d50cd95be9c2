"""What an expansion may add to the pictures and descriptions. The base game adds nothing."""

from collections.abc import Collection, Hashable, Sequence

from PIL.Image import Image

from render.canvas import Painter
from render.grid import Grid
from render.palette import GREEN, Colour
from render.pen import Pen
from render.routes import Gauge
from rules import Board, Roll, Space, Tile, Turn
from rules.variant import Award

EventDie = tuple[Painter, str]
"""A function that draws a die from its face and size, and that face."""


class Art:
    colour: Colour = GREEN
    """The colour of the sign that marks the spaces where its dice fit."""

    def setting(self, board: Board, space: Space) -> Hashable:
        """A value for how its neighbours shape the terrain on a space, or None if the tile has no terrain."""
        return None

    def draw_terrain(self, pen: Pen, tile: Tile, gauge: Gauge, setting: Hashable) -> None:
        """Draw the ground under a tile's routes and highlights. `setting` is None for a tile off a board."""

    def draw_tile(self, pen: Pen, tile: Tile, gauge: Gauge) -> None:
        """Draw the expansion's part of a tile, under its routes."""

    def event_dice(self, roll: Roll) -> tuple[EventDie, ...]:
        """The roll's dice that set off an event instead of being drawn on the board."""
        return ()

    def event_faces(self) -> tuple[tuple[EventDie, ...], ...]:
        """Every face of each event die."""
        return ()

    def mark_board(self, grid: Grid, board: Board) -> None:
        """Draw what every picture of a board shows besides its tiles."""

    def mark_event(self, grid: Grid, turn: Turn) -> Collection[Space]:
        """Draw the event at the start of a turn, and return the spaces that its marks cover."""
        return ()

    def mark_awards(self, grid: Grid, board: Board, awards: Sequence[Award]) -> None:
        """Mark on the final board where the expansion's points come from."""

    def award_key(self, size: int) -> Image | None:
        """The sign beside the expansion's points in the score table."""
        return None

    def workings(self, awards: Sequence[Award]) -> tuple[str, ...]:
        """A short line or two that account for the expansion's points."""
        return ()

    def describe_board(self, board: Board) -> list[str]:
        return []

    def describe_choices(self, turn: Turn) -> list[str]:
        return []
