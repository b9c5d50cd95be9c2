"""Finding someone an opponent: a seat at the longest-waiting open duel, or else a duel of their own."""

from collections.abc import Callable
from dataclasses import replace

from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lobby import terms
from bot.host.lobby.limits import check_not_barred
from bot.host.lobby.opening import new_lobby
from bot.host.lobby.seating import take_seat
from bot.host.replay import is_damaged
from bot.model.errors import AlreadyWaiting
from bot.model.game import AnyGame, GameView, Status
from bot.model.options import Options, Start
from bot.model.table_setup import Setup
from bot.store.models import StoredGame


async def find_opponent(
    games: Games, actor: Actor, sees: Callable[[AnyGame], bool], check_place: Callable[[], None]
) -> GameView:
    """Returns a duel that has started, or a new one that waits. Raises AlreadyWaiting if they have one.

    `sees` says whether they can see a game's channel. `check_place` refuses if no lobby can be posted here.
    """
    guild_id = actor.guild_id or 0
    while True:
        async with games.change() as changes:
            # The lock makes two people who ask at once take turns, so that the second finds the first.
            server = await changes.transaction.servers.lock(guild_id)
            await check_not_barred(changes.transaction, actor, guild_id)
            lobbies = await changes.transaction.games.lobbies_on(guild_id)
            duels = [game for game in reversed(lobbies) if _is_open_duel(game, changes.now) and sees(game)]
            if not (found := await _first_to_join(changes, duels, actor)):
                if own := next((game for game in duels if game.seat_of(actor.user_id)), None):
                    raise AlreadyWaiting(game_id=own.id)
                check_place()
                options = Options(pace=server.pace, seats=2, start=Start(when_full=True))
                return (await new_lobby(changes, actor, options, Setup(), unattended=True)).game.view()
        # Other requests lock a game before its server, so this one must not hold both the other way round.
        async with games.lock(found.id) as locked:
            if _is_open_duel(locked.game, locked.now) and not locked.game.seat_of(actor.user_id):
                await take_seat(locked, replace(actor, channel_id=locked.game.channel_id))
                return locked.game.view()


def _is_open_duel(game: StoredGame, now: int) -> bool:
    """True for a lobby of two seats that is open to all, and starts as soon as a second person sits down."""
    options = game.options
    if game.status != Status.LOBBY or game.trouble or is_damaged(game) or (game.deadline or now + 1) <= now:
        return False
    open_to_all = options.seats == 2 and options.start.when_full and not options.invite
    return open_to_all and len(game.seats) == len(game.people) == 1 and not terms.unready(game)


async def _first_to_join(changes: GameChanges, duels: list[StoredGame], actor: Actor) -> StoredGame | None:
    removals = changes.transaction.removals
    for game in duels:
        if not game.seat_of(actor.user_id) and not await removals.includes(game.id, actor.user_id):
            return game
    return None
