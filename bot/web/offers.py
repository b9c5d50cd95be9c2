"""The legal moves of a turn, listed by the piece in the tray and by the tile on the board."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from render.language import Language
from rules import Draw, Move, Side, Space, Tile, Turn
from rules.board import SPACES
from rules.drawing import MOST_SPECIALS
from rules.menu import Option, snuggest_ways
from rules.moves import Choice, Moves
from rules.phrases import _, joined
from rules.tiles import FACES, SIDE_TITLES, SPECIALS

Json = dict[str, Any]
Fits = dict[Space, tuple[Tile, ...]]
"""The ways round in which one face fits each space, the snuggest first."""

_SPACE_NAMES = [*map(str, SPACES)]


@lru_cache(maxsize=2048)
def _notation(ways: tuple[Tile, ...]) -> tuple[str, ...]:
    return tuple(map(str, ways))


def _fits_by_face(turn: Turn, moves: Iterable[Move], only: Tile | None = None) -> dict[Tile, Fits]:
    by_space, wanted = defaultdict[Space, list[Tile]](list), only and frozenset(only.orientations)
    for move in moves:
        if type(move) is Draw and (wanted is None or move.tile in wanted):
            by_space[move.space].append(move.tile)
    found = defaultdict[Tile, Fits](dict)
    for space, tiles in by_space.items():
        for face, ways in snuggest_ways(turn.board, space, tuple(tiles)).items():
            found[face][space] = ways
    return found


def _written(fits: Fits) -> dict[str, tuple[str, ...]]:
    return {_SPACE_NAMES[space]: _notation(ways) for space, ways in fits.items()}


def _effects(turn: Turn, fits: Fits, language: Language) -> dict[str, Json]:
    """What the snuggest way would do on each space, where that deserves a warning."""
    found = {}
    for space, ways in fits.items():
        move = Draw(space, ways[0])
        effects = turn.variant.effects(turn, move)
        if effects and (warnings := [warning for effect in effects if (warning := effect.warning())]):
            option = Option(turn, move)
            found[str(space)] = {
                "warning": language.say(joined(" ", warnings)),
                "erases": option.erases,
                "fills": {str(there): str(tile) for there, tile in option.fills.items()},
            }
    return found


def pieces(turn: Turn, legal: Moves, language: Language) -> list[Json]:
    """The tray: each die, any tile that the expansion supplies freely, and the six specials.

    A piece that was drawn in this turn says where it is `at`. One that cannot be used at all says `why`.
    """
    variant, fits = turn.variant, _fits_by_face(turn, legal)
    drawn = [move for move in turn.moves if isinstance(move, Draw)]

    def piece(face: Tile, group: str, *, spent: bool = False, why: str = "") -> Json:
        move = next((move for move in drawn if move.tile.face == face), None) if spent else None
        if move:
            drawn.remove(move)
        own = {} if spent else fits.get(face, {})
        return {
            "face": str(face),
            "group": group,
            "spent": spent,
            "at": move and str(move.space),
            "why": language.say(why),
            "fits": _written(own),
            "effects": _effects(turn, own, language),
        }

    tray, rolled = [], turn.roll.dice
    for index, face in enumerate(rolled):
        spent = rolled[index:].count(face) > turn.dice.count(face)
        tray.append(piece(face, "optional" if FACES[face].optional else "die", spent=spent))
    on_dice = {face for die in variant.dice for face in die}
    tray += [piece(face.tile, "free") for face in variant.faces if face.kind and face.tile not in on_dice]
    for face in SPECIALS:
        spent = face in turn.board.specials
        tray.append(piece(face, "special", spent=spent, why=why_no_special(turn, spent=spent)))
    return tray


def why_no_special(turn: Turn, *, spent: bool) -> str:
    if spent:
        return _("Each special is used only once a game.")
    if len(turn.board.specials) >= MOST_SPECIALS:
        return _("No specials left.")
    return _("This round's special is spent.") if turn.special_used else ""


def movable(turn: Turn) -> dict[str, Json]:
    """For each tile of this turn, the ways in which it fits each space once lifted, its own included."""
    drawn = {move.space: move.tile for move in turn.moves if isinstance(move, Draw)}
    found = {}
    for space, tile in drawn.items():
        without = turn.lifted(space)
        fits = _fits_by_face(without, without.legal_moves(), tile)[tile.face]
        free = {there: ways for there, ways in fits.items() if there == space or there not in drawn}
        found[str(space)] = _written(free)
    return found


def choices(turn: Turn, legal: Moves, language: Language) -> list[Json]:
    """The expansion's moves that draw nothing, by kind. A kind with no `title` must be chosen first."""
    by_kind = defaultdict[str, list[Choice]](list)
    for move in legal:
        if type(move) is not Draw and isinstance(move, Choice):
            by_kind[move.kind].append(move)

    def option(move: Choice) -> Json:
        picked = move.picked
        return {
            "move": str(move),
            "label": language.say(SIDE_TITLES[picked] if isinstance(picked, Side) else picked.name),
            "tile": None if isinstance(picked, Side) else str(picked),
            "effect": language.say(turn.variant.cost(turn, move)),
        }

    return [
        {
            "title": language.say(turn.variant.extra_moves.get(kind, "")),
            "prompt": language.say(turn.variant.prompts.get(kind, "")),
            "options": [*map(option, moves)],
        }
        for kind, moves in by_kind.items()
    ]
