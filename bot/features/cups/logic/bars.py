"""What a server's bar on someone means for its cups."""

from contextlib import suppress

from bot.features.cups.logic.entries import take_out
from bot.features.cups.logic.locked_cup import lock_cup
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Out, Phase
from bot.host.games import Games
from bot.model.errors import Damaged, Refused
from bot.store.database import Transaction


async def remove_barred(games: Games, guild_id: int, user_id: int) -> None:
    """Takes someone whom a server has barred out of its open cups."""
    async with games.read() as transaction:
        entered = [
            await transaction.queries(CupQueries).get(id)
            for id in await transaction.queries(CupQueries).entered_by(user_id)
        ]
    for cup_id in [cup.id for cup in entered if cup and cup.guild_id == guild_id and cup.open]:
        with suppress(Damaged, Refused):
            async with lock_cup(games, cup_id) as locked:
                cup, entrant = locked.cup, locked.cup.entrant_of(user_id)
                if cup.open and entrant and not (entrant.gone or cup.is_eliminated(entrant.number)):
                    await take_out(
                        locked, entrant, Out.WITHDRAWN if cup.phase == Phase.SIGN_UP else Out.DISQUALIFIED
                    )


async def are_rivals(transaction: Transaction, guild_id: int, one: int, other: int) -> bool:
    """True if both are still in one of the server's cups that has started."""
    for cup_id in {*await transaction.queries(CupQueries).entered_by(one)} & {
        *await transaction.queries(CupQueries).entered_by(other)
    }:
        cup = await transaction.queries(CupQueries).get(cup_id)
        if cup and cup.guild_id == guild_id and cup.open and cup.phase != Phase.SIGN_UP:
            both = (cup.entrant_of(one), cup.entrant_of(other))
            if all(each and not (each.gone or cup.is_eliminated(each.number)) for each in both):
                return True
    return False
