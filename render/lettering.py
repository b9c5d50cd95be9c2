"""Words as sprites, in the one bundled font."""

import math
import unicodedata
from functools import lru_cache
from pathlib import Path
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from render.palette import Colour
from render.picture import A_PLAYER

_FONT_FILE = Path(__file__).parent / "fonts" / "Manrope-ExtraBold.ttf"
_CAP_HEIGHT = 0.72
_LONGEST_NAME = 48
# A FreeType face may be used by only one thread at a time.
_FREETYPE = Lock()


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so words look the same on every host.
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _in_font(character: str) -> bool:
    """The font's glyph for a missing character is blank."""
    with _FREETYPE:
        return _font(24).getmask(character).getbbox() is not None


@lru_cache(maxsize=2048)
def width_of(text: str, size: int) -> int:
    with _FREETYPE:
        return math.ceil(_font(size).getlength(text))


def words(text: str, size: int, colour: Colour) -> Image.Image:
    """One line, with the middle of its capitals at the middle of the sprite."""
    mask = Image.new("L", (width_of(text, size) + 2, 2 * round(size * 0.68)))
    baseline = round((mask.height + size * _CAP_HEIGHT) / 2)
    with _FREETYPE:
        ImageDraw.Draw(mask).text((1, baseline), text, 255, _font(size), anchor="ls")
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def inscribed(image: Image.Image, text: str, size: int, colour: Colour, drop: int = 0) -> Image.Image:
    """Write in the middle of a sprite that is still being made."""
    line = words(text, size, colour)
    at = (image.width - line.width + 1) // 2, (image.height - line.height) // 2 + drop
    image.alpha_composite(line, at)
    return image


def drawable(name: str, stand_in: str = A_PLAYER) -> str:
    """As much of a name as the font can draw, or the stand-in if only stray punctuation is left of it."""
    kept = ""
    for character in unicodedata.normalize("NFKC", name[: 8 * _LONGEST_NAME]):
        if character.isspace():
            kept += " "
        elif unicodedata.category(character)[0] not in "CM":
            # A letter with a rare accent keeps its base letter.
            choices = (character, unicodedata.normalize("NFD", character)[0])
            kept += next(filter(_in_font, choices), "")
    kept = " ".join(kept.split())
    whole = kept == name != ""
    return kept[:_LONGEST_NAME] if whole or any(map(str.isalnum, kept)) else stand_in


@lru_cache(maxsize=2048)
def fitted(text: str, size: int, room: int) -> str:
    if width_of(text, size) <= room:
        return text
    while text and width_of(text + "…", size) > room:
        text = text[:-1].rstrip()
    return text + "…"


def signed(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")
