"""What `/rail place` suggests for a space and a route, and what it makes of the answers."""

import re
from contextlib import suppress

from bot.chat.panel.choices import is_die, snuggest_first, tile_in_words
from bot.chat.panel.tile_words import SPECIAL, choice_named, sides_named, tiles_described
from bot.model.errors import Refused
from bot.words.vocabulary import folded
from render.language import ENGLISH, Language
from rules import Draw, Malformed, Move, Side, Space, Tile, Turn
from rules.errors import quote
from rules.menu import Option, menu
from rules.moves import Choice
from rules.notation import read_space, read_tile
from rules.phrases import Phrase, _, commas, joined
from rules.tiles import DIE

Suggestion = tuple[Phrase, str]
"""A label, and its value."""
_MOST_LISTED = 6


def space_suggestions(turn: Turn, typed: str, language: Language = ENGLISH) -> list[Suggestion]:
    options = _options(turn)
    choices = {o.move.kind: o.move for o in options if isinstance(o.move, Choice)}
    kinds = sorted(choices, key=lambda kind: kind in turn.variant.extra_moves)  # What is owed comes first.
    found = [(joined(" · ", (choices[kind].name or kind, choices[kind].purpose)), kind) for kind in kinds]
    spaces = sorted({option.space for option in options if option.space})
    for there in sorted((_drawn_on(options, space) for space in spaces), key=_likeliest_first):
        tiles = (option.move.tile for option in there if isinstance(option.move, Draw))
        fits = commas(dict.fromkeys(SPECIAL if tile.is_special else tile.name for tile in tiles))
        space = str(there[0].space)
        found.append((joined(" · ", (space, turn.variant.cost(turn, there[0].move), fits)), space))
    return [(label, value) for label, value in found if _could_be(typed, label, value, language)]


def _drawn_on(options: list[Option], space: Space) -> list[Option]:
    return snuggest_first(option for option in options if option.space == space)


def _likeliest_first(there: list[Option]) -> tuple[bool, bool]:
    """Sorts spaces by how likely they are wanted: only 25 are shown, and some dice fit anywhere."""
    return not any(o.move.kind == DIE or o.carries_on for o in there), not is_die(there[0])


def route_suggestions(turn: Turn, space: str, typed: str, language: Language = ENGLISH) -> list[Suggestion]:
    found = _described(turn, _offered(turn, _place(space, language)), typed, language)
    return [(_label(turn, move), _value(move)) for move in found]


def in_notation(turn: Turn | None, space: str, route: str, language: Language = ENGLISH) -> str:
    """Writes a typed move in notation. `route` is notation, a label, or words that fit one legal move."""
    space = _place(space, language)
    return f"{space} {_route(turn, space, route, language)}"


def _route(turn: Turn | None, space: str, route: str, language: Language) -> str:
    with suppress(Malformed):
        return str(read_tile(_unlabelled(route)))
    if not turn:
        return _unlabelled(route)
    found = _described(turn, _offered(turn, space), route, language)
    if len(found) > 1:
        named = {
            "text": quote(route),
            "moves": joined("; ", (_label(turn, move) for move in found[:_MOST_LISTED])),
        }
        if len(found) > _MOST_LISTED:
            raise Refused(_("{text} fits several moves there. Choose one: {moves}; and more.", **named))
        raise Refused(_("{text} fits several moves there. Choose one: {moves}.", **named))
    if found:
        return _value(found[0])
    # No tile of that description is legal, so the rules can say why of the likeliest.
    with suppress(Malformed):
        if read_space(space) and (tiles := tiles_described(route, language)):
            return str(min(tiles, key=lambda tile: tile.face not in turn.dice))
    return _unlabelled(route)


def _options(turn: Turn) -> list[Option]:
    return [option for group in menu(turn).values() for option in group.options]


def _offered(turn: Turn, space: str) -> list[Move]:
    options = _options(turn)
    with suppress(Malformed):
        return [option.move for option in _drawn_on(options, read_space(space))]
    return [o.move for o in options if isinstance(o.move, Choice) and o.move.kind == space]


def _picked(move: Move) -> Side | Tile:
    assert isinstance(move, Draw | Choice)
    return move.tile if isinstance(move, Draw) else move.picked


def _value(move: Move) -> str:
    return picked.letter if isinstance(picked := _picked(move), Side) else str(picked)


def _label(turn: Turn, move: Move) -> Phrase:
    """A suggestion's label. A phone shows only its start, so what tells two apart comes first."""
    picked, notation, cost = _picked(move), f"({_value(move)})", turn.variant.cost(turn, move)
    if isinstance(picked, Side):
        return joined(" ", (picked.word, notation, cost))
    tile = joined(" ", (notation, tile_in_words(picked)))
    return joined(
        " · ", (tile, SPECIAL if picked.is_special else None, cost if isinstance(move, Draw) else None)
    )


def _described(turn: Turn, offered: list[Move], typed: str, language: Language) -> list[Move]:
    """The moves that a value, a label or some words stand for."""
    meant: list[Side] | list[Tile]
    if any(isinstance(_picked(move), Side) for move in offered):
        meant = sides_named(_unlabelled(typed), language)
    else:
        try:
            tiles = [read_tile(_unlabelled(typed))]
        except Malformed:
            tiles = tiles_described(typed, language)
        # A choice picks a face, whichever way round it is described.
        meant = tiles if any(isinstance(move, Draw) for move in offered) else [tile.face for tile in tiles]
    if meant:
        return [move for move in offered if _picked(move) in meant]
    return [move for move in offered if _has_words(_label(turn, move), typed, language)]


def _could_be(typed: str, label: str, value: str, language: Language) -> bool:
    """A space matches by its letter, its number or both; anything, by a word of its label."""
    start = folded(_place(typed, language))
    if len(start) > 2 or not start.isascii():
        return start == value or _has_words(label, typed.partition("·")[0], language)
    if len(value) == 2:
        return set(start) <= set(value.lower())
    return value.startswith(start) or folded(language.say(label)).startswith(start)


def _has_words(label: str, typed: str, language: Language) -> bool:
    known = folded(f"{label} {language.say(label)}")
    return all(word in known for word in re.split(r"[\s,、]+", folded(typed)))


def _place(text: str, language: Language) -> str:
    """Reads a space or a kind of move. Discord sometimes submits a suggestion's label for its value."""
    word = "".join(text.partition("·")[0].split())
    return choice_named(word, language) or word


def _unlabelled(route: str) -> str:
    return in_brackets[1] if (in_brackets := re.search(r"\(([!-'*-~]+)\)", route)) else route.strip()
