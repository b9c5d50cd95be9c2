"""Words as sprites. Each character is in the first bundled font that has it."""

import math
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from render.palette import Colour
from render.picture import A_PLAYER

_FOLDER = Path(__file__).parent / "fonts"
_USUAL, _RARE_LETTERS, _EAST_ASIAN = "Manrope-ExtraBold.ttf", "NotoSans-Bold.ttf", "NotoSansCJKjp-Bold.otf"
USUAL_FONT = _FOLDER / _USUAL
_EAST_ASIAN_FROM = "\u3000"
_CAP_HEIGHT = 0.72
_LONGEST_NAME = 48
_SMALLEST = 0.7
"""The share of its size that a label shrinks to before it is cut short."""
# A FreeType face may be used by only one thread at a time.
_FREETYPE = Lock()


def _opened(file: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so words look the same on every host.
    return ImageFont.truetype(_FOLDER / file, size, layout_engine=ImageFont.Layout.BASIC)


_small_fonts, _large_fonts = lru_cache(maxsize=40)(_opened), lru_cache(maxsize=4)(_opened)


def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    """Open a font, or find it open. Few sizes of the East Asian one are kept, as each maps its large file."""
    return (_large_fonts if file == _EAST_ASIAN else _small_fonts)(file, size)


@lru_cache(maxsize=4096)
def _font_for(character: str) -> str | None:
    """The first font that has a character, or None. Each font draws a missing character as a blank."""
    if character == " ":
        return _USUAL
    east_asian = character >= _EAST_ASIAN_FROM and unicodedata.category(character) != "So"
    files = (_USUAL, _RARE_LETTERS, _EAST_ASIAN) if east_asian else (_USUAL, _RARE_LETTERS)
    with _FREETYPE:
        return next((file for file in files if _font(file, 24).getmask(character).getbbox()), None)


def _runs(text: str) -> list[tuple[str, str]]:
    """Split text into runs of one font. Every kind of space becomes a plain one, which the fonts have."""
    spaced = (" " if character.isspace() else character for character in text)
    return [(file or _USUAL, "".join(run)) for file, run in groupby(spaced, _font_for)]


@lru_cache(maxsize=2048)
def width_of(text: str, size: int) -> int:
    runs = _runs(text)
    with _FREETYPE:
        return math.ceil(sum(_font(file, size).getlength(run) for file, run in runs))


def words(text: str, size: int, colour: Colour) -> Image.Image:
    """Draw one line of text as a sprite, with its capitals centred vertically."""
    mask = Image.new("L", (width_of(text, size) + 2, 2 * round(size * 0.68)))
    x, baseline, runs = 1.0, round((mask.height + size * _CAP_HEIGHT) / 2), _runs(text)
    with _FREETYPE:
        for file, run in runs:
            ImageDraw.Draw(mask).text((x, baseline), run, 255, _font(file, size), anchor="ls")
            x += _font(file, size).getlength(run)
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def inscribed(image: Image.Image, text: str, size: int, colour: Colour, drop: int = 0) -> Image.Image:
    """Write in the middle of a sprite that is still being made."""
    line = words(text, size, colour)
    at = (image.width - line.width + 1) // 2, (image.height - line.height) // 2 + drop
    image.alpha_composite(line, at)
    return image


@lru_cache(maxsize=512)
def _drawn(name: str) -> str:
    kept = ""
    for character in unicodedata.normalize("NFKC", name[: 8 * _LONGEST_NAME]):
        if character.isspace():
            kept += " "
        elif unicodedata.category(character)[0] not in "CM":
            if _font_for(character):
                kept += character
            elif character.isalnum():
                return ""
    kept = " ".join(kept.split())
    return kept[:_LONGEST_NAME] if kept == name or any(map(str.isalpha, kept)) else ""


def drawable(name: str, stand_in: str = A_PLAYER) -> str:
    """A name without its emoji and ornaments, or `stand_in` if it would lose a letter or keep none."""
    return _drawn(name) or stand_in


@lru_cache(maxsize=1024)
def size_to_fit(text: str, size: int, room: int) -> int:
    """The largest size up to `size` at which the text fits `room`, but no less than `_SMALLEST` of it."""
    smallest = round(size * _SMALLEST)
    return next((less for less in range(size, smallest, -1) if width_of(text, less) <= room), smallest)


@lru_cache(maxsize=2048)
def fitted(text: str, size: int, room: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    if width_of(text, size) <= room:
        return text
    while text and width_of(text + "…", size) > room:
        text = text[:-1].rstrip()
    return text + "…"


def signed(number: int) -> str:
    """Write a number, with a true minus sign if it is negative."""
    return str(number).replace("-", "−")
