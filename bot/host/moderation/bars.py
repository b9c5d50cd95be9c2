"""Barring someone from the bot in one server, and taking them out of what they were playing there."""

from contextlib import suppress

from bot.host.actor import Actor
from bot.host.cups.entries import take_out
from bot.host.cups.locked_cup import lock_cup
from bot.host.games import Games
from bot.host.moderation.log import moderated_server, record
from bot.host.play import invitations
from bot.host.play.changes import remove_seat
from bot.host.play.rounds import end_early, stop
from bot.model.cups import Out, Phase
from bot.model.errors import Damaged, Refused
from bot.model.events import Ended
from bot.model.game import Status
from bot.model.moderation import Deed, LogEntry
from bot.store.database import Transaction
from rules.phrases import _


async def barred(games: Games, guild_id: int) -> set[int]:
    async with games.read() as transaction:
        return await transaction.moderation.barred(guild_id)


async def bar(games: Games, actor: Actor, user_id: int, reason: str = "") -> LogEntry:
    """`carry_out` must follow. If it never does, the clock sees to it."""
    guild_id = moderated_server(actor)
    if user_id == actor.user_id:
        raise Refused(_("You cannot bar yourself."))
    async with games.write() as transaction:
        await transaction.seasons.lock(guild_id)
        if not await transaction.moderation.bar(guild_id, user_id):
            raise Refused(_("They are already barred."))
        if await _are_rivals(transaction, guild_id, actor.user_id, user_id):
            raise Refused(
                _("You are playing against them. Leave that game or cup first, or ask another moderator.")
            )
        return await record(transaction, actor, games.now(), Deed.BAR, player_id=user_id, reason=reason)


async def unbar(games: Games, actor: Actor, user_id: int, reason: str = "") -> LogEntry:
    guild_id = moderated_server(actor)
    async with games.write() as transaction:
        await transaction.seasons.lock(guild_id)
        if user_id == actor.user_id and not actor.organises:
            raise Refused(_("Only another moderator can lift your bar."))
        if not await transaction.moderation.unbar(guild_id, user_id):
            raise Refused(_("They are not barred."))
        return await record(transaction, actor, games.now(), Deed.UNBAR, player_id=user_id, reason=reason)


async def _are_rivals(transaction: Transaction, guild_id: int, one: int, other: int) -> bool:
    """Or a bar would be a way out of losing."""
    for game in await transaction.games.open_for(other):
        seat = game.seat_of(one)
        if game.guild_id == guild_id and game.status == Status.PLAYING and seat and not seat.left:
            return True
    for cup_id in {*await transaction.cups.entered_by(one)} & {*await transaction.cups.entered_by(other)}:
        cup = await transaction.cups.get(cup_id)
        if cup and cup.guild_id == guild_id and cup.open and cup.phase != Phase.SIGN_UP:
            both = (cup.entrant_of(one), cup.entrant_of(other))
            if all(each and not (each.gone or cup.is_eliminated(each.number)) for each in both):
                return True
    return False


async def carry_out(games: Games, guild_id: int) -> None:
    """One game or cup at a time. A bar stays pending until the last, so a crash loses nothing."""
    async with games.read() as transaction:
        pending = await transaction.moderation.pending_bars(guild_id)
    for user_id in pending:
        await _leave_cups(games, guild_id, user_id)
        await _leave_games(games, guild_id, user_id)
        await invitations.withdraw_all(games, guild_id, user_id)
        async with games.write() as transaction:
            await transaction.moderation.note_carried_out(guild_id, user_id)


async def _leave_cups(games: Games, guild_id: int, user_id: int) -> None:
    async with games.read() as transaction:
        entered = [await transaction.cups.get(id) for id in await transaction.cups.entered_by(user_id)]
    for cup_id in [cup.id for cup in entered if cup and cup.guild_id == guild_id and cup.open]:
        with suppress(Damaged, Refused):
            async with lock_cup(games, cup_id) as locked:
                cup, entrant = locked.cup, locked.cup.entrant_of(user_id)
                if cup.open and entrant and not (entrant.gone or cup.is_eliminated(entrant.number)):
                    await take_out(
                        locked, entrant, Out.WITHDRAWN if cup.phase == Phase.SIGN_UP else Out.DISQUALIFIED
                    )


async def _leave_games(games: Games, guild_id: int, user_id: int) -> None:
    """A private game, such as the daily, is not the server's to end: they can finish it elsewhere."""
    async with games.read() as transaction:
        playing = await transaction.games.open_for(user_id)
    for game_id in [game.id for game in playing if game.guild_id == guild_id and game.traits.posted]:
        try:
            async with games.lock(game_id) as locked:
                game, seat = locked.game, locked.game.seat_of(user_id)
                if game.open and seat and not seat.left:
                    if game.traits.shared:
                        await remove_seat(locked, seat)
                    else:
                        end_early(locked, Ended(None), user_id)
        except Damaged:
            async with games.lock(game_id, even_if_damaged=True) as locked:
                stop(locked, Status.ENDED)
        except Refused:
            pass  # Deleted since it was listed.
