"""The other games in which it is someone's turn."""

from math import inf

from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.game import AnyGame, GameView, Status


async def waiting_for(games: Games, actor: Actor, *, besides: GameView) -> list[GameView]:
    """Lists them, the most urgent first. A game that holds nobody up is offered only after a lesson."""
    async with games.read(one_statement=True) as transaction:
        found = await transaction.games.open_for(actor.user_id)

    def waits(game: AnyGame) -> bool:
        seat = game.seat_of(actor.user_id)
        if game.id == besides.id or game.status != Status.PLAYING or game.damaged or not seat or seat.done:
            return False
        return len(game.people) > 1 or (besides.traits.guided and not game.traits.guided)

    waiting = sorted(filter(waits, found), key=lambda game: (game.deadline or inf, -game.id))
    return [game.view() for game in waiting]
