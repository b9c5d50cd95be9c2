"""Deals and first attempts. The daily is a deal with a day, and a contest is a deal with a code."""

from random import Random

from bot.features.deals.queries.deals import Deals
from bot.features.deals.values import Deal
from bot.host.ranking import DAILY_GRACE
from bot.model.numbers import DAY
from bot.store.database import Transaction
from bot.store.models import StoredGame
from rules import BASE, Longest


def deal_in(game: StoredGame) -> Deal:
    return Deal(game.variant, game.longest, game.deal or game.rolls, game.day)


def last_closed_day(now: int) -> int:
    """The latest day whose daily no longer ranks, so that its dice may be played again."""
    return (now - DAILY_GRACE) // DAY - 1


async def of_day(transaction: Transaction, day: int, dice: Random) -> Deal:
    """A day's deal, which is rolled when it is first asked for."""
    deals = transaction.queries(Deals)
    while not (deal := await deals.of_day(day)):
        rolls = tuple(str(BASE.roll(dice)) for _round in range(BASE.rounds))
        await deals.add(Deal(BASE.name, Longest.CLASSIC, rolls, day))
    return deal


def _played(key: str) -> str:
    """The subject of the marks for forgotten people who had their first attempt at a deal."""
    return f"played {key}"


async def attempt_forgotten(transaction: Transaction, deal: Deal, user_id: int) -> bool:
    """True if someone had their first attempt at a deal, and then asked to be forgotten."""
    return await transaction.marks.has(_played(deal.key), user_id)


async def forget_attempts(transaction: Transaction, user_id: int) -> None:
    """Replaces someone's first attempts with marks, so that being forgotten gives them no second."""
    for key in await transaction.queries(Deals).forget(user_id):
        await transaction.marks.add(_played(key), user_id)
