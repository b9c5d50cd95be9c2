import re
import unicodedata
from io import BytesIO

import pytest
from PIL import Image

from render import emoji_name, emoji_tiles, glyph, tile_emoji
from render.palette import ASPHALT, EMBER, GOLD, LAGOON, PAPER, RED, WINE
from render.tiles import tile_sprite
from rules import Side, Tile
from rules.expansions.lakes import OPEN_WATER
from rules.expansions.lava import VOLCANO
from rules.expansions.meteor import CRATER
from rules.tiles import BASE_TILES, FACES
from tests.support.positions import count


def border(image, side, depth=1):
    """The row of pixels along one side, from the west or the north."""
    size = image.width
    near = depth if side in (Side.NORTH, Side.WEST) else size - 1 - depth
    return image.crop((near, 0, near + 1, size) if side % 2 else (0, near, size, near + 1))


def kind_at(strip):
    if count(strip, GOLD):
        return "L"
    if count(strip, LAGOON):
        return "W" if count(strip, LAGOON) > max(strip.size) / 2 else "V"
    if count(strip, ASPHALT):
        return "H"
    return "R" if any(count(strip, rail) for rail in (WINE, RED, EMBER)) else "."


@pytest.mark.parametrize("size", [48, 64, 96])
def test_every_tile_has_its_own_sprite_whose_routes_reach_the_right_sides(size):
    sprites = {tile: tile_sprite(tile, size) for tile in FACES}
    assert len({image.tobytes() for image in sprites.values()}) == len(FACES)
    for tile, image in sprites.items():
        assert "".join(kind_at(border(image, side, 0)) for side in Side) == tile.sides, tile


@pytest.mark.parametrize("kind", "HRLV")
def test_like_sides_line_up_across_every_border(kind):
    profiles = [
        border(tile_sprite(tile, 96), side, 0).getchannel("A").tobytes()
        for tile in FACES
        for side in Side
        if tile.sides[side] == kind
    ]
    solid = [{at for at, alpha in enumerate(profile) if alpha > 127} for profile in profiles]
    assert len(solid[0]) >= 8
    assert max(len(pixels ^ solid[0]) for pixels in solid) <= 2


def test_an_overpass_shows_a_gap_where_a_station_shows_a_building():
    overpass, station = tile_sprite(Tile("HRHR", overpass=True), 96), tile_sprite(Tile("HRHR"), 96)
    assert count(station, GOLD) > 100
    assert not count(overpass, GOLD)
    assert overpass.getpixel((40, 48))[:3] == ASPHALT


def test_every_drawable_tile_has_its_own_emoji_whose_routes_reach_the_right_sides():
    assert set(emoji_tiles()) == set(FACES) - {CRATER, OPEN_WATER}
    tiny = set()
    for tile in emoji_tiles():
        image = Image.open(BytesIO(tile_emoji(tile)))
        assert (image.format, image.size) == ("PNG", (128, 128))
        assert "".join(kind_at(border(image, side, 10)) for side in Side) == tile.sides, tile
        # Paper all round keeps a highway apart from a dark button.
        assert all(count(border(image, side, 6), PAPER) > 90 for side in Side)
        tiny.add(image.resize((22, 22)).tobytes())
    assert len(tiny) == len(emoji_tiles())


def test_emoji_names_are_distinct_and_acceptable_to_discord():
    names = {emoji_name(tile) for tile in emoji_tiles()}
    assert len(names) == len(emoji_tiles())
    assert all(re.fullmatch(r"ri\d+_[a-z0-9_]{2,26}", name) for name in names)
    assert {"ri1_hxhx", "ri1_hrhro", "ri1_volcano"} <= names


def test_glyphs_are_short_and_distinct():
    glyphs = {glyph(tile) for tile in FACES}
    assert len(glyphs) == len(FACES)
    assert all(1 <= len(text) <= 3 for text in glyphs)
    assert (glyph(Tile("HLH.")), glyph(VOLCANO)) == ("║░╶", "░┼")


@pytest.mark.parametrize("tile", sorted(BASE_TILES), ids=str)
def test_a_glyph_has_the_arms_that_unicode_says_it_has(tile):
    arms = {"UP": [0], "RIGHT": [1], "DOWN": [2], "LEFT": [3], "VERTICAL": [0, 2], "HORIZONTAL": [1, 3]}
    weights = {"DOUBLE": "H", "HEAVY": "H", "SINGLE": "R", "LIGHT": "R"}
    sides, kind = ["."] * 4, None
    for phrase in unicodedata.name(glyph(tile)).split(" AND "):
        kind = next((weights[word] for word in phrase.split() if word in weights), kind)
        for word in phrase.split():
            for side in arms.get(word, []):
                sides[side] = kind
    assert "".join(sides) == tile.sides
