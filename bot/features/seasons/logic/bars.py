"""Barring someone from the bot in one server, and taking them out of what they were playing there."""

from bot.features.seasons.logic import server_posts
from bot.features.seasons.logic.log import moderated_server, record
from bot.features.seasons.queries.moderation import Moderation
from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.values.moderation import Deed, LogEntry
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby import invitations
from bot.host.play.changes import remove_seat
from bot.host.play.rounds import end_early, stop
from bot.model.errors import Damaged, Refused
from bot.model.events import Ended
from bot.model.game import Status
from bot.store.database import Transaction
from rules.phrases import _


async def bar(games: Games, actor: Actor, user_id: int, reason: str = "") -> LogEntry:
    """Records a bar. `carry_out` then takes the person out of their games, or else the next tick does."""
    guild_id = moderated_server(actor)
    if user_id == actor.user_id:
        raise Refused(_("You cannot bar yourself."))
    async with games.write() as transaction:
        await transaction.queries(Seasons).lock(guild_id)
        if not await transaction.queries(Moderation).bar(guild_id, user_id):
            raise Refused(_("They are already barred."))
        if await _are_rivals(games, transaction, guild_id, actor.user_id, user_id):
            raise Refused(
                _("You are playing against them. Leave that game or cup first, or ask another moderator.")
            )
        return await record(transaction, actor, games.now(), Deed.BAR, player_id=user_id, reason=reason)


async def unbar(games: Games, actor: Actor, user_id: int, reason: str = "") -> LogEntry:
    guild_id = moderated_server(actor)
    async with games.write() as transaction:
        await transaction.queries(Seasons).lock(guild_id)
        if user_id == actor.user_id and not actor.organises:
            raise Refused(_("Only another moderator can lift your bar."))
        if not await transaction.queries(Moderation).unbar(guild_id, user_id):
            raise Refused(_("They are not barred."))
        entry = await record(transaction, actor, games.now(), Deed.UNBAR, player_id=user_id, reason=reason)
    await server_posts.refresh(games, guild_id)
    return entry


async def _are_rivals(games: Games, transaction: Transaction, guild_id: int, one: int, other: int) -> bool:
    """True if two people are playing each other, in which case a bar would be a way out of losing."""
    for game in await transaction.games.open_for(other):
        seat = game.seat_of(one)
        if game.guild_id == guild_id and game.status == Status.PLAYING and seat and not seat.left:
            return True
    return any([await feature.are_rivals(transaction, guild_id, one, other) for feature in games.features])


async def carry_out(games: Games, guild_id: int) -> None:
    """Takes newly barred people out of games and cups. A bar stays pending until all of that is done."""
    async with games.read() as transaction:
        pending = await transaction.queries(Moderation).pending_bars(guild_id)
    for user_id in pending:
        for feature in games.features:
            await feature.remove_barred(games, guild_id, user_id)
        await _leave_games(games, guild_id, user_id)
        await invitations.withdraw_all(games, guild_id, user_id)
        async with games.write() as transaction:
            await transaction.queries(Moderation).note_carried_out(guild_id, user_id)


async def _leave_games(games: Games, guild_id: int, user_id: int) -> None:
    """Takes someone out of one of the server's games. A private one, such as the daily, is left alone."""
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
