"""Taking a turn by slash command."""

from discord import app_commands

from bot.chat.command_options import GameNumber, ShortText, game_option, game_typed, meant
from bot.chat.panel.choices import moves_in_words
from bot.chat.panel.placing import in_notation, route_suggestions, space_suggestions
from bot.chat.panel.showing import open_board, show, show_change, show_refusal
from bot.chat.panel.taps import finish
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import Interaction, Suggestions, answered, language_of, rail, suggesting
from bot.chat.services import services_of
from bot.chat.text import spaced
from bot.host import lookup, preferences
from bot.host.lookup import Purpose
from bot.host.play import turns
from bot.model.errors import Refused
from rules import Draw, Turn
from rules.phrases import _, all_of


@rail.command(name="board", description=_("Open your private board"))
@app_commands.describe(text=_("Describe every board in words too, from now on"))
@game_option(Purpose.LOOK)
@answered
async def board(reply: Reply, text: bool | None = None, game: GameNumber | None = None) -> None:
    if text is not None:
        await preferences.set_text_boards(reply.games, reply.actor, text)
    await open_board(reply, await meant(reply, game, Purpose.LOOK), check_posts=True)


async def _turn(interaction: Interaction) -> Turn | None:
    games, actor = services_of(interaction).games, actor_of(interaction)
    game_id = await lookup.which_game(games, actor, game_typed(interaction), Purpose.MOVE)
    player = await turns.peek(games, actor, game_id)
    return None if player.seat.done else player.turn


@suggesting
async def spaces(interaction: Interaction, typed: str) -> Suggestions:
    turn = await _turn(interaction)
    return space_suggestions(turn, typed, await language_of(interaction)) if turn else []


@suggesting
async def routes(interaction: Interaction, typed: str) -> Suggestions:
    turn = await _turn(interaction)
    space = str(interaction.namespace.space or "")
    return route_suggestions(turn, space, typed, await language_of(interaction)) if turn else []


@rail.command(name="place", description=_("Draw one tile, choosing from the legal moves"))
@app_commands.describe(space=_("Where, such as B1"), route=_("Which tile, and which way round"))
@app_commands.autocomplete(space=spaces, route=routes)
@game_option(Purpose.LOOK)
@answered
async def place(reply: Reply, space: ShortText, route: ShortText, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.MOVE)
    player = await turns.peek(reply.games, reply.actor, game_id)
    await _draw(reply, game_id, in_notation(player.turn, space, route, reply.language))


@rail.command(name="draw", description=_("Draw several typed moves, all or none"))
@app_commands.describe(moves=_("Spaces and tiles (north, east, south, west), such as: B1 H.H., B2 HH.."))
@game_option(Purpose.LOOK)
@answered
async def draw(reply: Reply, moves: app_commands.Range[str, 1, 1000], game: GameNumber | None = None) -> None:
    await _draw(reply, await meant(reply, game, Purpose.MOVE), moves)


async def _draw(reply: Reply, game_id: int, text: str) -> None:
    try:
        moves = turns.read(text)
        player = await turns.command(reply.games, reply.actor, game_id, turns.draw(moves))
    except Refused as refusal:
        refusal.reason = spaced(_("Nothing was drawn."), refusal.reason)
        await show_refusal(reply, game_id, refusal)
        return
    assert player.turn
    played = all_of(moves_in_words(player.turn.rewound(len(player.turn.moves) - len(moves)), moves))
    all_drawn = all(isinstance(move, Draw) for move in moves)
    await show(
        reply,
        player,
        note=_("**Drawn:** {moves}.", moves=played) if all_drawn else _("**Played:** {moves}.", moves=played),
    )


@rail.command(name="undo", description=_("Take back your last move, or Done"))
@game_option(Purpose.LOOK)
@answered
async def undo(reply: Reply, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.MOVE)
    await show_change(reply, game_id, turns.command(reply.games, reply.actor, game_id, turns.undo))


@rail.command(name="done", description=_("End your turn"))
@game_option(Purpose.LOOK)
@answered
async def done(reply: Reply, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.MOVE)
    await finish(reply, game_id, turns.command(reply.games, reply.actor, game_id, turns.finish))
