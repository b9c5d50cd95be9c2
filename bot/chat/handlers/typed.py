"""Taking a turn by slash command."""

import re
from contextlib import suppress

from discord import app_commands

from bot.chat.choices import drawn_on, moves_in_words, spaces_of, tile_in_words
from bot.chat.handlers.drawing import finish
from bot.chat.handlers.options import GameNumber, ShortText, game_option, game_typed, meant
from bot.chat.handlers.routing import Interaction, Suggestions, answered, rail, suggesting
from bot.chat.handlers.showing import open_board, show, show_change, show_refusal
from bot.chat.reply import Reply, actor_of
from bot.chat.services import services_of
from bot.chat.text import dotted, listed
from bot.chat.tile_words import sides_named, tiles_described
from bot.host import finding, preferences, turns
from bot.host.actor import Refused
from bot.host.finding import Purpose
from bot.host.table import Table
from bot.store.models import Seat
from rules import Aim, Draw, Malformed, Move, Shield, Turn
from rules.errors import quote
from rules.moves import Moves
from rules.notation import read_space, read_tile, tidy
from rules.turn import check_batch

_OPENINGS: dict[type, str] = {Aim: "choose its direction", Shield: "give up a special to stop the meteor"}


@rail.command(name="board", description="Open your private board")
@app_commands.describe(text="Describe every board in words too, from now on")
@game_option(Purpose.LOOK)
@answered
async def board(reply: Reply, text: bool | None = None, game: GameNumber | None = None) -> None:
    if text is not None:
        await preferences.set_text_boards(reply.host, reply.actor, text)
    await open_board(reply, await meant(reply, game, Purpose.LOOK), check_posts=True)


async def _turn(interaction: Interaction) -> Turn | None:
    host, actor = services_of(interaction).host, actor_of(interaction)
    game_id = await finding.which_game(host, actor, game_typed(interaction), Purpose.MOVE)
    desk, _ = await turns.peek(host, actor, game_id)
    return None if desk.seat.done else desk.turn


@suggesting
async def spaces(interaction: Interaction, typed: str) -> Suggestions:
    if not (turn := await _turn(interaction)):
        return []
    legal = turn.legal_moves()
    found = [
        (dotted(move.kind, _OPENINGS[type(move)]), move.kind) for move in legal if type(move) in _OPENINGS
    ]
    # Spaces where a die fits come first, since only 25 are shown.
    for space in sorted(spaces_of(legal), key=lambda space: drawn_on(turn, legal, space)[0].kind != "die"):
        there = drawn_on(turn, legal, space)
        fits = dict.fromkeys(move.tile.name if move.kind == "die" else move.kind for move in there)
        found.append((dotted(str(space), turn.variant.cost(turn, there[0]), ", ".join(fits)), str(space)))
    return [(name, value) for name, value in dict.fromkeys(found) if _could_be(typed, name, value)]


def _could_be(typed: str, name: str, value: str) -> bool:
    """A space matches by its letter, its number or both; anything, by a word of its label."""
    start = _space(typed).lower()
    if len(start) > 2:
        return _has_words(name, typed.partition("·")[0])
    return set(start) <= set(value.lower()) if len(value) == 2 else value.startswith(start)


@suggesting
async def routes(interaction: Interaction, typed: str) -> Suggestions:
    if not (turn := await _turn(interaction)):
        return []
    offered = _offered(turn, _space(str(interaction.namespace.space or "")))
    return [(_label(turn, move), _value(move)) for move in _described(turn, offered, typed)]


def _offered(turn: Turn, space: str) -> list[Move]:
    legal = turn.legal_moves()
    openings: list[Move] = [
        move for move in legal if not isinstance(move, Draw) and move.kind == space.lower()
    ]
    with suppress(Malformed):
        return openings or [*drawn_on(turn, legal, read_space(space))]
    return []


def _value(move: Move) -> str:
    return str(move).split()[1]


def _label(turn: Turn, move: Move) -> str:
    """A phone shows only the start of a label, so what tells two apart comes first."""
    if isinstance(move, Aim):
        return f"{move.direction.word} ({_value(move)}) {turn.variant.cost(turn, move)}"
    assert isinstance(move, Draw | Shield)
    tile = move.tile if isinstance(move, Draw) else move.special
    cost = turn.variant.cost(turn, move) if isinstance(move, Draw) else ""
    return dotted(f"({tile}) {tile_in_words(tile)}", "special" if tile.is_special else "", cost)


