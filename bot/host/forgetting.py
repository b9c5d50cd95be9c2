"""Forgetting a person. Shared games stay whole, and marks keep it from being a way to cheat."""

from bot.host.actor import Actor
from bot.host.delivery import upkeep
from bot.host.games import Games
from bot.host.lobby import invitations
from bot.host.owed_work import SendPosts
from bot.host.play.changes import vacate
from bot.host.play.locked_game import LockedGame
from bot.host.play.rounds import stop
from bot.host.replay import rounds_finished
from bot.model.errors import Damaged
from bot.model.game import Status
from bot.model.posts import Owner
from bot.store import marks
from bot.store.database import Transaction
from bot.store.touch_board import TouchBoardQueries


async def forget(games: Games, actor: Actor) -> None:
    """Takes a person out of whatever is open, and then deletes all that is theirs."""
    user_id = actor.user_id
    for feature in games.features:
        await feature.withdraw(games, user_id)
    async with games.read() as transaction:
        playing = await transaction.games.ids_with_a_seat_for(user_id)
    for game_id in playing:
        try:
            async with games.lock(game_id) as locked:
                await _give_up_seat(locked, user_id)
        except Damaged:
            async with games.lock(game_id, even_if_damaged=True) as locked:
                stop(locked, Status.ENDED)
    await invitations.forget(games, user_id)
    async with games.write() as transaction:
        pinging = await transaction.posts.games_that_ping(user_id)
        # Games, then the features' own rows, then posts: the order in which everything else takes its locks.
        await transaction.people.leave_shared_games(user_id)
        for feature in games.features:
            await feature.forget(games, transaction, user_id)
        await transaction.removals.forget(user_id)
        await transaction.people.forget(user_id)
        await transaction.queries(TouchBoardQueries).forget(user_id)
        await transaction.languages.forget(Owner.person(user_id))
        owners = [*map(Owner.game, pinging), Owner.person(user_id)]
        for owner in owners:
            await _stop_pinging(transaction, owner, user_id, games.now())
        refreshed = sorted({*pinging, *playing})  # These posts lose the name.
        await transaction.posts.refresh(refreshed, games.now())
    games.owed_work += map(SendPosts, {*owners, *map(Owner.game, refreshed)})


async def _give_up_seat(locked: LockedGame, user_id: int) -> None:
    """Leaves a game. A seat that finished no round is freed, and its person cannot take another."""
    game, seat = locked.game, locked.game.seat_of(user_id)
    if not seat or not game.open:
        return
    if not seat.left:
        await vacate(locked, seat)
    if game.status == Status.PLAYING and not game.traits.in_step:
        await locked.transaction.marks.add(marks.left(game.id), user_id)
        if not rounds_finished(seat):
            locked.free_seat(seat)


async def _stop_pinging(transaction: Transaction, owner: Owner, user_id: int, now: int) -> None:
    for post in await transaction.posts.lock_queue(owner):
        if post.direct and user_id in post.users:
            await upkeep.retire(transaction.posts, post, now)
        else:
            post.users = tuple(user for user in post.users if user != user_id)
            await transaction.posts.save(post)
