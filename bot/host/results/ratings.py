"""What a game's results do to its server's ratings and best scores."""

from openskill.models import PlackettLuce

from bot.model.results import Member
from bot.store.database import Transaction
from bot.store.models import StoredGame

_MODEL = PlackettLuce()
NEWCOMER = Member(0, 0, "", _MODEL.mu, _MODEL.sigma).rating


async def record_results(transaction: Transaction, game: StoredGame) -> None:
    """Runs in the transaction that ends a game, so it happens exactly once."""
    if game.guild_id:
        await _update_standings(transaction, game, game.guild_id)
    await transaction.standings.add_results(game.results)


async def _update_standings(transaction: Transaction, game: StoredGame, guild_id: int) -> None:
    # In order of id, so that two games ending at once cannot deadlock.
    members: dict[int | None, Member] = {}
    for user_id, name in sorted((seat.user_id, seat.name) for seat in game.seats if seat.user_id):
        newcomer = Member(guild_id, user_id, name, _MODEL.mu, _MODEL.sigma)
        members[user_id] = await transaction.standings.lock_member(newcomer)
    for result in game.results:
        if result.user_id and result.ranked:
            await transaction.standings.note_score(guild_id, result.user_id, game.variant, result.total)

    if not (rated := [result for result in game.results if result.rated]):
        return
    # Someone who has since been forgotten counts as a newcomer, so that it costs their opponents nothing.
    before = [members.get(result.user_id) for result in rated]
    teams = _MODEL.rate(
        [[_MODEL.rating(known.mu, known.sigma) if known else _MODEL.rating()] for known in before],
        ranks=[float(result.place) for result in rated],
    )
    for result, (after,) in zip(rated, teams, strict=True):
        if member := members.get(result.user_id):
            old = member.rating
            member.mu, member.sigma = after.mu, after.sigma
            result.rating, result.rating_change = member.rating, member.rating - old
            member.games += 1
            member.wins += result.won
            await transaction.standings.save_member(member)