def _described(turn: Turn, offered: list[Move], typed: str) -> list[Move]:
    """The moves that a value, a label or some words stand for."""
    if any(isinstance(move, Aim) for move in offered):
        sides = sides_named(_unlabelled(typed))
        aimed: list[Move] = [move for move in offered if isinstance(move, Aim) and move.direction in sides]
        return aimed or [move for move in offered if _has_words(_label(turn, move), typed)]
    tiles = tiles_described(typed)
    with suppress(Malformed):
        tiles = [read_tile(_unlabelled(typed))]
    if not tiles:
        return [move for move in offered if _has_words(_label(turn, move), typed)]
    return [
        move
        for move in offered
        if (isinstance(move, Draw) and move.tile in tiles)
        or (isinstance(move, Shield) and any(tile.face == move.special for tile in tiles))
    ]


def _has_words(label: str, typed: str) -> bool:
    return all(word in label.lower() for word in re.split(r"[\s,]+", tidy(typed).lower()))


def _space(text: str) -> str:
    """Discord's clients sometimes submit a suggestion's label in place of its value."""
    return "".join(text.partition("·")[0].split())


def _unlabelled(route: str) -> str:
    return in_brackets[1] if (in_brackets := re.search(r"\((\S+)\)", route)) else route.strip()


def _notation(turn: Turn | None, space: str, route: str) -> str:
    """A route may be notation, a suggestion's label, or words that fit just one legal move."""
    with suppress(Malformed):
        return str(read_tile(_unlabelled(route)))
    found = _described(turn, _offered(turn, space), route) if turn else []
    if turn and len(found) > 1:
        ways = "; ".join(_label(turn, move) for move in found[:6]) + ("; and more" if len(found) > 6 else "")
        raise Refused(f"{quote(route)} fits several moves there. Choose one: {ways}.")
    if found:
        return _value(found[0])
    # No tile of that description is legal, so the rules can say why of the likeliest.
    if turn and space.lower() != Aim.kind and (tiles := tiles_described(route)):
        return str(min(tiles, key=lambda tile: tile.face not in turn.dice))
    return _unlabelled(route)


@rail.command(name="place", description="Draw one tile, choosing from the legal moves")
@app_commands.describe(space="Where, such as B1", route="Which tile, and which way round")
@app_commands.autocomplete(space=spaces, route=routes)
@game_option(Purpose.LOOK)
@answered
async def place(reply: Reply, space: ShortText, route: ShortText, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.MOVE)
    desk, _ = await turns.peek(reply.host, reply.actor, game_id)
    await _draw(reply, game_id, f"{_space(space)} {_notation(desk.turn, _space(space), route)}")


@rail.command(name="draw", description="Draw several typed moves, all or none")
@app_commands.describe(moves="Spaces and tiles (north, east, south, west), such as: B1 H.H., B2 HH..")
@game_option(Purpose.LOOK)
@answered
async def draw(reply: Reply, moves: app_commands.Range[str, 1, 1000], game: GameNumber | None = None) -> None:
    await _draw(reply, await meant(reply, game, Purpose.MOVE), moves)


async def _draw(reply: Reply, game_id: int, text: str) -> None:
    await reply.once()
    try:
        moves = turns.read(text)
        desk = await turns.command(reply.host, reply.actor, game_id, _all_or_none(moves))
    except Refused as refusal:
        await show_refusal(reply, game_id, Refused(f"Nothing was drawn. {refusal}"))
        return
    assert desk.turn
    played = listed(moves_in_words(desk.turn.rewound(len(desk.turn.moves) - len(moves)), moves))
    all_drawn = all(isinstance(move, Draw) for move in moves)
    await show(reply, desk, note=f"**Drawn:** {played}." if all_drawn else f"**Played:** {played}.")


def _all_or_none(moves: Moves) -> turns.Action:
    def action(table: Table, seat: Seat, turn: Turn) -> None:
        if not seat.done:
            check_batch(turn, moves)
        turns.draw(moves)(table, seat, turn)

    return action


@rail.command(name="undo", description="Take back your last move, or Done")
@game_option(Purpose.LOOK)
@answered
async def undo(reply: Reply, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.MOVE)
    await reply.once()
    await show_change(reply, game_id, turns.command(reply.host, reply.actor, game_id, turns.undo))


@rail.command(name="done", description="End your turn")
@game_option(Purpose.LOOK)
@answered
async def done(reply: Reply, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.MOVE)
    await reply.once()
    await finish(reply, game_id, turns.command(reply.host, reply.actor, game_id, turns.finish))
