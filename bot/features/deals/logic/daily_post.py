"""A server's post for each daily: yesterday's podium, and who has finished this one so far."""

from dataclasses import dataclass

from bot.features.deals.logic.streaks import run_ending_on
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.values import DailyEntry
from bot.host.games import Games
from bot.host.owed_work import SendPosts
from bot.model.events import FeaturePost
from bot.model.game import GameView
from bot.model.numbers import DAY
from bot.model.posts import Owner, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredPost

TOPIC = "daily"
"""The topic of the post. Its subject is its day."""
PODIUM, MOST_NAMED = 3, 20


@dataclass(frozen=True, slots=True)
class DailyPost:
    """All that the post may show. It has no score, die or board of its own day."""

    day: int
    finishers: list[tuple[str, int]]
    """The names and streaks of the latest to finish, earliest first."""
    finished: int
    """How many have finished, named or not."""
    podium: list[DailyEntry]
    winner: GameView | None
    """The best game of the day before."""


async def load(games: Games, guild_id: int, day: int) -> DailyPost:
    async with games.read() as transaction:
        dailies = transaction.queries(Dailies)
        latest, finished = await dailies.finishers(guild_id, day, MOST_NAMED)
        days = await dailies.days_played([*latest])
        podium = await dailies.podium(guild_id, day - 1, PODIUM)
        winner = await transaction.games.get(podium[0].game_id) if podium else None
    finishers = [(name, run_ending_on(day, days[user_id])) for user_id, name in latest.items()]
    return DailyPost(day, finishers, finished, podium, winner.view() if winner else None)


async def _posts(transaction: Transaction, guild_id: int) -> list[tuple[int, StoredPost]]:
    """Locks a server's daily posts, and returns each with its day."""
    return [
        (post.event.subject, post)
        for post in await transaction.posts.lock_queue(Owner.server(guild_id))
        if isinstance(post.event, FeaturePost) and post.event.topic == TOPIC
    ]


async def owe(games: Games, guild_id: int, now: int) -> None:
    """Owes a server today's post. Yesterday's can still be edited, and the outbox drops any older."""
    owner, today = Owner.server(guild_id), now // DAY
    async with games.write() as transaction:
        server = await transaction.servers.lock(guild_id)
        if server.daily_channel_id and server.daily_posted not in (today, today + 1):
            server.daily_posted = today
            await transaction.servers.save(server)
            for day, post in await _posts(transaction, guild_id):
                if day != today - 1 or not post.message_id:
                    await transaction.posts.delete(post)
            event = FeaturePost(TOPIC, today, guild_id, server.daily_channel_id, resent_if_deleted=False)
            await transaction.posts.add([StoredPost(owner, PostKind.NOTICEBOARD, event=event, due_at=now)])
    games.owed_work.append(SendPosts(owner))


async def refresh(transaction: Transaction, guild_ids: list[int], day: int, now: int) -> None:
    """Owes an edit of these servers' posts for one day."""
    for guild_id in sorted(guild_ids):
        for its_day, post in await _posts(transaction, guild_id):
            if its_day == day:
                post.due_at, post.version = post.due_at or now, post.version + 1
                await transaction.posts.save(post)


async def refresh_all(games: Games, transaction: Transaction, guild_ids: list[int]) -> None:
    """Has every daily post that these servers still keep current edited."""
    owners = sorted(map(Owner.server, guild_ids))
    await transaction.posts.refresh_of(owners, games.now())
    games.owed_work += map(SendPosts, owners)
