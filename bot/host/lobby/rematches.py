"""Playing a game again, with the same settings and the same people."""

from dataclasses import replace

from bot.host.access import require_seat
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lobby.invitations import new_challenge, willing
from bot.host.lobby.opening import new_lobby, new_solo
from bot.host.lobby.seating import seat_computer, take_seat
from bot.host.play.locked_game import LockedGame, ids
from bot.model.errors import Refused
from bot.model.game import GameView
from bot.model.options import Start
from bot.model.table_setup import Setup
from bot.store.models import StoredGame
from rules.phrases import _


async def what_it_would_do(games: Games, actor: Actor, game_id: int) -> tuple[bool, bool]:
    """Whether a rematch would be a new game, and whether it would ping anyone."""
    async with games.read() as transaction:
        old = await transaction.games.get(game_id)
        again = await transaction.games.get(old.rematch_id) if old and old.rematch_id else None
    opens = not (again and again.open)
    return opens, opens and bool(old and ids(old.seats, but=actor.user_id))


async def _new_table(changes: GameChanges, actor: Actor, old: StoredGame, removed: set[int]) -> LockedGame:
    """A lobby for the same people, until its host opens it to others. For two, it is a challenge."""
    invited = tuple(user for user in ids(old.seats) if user not in removed)
    others = tuple(user for user in invited if user != actor.user_id)
    setup = Setup(titled_by=old.setup.titled_by, invited=invited)
    if len(old.seats) == 2 and others:
        pinged = await willing(changes.transaction, old.guild_id, others, changes.now)
        return await new_challenge(changes, actor, old.options, replace(setup, invited=others), pinged)
    stayed = [user for user in ids(old.people, but=actor.user_id) if user in invited]
    pinged = await willing(changes.transaction, old.guild_id, stayed, changes.now)
    return await new_lobby(changes, actor, replace(old.options, invite=True, start=Start()), setup, pinged)


async def rematch(games: Games, actor: Actor, game_id: int) -> GameView:
    """The same game again. The first to ask invites the others, and whoever asks next joins that lobby."""
    async with games.change() as changes:
        old = (await changes.lock(game_id)).game
        require_seat(old, actor)
        if old.open or not old.traits.rematches:
            raise Refused(_("Game {game} cannot be played again yet.", game=old.id))
        if old.traits.shared and old.channel_id != actor.channel_id:
            raise Refused(
                _(
                    "A rematch opens in the channel where game {game} was played. Press Rematch there.",
                    game=old.id,
                )
            )
        removals = changes.transaction.removals
        if await removals.includes(old.id, actor.user_id):
            raise Refused(
                _("You were removed from game {game}, so you cannot join its rematch.", game=old.id)
            )
        again = await changes.transaction.games.get(old.rematch_id) if old.rematch_id else None
        if again and again.open:
            if again.seat_of(actor.user_id):
                return again.view()
            locked = await changes.lock(again.id)
            await take_seat(locked, actor)
            return locked.game.view()
        computers = [seat.level for seat in old.seats if seat.level and not seat.left]
        earlier = [old.id, again.id] if again else [old.id]
        removed = {user for user in ids(old.seats) for id in earlier if await removals.includes(id, user)}
        if actor.user_id in removed:
            raise Refused(
                _(
                    "You were removed from the rematch of game {game}, so you cannot join another.",
                    game=old.id,
                )
            )
        if not old.traits.shared:
            locked = await new_solo(changes, actor, old.options, computers)
        else:
            locked = await _new_table(changes, actor, old, removed)
            for level in computers:
                seat_computer(locked, level)
            for id in earlier:
                await removals.carry_over(id, locked.game.id)
        old.rematch_id = locked.game.id
    return locked.game.view()
