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

A_YEAR, YEAR = 30 * DAY, 365 * DAY


def time_left(person: Person, now: int) -> int:
    """A part of an hour counts whole, or there would be no end to them."""
    spans = (end - max(start, now - YEAR) for start, end in person.holidays)
    return max(0, A_YEAR - sum(ceil(span / HOUR) * HOUR for span in spans if span > 0))


async def set_end(transaction: Transaction, user_id: int, until: int, now: int) -> None:
    """Begin a holiday, or move the end of the one under way. `now` ends it. `tell_games` is then owed."""
    person = await transaction.people.lock(user_id)
    past = [(start, end) for start, end in person.holidays if end > now - YEAR]
    start = min(past.pop()[0], now) if person.holiday_until(now) else now
    person.holidays = tuple(past)
    if until > now and until > (latest := start + time_left(person, now)):
        raise Refused(
            _(
                "That is more holiday than you have left: {time}, of {most} in any year.",
                time=in_words(max(0, latest - now) // HOUR * HOUR),
                most=in_words(A_YEAR),
            )
        )
    taken = (*past, (start, until)) if until > start else person.holidays
    await transaction.people.change(user_id, holidays=taken, alarm_at=now)


async def tell_games(games: Games, user_id: int, *, present: bool = False) -> None:
    """Someone who is `present` needs no ping to say that their clocks run again."""
    async with games.read() as transaction:
        told = (await transaction.people.among([user_id]))[user_id].holidays
        tables = [game.id for game in await transaction.games.open_for(user_id) if game.traits.clocked]
    for game_id in tables:
        with suppress(Damaged, Refused):
            async with games.lock(game_id) as locked:
                seat = locked.game.seat_of(user_id)
                if seat and locked.game.status == Status.PLAYING:
                    person = (await locked.transaction.people.among([user_id]))[user_id]
                    locked.set_holiday(seat, person.holiday_until(locked.now), present=present)
    async with games.write() as transaction:
        await transaction.people.clear_alarm(user_id, told)


async def ring(games: Games, user_id: int, now: int) -> None:
    """The process that should have told their games may have died."""
    await tell_games(games, user_id)
