"""Reminding people of the daily: at most one direct message a day, until they stop it or stop playing."""

from bot.features.deals.logic.deals import attempt_forgotten
from bot.features.deals.queries.deals import Deals
from bot.features.deals.queries.reminders import Reminders
from bot.features.deals.values import Reminder
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.owed_work import SendPosts
from bot.model.events import FeaturePost
from bot.model.numbers import DAY, HOUR
from bot.model.posts import Owner, OwnerKind, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredPost
from bot.times.quiet_hours import quiet_until

TOPIC = "daily_reminder"
"""The topic of a reminder's post. Its subject is its reader's id."""
MOST_UNANSWERED = 7
LATEST_TIME = 22 * HOUR
"""The latest time of day, by UTC, for which a reminder is set. It leaves two hours in which to play."""


def _owner(user_id: int) -> Owner:
    return Owner(OwnerKind.SUBSCRIBER, user_id)


def _next_time(reminder: Reminder, now: int) -> int:
    """The first moment after now that has the reminder's time of day."""
    return now + ((reminder.time_of_day - now) % DAY or DAY)


async def find(games: Games, user_id: int) -> Reminder | None:
    async with games.read() as transaction:
        return await transaction.queries(Reminders).get(user_id)


async def start(games: Games, actor: Actor) -> Reminder:
    """Reminds someone at this time of day from tomorrow on. Asking again moves the time."""
    now = games.now()
    reminder = Reminder(actor.user_id, min(now % DAY, LATEST_TIME), last_day=now // DAY)
    reminder.alarm_at = (now // DAY + 1) * DAY + reminder.time_of_day
    async with games.write() as transaction:
        before = await transaction.queries(Reminders).lock(actor.user_id)
        reminder.channel_id = actor.channel_id if actor.guild_id else (before or reminder).channel_id
        await transaction.queries(Reminders).save(reminder)
    return reminder


async def stop(games: Games, user_id: int) -> None:
    async with games.write() as transaction:
        await forget(transaction, user_id)


async def forget(transaction: Transaction, user_id: int) -> None:
    """Deletes someone's reminder, and any message of it that has yet to be sent."""
    await transaction.queries(Reminders).delete(user_id)
    await transaction.posts.delete_all(_owner(user_id))


async def note_played(transaction: Transaction, user_id: int) -> None:
    """Counts the start of a daily as an answer, and takes back a message that has yet to be sent."""
    if reminder := await transaction.queries(Reminders).lock(user_id):
        reminder.unanswered = 0
        await transaction.queries(Reminders).save(reminder)
        await transaction.posts.delete_all(_owner(user_id))


async def ring(games: Games, user_id: int, now: int) -> None:
    """Owes today's message if it is wanted, and sets the next alarm. Quiet hours put it off."""
    async with games.write() as transaction:
        reminders, today = transaction.queries(Reminders), now // DAY
        reminder = await reminders.lock(user_id)
        if not reminder or reminder.alarm_at > now:
            return  # It was stopped meanwhile, or another process has rung it.
        if reminder.unanswered >= MOST_UNANSWERED and reminder.last_day < today:
            await forget(transaction, user_id)
            return
        person = (await transaction.people.among([user_id]))[user_id]
        morning = quiet_until(person, now)
        reminder.alarm_at = morning or _next_time(reminder, now)
        wanted = not morning and reminder.last_day < today and not person.holiday_until(now)
        if wanted and not await _has_begun(transaction, user_id, today):
            reminder.last_day, reminder.unanswered = today, reminder.unanswered + 1
            event = FeaturePost(TOPIC, user_id, None, 0, expires_at=(today + 1) * DAY)
            post = StoredPost(
                _owner(user_id), PostKind.ANNOUNCEMENT, users=(user_id,), direct=True, event=event, due_at=now
            )
            await transaction.posts.add([post])
            games.owed_work.append(SendPosts(post.owner))
        await reminders.save(reminder)


async def _has_begun(transaction: Transaction, user_id: int, day: int) -> bool:
    if not (deal := await transaction.queries(Deals).of_day(day)):
        return False
    attempt = await transaction.queries(Deals).first_attempt(deal, user_id)
    return bool(attempt) or await attempt_forgotten(transaction, deal, user_id)
