"""The panel's Menu. All but the score are open to anyone who may watch the game."""

from bot.chat.panel import menu as screens
from bot.chat.panel.showing import show
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.host import preferences
from bot.host.play import turns
from bot.model.errors import Refused
from bot.model.game import GameView, SeatView
from rules.phrases import _


@on_tap("score")
async def score(reply: Reply, game: int) -> None:
    player = await turns.peek(reply.games, reply.actor, game)
    if player.turn:
        await reply.in_place(await reply.paint_board(screens.score, player))
    else:
        await show(reply, player)


@on_tap("boards")
async def boards(reply: Reply, game: int, round: int, seat: int) -> None:
    found, viewer = await _watched(reply, game)
    in_words = await preferences.text_boards(reply.games, reply.actor)
    await reply.in_place(
        await reply.paint_board(screens.boards, found, viewer, round, seat, in_words=in_words)
    )


@on_tap("odds")
async def dice(reply: Reply, game: int) -> None:
    found, viewer = await _watched(reply, game)
    in_words = await preferences.text_boards(reply.games, reply.actor)
    await reply.in_place(await reply.paint_board(screens.dice, found, viewer, in_words=in_words))


@on_tap("ownrules")
async def rules(reply: Reply, game: int) -> None:
    await reply.in_place(screens.rules(*await _watched(reply, game)))


async def _watched(reply: Reply, game_id: int) -> tuple[GameView, SeatView | None]:
    game = await reply.watch(game_id)
    if not game.round:
        raise Refused(_("Game {game} has not started, so it has no boards.", game=game_id))
    return game, game.seat_of(reply.actor.user_id)
