"""A board and its score as the page shows them, and the set-up that it needs to show a variant."""

from collections.abc import Collection, Iterable
from functools import cache

from bot.web.offers import Json
from bot.web.words import page_words
from render import touch
from render.grid import extent, margin
from render.language import Language
from rules import Board, Longest, Space, Tile, Turn, Variant
from rules.board import EXITS, SIZE, SPACES
from rules.phrases import _
from rules.scoring import Survey, survey
from rules.tiles import SIDE_KINDS


class Sprites:
    """Collects the loose pictures that an answer names and that the page does not have yet."""

    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self.to_send: dict[str, str] = {}

    def name(self, sprite: touch.Sprite) -> str:
        if sprite.name not in self._known:
            self.to_send[sprite.name] = sprite.data_url
        return sprite.name


@cache
def setup(variant: Variant, language: Language) -> Json:
    """What stays the same throughout a game: words, names, and where things lie in the art."""
    say = language.say

    def described(tile: Tile) -> str:
        return say(_("{tile}: {layout}", tile=tile.name, layout=tile.layout) if tile.layout else tile.name)

    exits = {
        str(space): say(
            _("{kind} exit to the {side}", kind=SIDE_KINDS[kind].name, side=side.word),
        )
        for (space, side), kind in EXITS.items()
    }
    return {
        "variant": variant.name,
        "language": language.locale,
        "words": page_words(language),
        "size": SIZE,
        "margin": margin(touch.CELL) / extent(touch.CELL),
        "spaces": _names(SPACES),
        "exits": exits,
        "sheet": {"columns": touch.SHEET_COLUMNS, "gutter": touch.GUTTER / touch.CELL},
        "tiles": [[str(tile), say(tile.name), described(tile)] for tile in touch.sheet_tiles(variant)],
    }


def board_view(
    variant: Variant,
    longest: Longest,
    board: Board,
    language: Language,
    sprites: Sprites,
    opening: Turn | None = None,
) -> Json:
    """The tiles, the marks on them, and where each point comes from."""
    found, tiles = survey(board, variant, longest), {}
    for space, tile in board.drawn():
        shaped = touch.shaped_tile(variant, board, space, tile)
        tiles[str(space)] = [str(tile), board.rounds[space], shaped and sprites.name(shaped)]
    return {
        "tiles": tiles,
        "marks": [[sprites.name(sprite), *box] for sprite, *box in touch.marks_on(variant, board, opening)],
        "ends": [[str(space), side] for space, side in found.errors],
        "awards": [
            [str(each.spaces[0]), each.side, each.points] for each in found.awards if each.side is not None
        ],
        "networks": [
            {"points": network.points, "exits": [[str(space), side] for space, side in network.exits]}
            for network in found.networks
            if network.points
        ],
        "total": found.score.total,
        "parts": _parts(found, variant, language),
    }


def _parts(found: Survey, variant: Variant, language: Language) -> list[Json]:
    score = found.score
    joined = (space for network in found.networks if network.points for space in network.spaces)
    parts: list[tuple[str, int, Iterable[Space]]] = [
        (_("Exits"), score.exits, joined),
        (_("Highway"), score.highway, found.highway),
        (_("Railway"), score.railway, found.railway),
        (_("Centre"), score.centre, found.centre),
        (variant.award_name, score.expansion, (space for award in found.awards for space in award.spaces)),
        (_("Errors"), -score.errors, (space for space, _side in found.errors)),
    ]
    return [
        {"name": language.say(name), "points": points, "spaces": _names(spaces)}
        for name, points, spaces in parts
        if name
    ]


def _names(spaces: Iterable[Space]) -> list[str]:
    return [*map(str, dict.fromkeys(spaces))]
