"""The posts that change when a game on a deal is finished: contests' cards, and servers' daily posts."""

from bot.features.deals.logic import cards, daily_post
from bot.features.deals.queries.contests import Contests
from bot.features.deals.queries.dailies import Dailies
from bot.host.games import Games
from bot.host.owed_work import SendPosts
from bot.model.posts import Owner
from bot.store.database import Transaction
from bot.store.models import StoredGame


async def _servers_listing(transaction: Transaction, game: StoredGame) -> list[int]:
    if game.day is None or not game.host_id:
        return []
    return await transaction.queries(Dailies).servers_listing(game.host_id, [game.day])


async def owe_edits(transaction: Transaction, game: StoredGame) -> None:
    """Owes the edits in the transaction that stores the results, so that no crash can lose them."""
    now = game.results[0].finished_at
    if game.deal:
        await cards.refresh(transaction, await transaction.queries(Contests).codes_ranking(game.id), now)
    if game.day is not None:
        await daily_post.refresh(transaction, await _servers_listing(transaction, game), game.day, now)


async def send_edits(games: Games, game_id: int) -> None:
    game = await games.load(game_id)
    async with games.read() as transaction:
        codes = await transaction.queries(Contests).codes_ranking(game_id)
        servers = await _servers_listing(transaction, game)
    games.owed_work += map(SendPosts, (*map(cards.owner_of, codes), *map(Owner.server, servers)))
