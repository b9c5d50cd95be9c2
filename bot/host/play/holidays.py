"""A person's holidays, for which their slow games wait.

They are stored with the person, and each seat has a copy of the end, so a game needs only its own lock.
"""

from contextlib import suppress
from math import ceil

from bot.host.games import Games
from bot.model.errors import Damaged, Refused
from bot.model.game import Status
from bot.model.numbers import DAY, HOUR
from bot.model.preferences import Person
from bot.store.database import Transaction
from bot.words.durations import in_words
from rules.phrases import _

HOLIDAY_ALLOWANCE, YEAR = 30 * DAY, 365 * DAY


def time_left(person: Person, now: int) -> int:
    """What is left of a person's allowance. Each day begun counts whole, since any holiday gives a day."""
    days = (
        max(1, ceil((end - max(start, now - YEAR)) / DAY))
        for start, end in person.holidays
        if end > now - YEAR
    )
    return max(0, HOLIDAY_ALLOWANCE - DAY * sum(days))


async def set_end(transaction: Transaction, user_id: int, until: int, now: int) -> None:
    """Begins a holiday, or moves its end. An `until` of now ends it. `tell_games` must follow."""
    person = await transaction.people.lock(user_id)
    past = [(start, end) for start, end in person.holidays if end > now - YEAR]
    under_way = person.holiday_until(now)
    start = min(past.pop()[0], now) if under_way else now
    person.holidays = tuple(past)
    if until > now and until > (latest := start + time_left(person, now)):
        raise Refused(
            _(
                "That is more holiday than you have left: {time}, of {most} in any year.",
                time=in_words(max(0, latest - now) // HOUR * HOUR),
                most=in_words(HOLIDAY_ALLOWANCE),
            )
        )
    taken = (*past, (start, until)) if under_way or until > now else person.holidays
    await transaction.people.change(user_id, holidays=taken, alarm_at=now)


async def tell_games(games: Games, user_id: int) -> None:
    """Copies the end of a person's holiday to their seats, one game at a time."""
    async with games.read() as transaction:
        told = (await transaction.people.among([user_id]))[user_id].holidays
        tables = [game.id for game in await transaction.games.open_for(user_id) if game.traits.clocked]
    for game_id in tables:
        with suppress(Damaged, Refused):
            async with games.lock(game_id) as locked:
                seat = locked.game.seat_of(user_id)
                if seat and locked.game.status == Status.PLAYING:
                    person = (await locked.transaction.people.among([user_id]))[user_id]
                    locked.set_holiday(seat, person.holiday_until(locked.now))
    async with games.write() as transaction:
        await transaction.people.clear_alarm(user_id, told)


async def ring(games: Games, user_id: int, now: int) -> None:
    """Tells a person's games of their holiday, in case the process that should have has died."""
    await tell_games(games, user_id)
