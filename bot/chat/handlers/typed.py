"""Taking a turn by slash command."""

import re
from contextlib import suppress

from discord import app_commands

from bot.chat.choices import drawn_on, spaces_of, tile_in_words
from bot.chat.handlers.drawing import finish
from bot.chat.handlers.options import GameNumber, ShortText, game_option, game_typed, meant
from bot.chat.handlers.routing import Interaction, Suggestions, answered, rail, suggesting
from bot.chat.handlers.showing import open_board, show_change
from bot.chat.reply import Reply, actor_of
from bot.chat.services import services_of
from bot.chat.text import dotted
from bot.host import finding, preferences, turns
from bot.host.actor import Refused
from bot.host.finding import Purpose
from bot.host.turns import Desk
from rules import Aim, Draw, Move, RulesError, Shield, Turn
from rules.errors import quote
from rules.notation import read_space, read_tile, tidy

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
    start = "".join(_first_word(typed).lower().split())
    if len(start) > 2:
        return bool(_matching([(name, value)], _first_word(typed)))
    return set(start) <= set(value.lower()) if len(value) == 2 else value.startswith(start)


@suggesting
async def routes(interaction: Interaction, typed: str) -> Suggestions:
    if not (turn := await _turn(interaction)):
        return []
    return _matching(_routes(turn, str(interaction.namespace.space or "")), typed)


def _routes(turn: Turn, space: str) -> list[tuple[str, str]]:
    word, legal = _first_word(space).lower(), turn.legal_moves()
    moves: list[Move] = [move for move in legal if not isinstance(move, Draw) and move.kind == word]
    return [_route(turn, move) for move in moves or drawn_on(turn, legal, read_space(word))]


def _route(turn: Turn, move: Move) -> tuple[str, str]:
    value = str(move).split()[1]
    if isinstance(move, Aim):
        return f"{move.direction.word} ({value}) {turn.variant.cost(turn, move)}", value
    assert isinstance(move, Draw | Shield)
    tile = move.tile if isinstance(move, Draw) else move.special
    cost = turn.variant.cost(turn, move) if isinstance(move, Draw) else ""
    return dotted(f"{tile_in_words(tile)} ({value})", "special" * tile.is_special, cost), value


def _matching(offered: list[tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    words = re.split(r"[\s,]+", tidy(typed).lower())
    return [(name, value) for name, value in offered if all(word in name.lower() for word in words)]


def _first_word(text: str) -> str:
    """Discord's clients sometimes submit a suggestion's label in place of its value."""
    return text.partition("·")[0].strip()


def _notation(turn: Turn | None, space: str, route: str) -> str:
    """A route may be notation, a suggestion's label, or words that fit just one suggestion."""
    if in_brackets := re.search(r"\((\S+)\)", route):
        return in_brackets[1]
    with suppress(RulesError):
        return str(read_tile(route))
    with suppress(RulesError):
        found = _matching(_routes(turn, space), route) if turn else []
        if len(found) > 1:
            ways = "; ".join(name for name, _ in found[:6]) + "; and more" * (len(found) > 6)
            raise Refused(f"{quote(route)} fits several moves there. Choose one: {ways}.")
        if found:
            return found[0][1]
    return route


@rail.command(name="place", description="Draw one tile, choosing from the legal moves")
@app_commands.describe(space="Where, such as B1", route="Which tile, and which way round")
@app_commands.autocomplete(space=spaces, route=routes)
@game_option(Purpose.LOOK)
@answered
async def place(reply: Reply, space: ShortText, route: ShortText, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.MOVE)
    desk, _ = await turns.peek(reply.host, reply.actor, game_id)
    await _draw(reply, game_id, f"{''.join(_first_word(space).split())} {_notation(desk.turn, space, route)}")


@rail.command(name="draw", description="Draw several typed moves, all or none")
@app_commands.describe(moves="Spaces and tiles (north, east, south, west), such as: B1 H.H., B2 HH..")
@game_option(Purpose.LOOK)
@answered
async def draw(reply: Reply, moves: app_commands.Range[str, 1, 1000], game: GameNumber | None = None) -> None:
    await _draw(reply, await meant(reply, game, Purpose.MOVE), moves)


async def _draw(reply: Reply, game_id: int, moves: str) -> None:
    async def drawn() -> Desk:
        return await turns.command(reply.host, reply.actor, game_id, turns.draw(turns.read(moves)))

    await reply.once()
    await show_change(reply, game_id, drawn())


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
