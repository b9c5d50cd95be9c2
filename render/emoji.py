"""Tiles for buttons: as emoji, and as box-drawing characters for a bot that has no emoji."""

from functools import cache
from io import BytesIO

from render.faces import rounded_face
from render.palette import PAPER, TIMBER
from render.routes import ICON
from render.tiles import draw_tile
from rules import Tile
from rules.tiles import BLANK, RAILWAY, ROUTES, drawable_tiles, kinds_on

# Uploaded emoji are found by name, so raise this whenever their art changes.
ART_VERSION = 1

# A railway is a single line and a highway a double one, or a heavy one where Unicode has no such double.
_GLYPH_TABLE = """
    H.H.=║ .H.H=═ HH..=╚ .HH.=╔ ..HH=╗ H..H=╝ HHH.=╠ .HHH=╦ H.HH=╣ HH.H=╩ HHHH=╬
    R.R.=│ .R.R=─ RR..=└ .RR.=┌ ..RR=┐ R..R=┘ RRR.=├ .RRR=┬ R.RR=┤ RR.R=┴ RRRR=┼
    HR..=╙ RH..=╘ .HR.=╒ .RH.=╓ ..HR=╖ ..RH=╕ H..R=╜ R..H=╛ HRHRo=╫ RHRHo=╪
    H.R.=╿ R.H.=╽ .H.R=╼ .R.H=╾ HRHR=╂ RHRH=┿ HHRR=╄ RHHR=╆ RRHH=╅ HRRH=╃
    HHHR=╊ RHHH=╈ HRHH=╉ HHRH=╇ HRRR=╀ RHRR=┾ RRHR=╁ RRRH=┽ R...=╵ .R..=╶ ..R.=╷ ...R=╴ ....=○
    H...=╹ .H..=╺ ..H.=╻ ...H=╸
"""
_GLYPHS = dict(entry.split("=") for entry in _GLYPH_TABLE.split())


def emoji_tiles() -> tuple[Tile, ...]:
    """Every orientation of every tile that a player can draw."""
    return tuple(drawable_tiles())


def emoji_name(tile: Tile) -> str:
    return f"ri{ART_VERSION}_{str(tile).lower().replace(BLANK, 'x')}"


@cache
def tile_emoji(tile: Tile) -> bytes:
    """A tile's emoji as a PNG. It has its own background, so it looks the same on any button."""
    file = BytesIO()
    rounded_face(draw_tile(tile, 110, ICON), 128, PAPER, TIMBER).save(file, "PNG")
    return file.getvalue()


def glyph(tile: Tile) -> str:
    """A tile in characters: its routes, then the sign of any other kind of side and where that points."""
    routes = "".join(side if side in ROUTES else BLANK for side in tile.sides)
    if routes == tile.sides:
        return _GLYPHS[str(tile)]
    others = "".join(BLANK if side in (*ROUTES, BLANK) else RAILWAY for side in tile.sides)
    return f"{_GLYPHS[routes] if routes.strip(BLANK) else ''}{kinds_on(tile)[-1].sign}{_GLYPHS[others]}"
