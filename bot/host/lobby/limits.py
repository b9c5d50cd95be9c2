"""How many games may be open, and in which channels."""

from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lookup import IDLE_AFTER
from bot.model.errors import Advice, Barred, NotHere, Refused
from bot.model.kinds import Kind
from bot.store.database import Transaction
from rules.phrases import _

GAMES_A_PERSON, GAMES_A_SERVER = 50, 1000


def require_bot_here(actor: Actor) -> None:
    if actor.bot_absent and actor.guild_id:
        raise Refused(
            _(
                "This server has my commands, but not me, so I cannot post a game here. An admin can add "
                "me with my invite link."
            )
        )
    if actor.bot_absent:
        raise Refused(_("A table needs a server that has added me."), Advice.SOLO_INSTEAD)


def require_server(actor: Actor) -> int:
    """The id of the server in which a table would be opened."""
    require_bot_here(actor)
    if not actor.guild_id:
        raise Refused(_("A table needs a server that has added me."), Advice.SOLO_INSTEAD)
    return actor.guild_id


async def check_not_barred(transaction: Transaction, actor: Actor, guild_id: int | None) -> None:
    """Refuses someone whom a server has barred. It is named, since a direct message can reach its games."""
    if guild_id and actor.user_id in await transaction.servers.barred(guild_id):
        raise Barred


async def check_channel(transaction: Transaction, actor: Actor) -> None:
    await check_not_barred(transaction, actor, actor.guild_id)
    if actor.only_private_answers:
        raise Refused(_("Without the Use External Apps permission here, only you can see my answers."))
    allowed = (await transaction.servers.get(actor.guild_id)).channels if actor.guild_id else ()
    if allowed and actor.channel_id not in allowed and actor.parent_id not in allowed:
        raise NotHere(allowed)


async def check_room(transaction: Transaction, actor: Actor, kind: Kind, now: int) -> None:
    """Refuse a new game that would pass a limit, or that the server does not want here."""
    await check_not_barred(transaction, actor, actor.guild_id)
    await check_person(transaction, actor, now)
    if kind.traits.posted:
        require_bot_here(actor)
    if actor.guild_id and kind.traits.posted:
        await check_channel(transaction, actor)
        if await transaction.games.count_active_on(actor.guild_id, now - IDLE_AFTER) >= GAMES_A_SERVER:
            raise Refused(
                _(
                    "This server has {limit:,} open games, which is the limit. Finish or end one first.",
                    limit=GAMES_A_SERVER,
                )
            )


async def check_person(transaction: Transaction, actor: Actor, now: int) -> None:
    if await transaction.games.count_active_for(actor.user_id, now - IDLE_AFTER) >= GAMES_A_PERSON:
        raise Refused(
            _(
                "You are in {limit} open games, which is the limit. Finish or leave one first.",
                limit=GAMES_A_PERSON,
            ),
            Advice.LIST_GAMES,
        )


async def check_new_lobby(games: Games, actor: Actor) -> None:
    """Checks the limits before a lobby's thread is made. It takes the request, so one process makes it."""
    async with games.write() as transaction:
        await check_room(transaction, actor, Kind.MULTIPLAYER, games.now())


async def check_public_post(games: Games, actor: Actor) -> None:
    async with games.read() as transaction:
        await check_channel(transaction, actor)
