"""The tables at which someone could take a seat."""

from collections.abc import Callable

from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.admission import admits, takes_players
from bot.host.lookup import lobbies_here
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, GameView
from rules.phrases import _

MOST_LISTED = 10


async def tables_to_join(games: Games, actor: Actor, sees: Callable[[AnyGame], bool]) -> list[GameView]:
    """Best first: the lobbies here, the games in play here, and the server's other lobbies that they see."""
    async with games.read() as transaction:
        here = await transaction.games.open_under(actor.guild_id, actor.channel_id)
        here.sort(key=lambda game: (game.round, game.channel_id != actor.channel_id))
        others = await transaction.games.lobbies_on(actor.guild_id) if actor.guild_id else []
        tables = {game.id: game for game in (*here, *filter(sees, others))}.values()
        found: list[GameView] = []
        for game in tables:
            if len(found) < MOST_LISTED and _has_room_for(game, actor):
                barred = await transaction.removals.includes(game.id, actor.user_id)
                found += [] if barred else [game.view()]
    return found


def _has_room_for(game: AnyGame, actor: Actor) -> bool:
    sound = not game.damaged and not game.trouble
    return sound and takes_players(game) and admits(game, actor.user_id) and not game.seat_of(actor.user_id)


async def choose(games: Games, actor: Actor, sees: Callable[[AnyGame], bool]) -> int | list[GameView]:
    """The table here that they must mean, even if it can only say why they cannot join; or else a list."""
    found = await tables_to_join(games, actor, sees)
    near = found[0] if found and actor.channel_id in (found[0].channel_id, found[0].parent_id) else None
    if near and not near.round:
        return near.id
    async with games.read() as transaction:
        lobbies = await lobbies_here(transaction, actor)
    if seated := next((game for game in lobbies if game.seat_of(actor.user_id)), None):
        return seated.id
    if near and (near.round == 1 or len(found) == 1):
        return near.id
    if not (found or lobbies):
        raise Refused(_("No lobby that you can join is open in this server."), Advice.OPEN_A_TABLE)
    return found or min(lobbies, key=lambda game: game.channel_id != actor.channel_id).id
