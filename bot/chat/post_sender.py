"""Sending owed posts to Discord, and reporting what became of each."""

import asyncio
import logging
from datetime import UTC, datetime
from functools import partial
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import LRUCache

from bot.chat.buttons import mark_of, marked
from bot.chat.message import Message
from bot.chat.pictures import Lane
from bot.chat.refused_posts import trouble_of
from bot.chat.screens import daily as daily_screens
from bot.chat.screens.posts import game_post
from bot.chat.time_limit import finish_by
from bot.host.delivery import outbox
from bot.host.delivery.outbox import Miss, Outcome
from bot.host.games import Host
from bot.host.play import daily
from bot.host.replay import Damaged
from bot.model.events import NewDaily
from bot.store.models import Game, Post
from bot.workers.fair_queue import FairQueue

log = logging.getLogger(__name__)

AT_ONCE, IN_A_SERVER = 32, 4
"""Parcels under way, at most one of them in a channel. One that is rate limited keeps its place."""
QUERIES_AT_ONCE = 2
"""Few, since a tap's own may have to wait behind them."""
QUEUES_A_TICK = 200
PATIENCE = outbox.LEASE - 5
"""Seconds for a whole parcel. It must end before its lease does."""
CLOCK_SKEW, MOST_SEARCHED = 60, 1000

UNKNOWN_MESSAGE, THREAD_ARCHIVED = 10008, 50083


class PostSender:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers = FairQueue(AT_ONCE, each=IN_A_SERVER)
        self._database = asyncio.Semaphore(QUERIES_AT_ONCE)
        self._pictures = Lane("posts", threads=1)
        self._destinations: LRUCache[int, tuple[int, int]] = LRUCache(4096)
        """These only say where to wait, so it does no harm that a moved game's is out of date."""
        self._in_hand = 0
        self._closing = False

    def send(self, queue: int) -> None:
        self.host.chores.start(("post", queue), partial(self._deliver, queue))

    async def wait(self, queue: int, seconds: float) -> None:
        await self.host.chores.wait(("post", queue), seconds)

    async def send_due(self) -> None:
        """Take up retries, delayed pings, and whatever a crash left."""
        # Queues that wait for a slow channel are still due, and must not hide the others.
        for queue in await outbox.due_queues(self.host, self._in_hand + QUEUES_A_TICK):
            if ("post", queue) not in self.host.chores:
                self.send(queue)

    def close(self) -> None:
        """Begin no more parcels. What is owed stays in the database."""
        self._closing = True

    async def _deliver(self, queue: int) -> None:
        """Waits before it claims, so that the whole lease is left for sending."""
        self._in_hand += 1
        try:
            server, channel = await self._destination(queue)
            async with self._channels.setdefault(channel, asyncio.Lock()), self._servers.turn(server):
                await self._send_parcel(queue)
        finally:
            self._in_hand -= 1

    async def _destination(self, queue: int) -> tuple[int, int]:
        if queue not in self._destinations:
            async with self._database:
                self._destinations[queue] = await outbox.destination(self.host, queue)
        return self._destinations[queue]

    async def _send_parcel(self, queue: int) -> None:
        async with self._database:
            if self._closing or not (parcel := await outbox.claim(self.host, queue)):
                return
        until = asyncio.get_running_loop().time() + PATIENCE
        for post in parcel.posts:
            outcome = parcel.outcomes[post.id] = await self._attempt(post, parcel.game, until)
            if not isinstance(outcome, int) and outcome not in (Miss.DELETED, Miss.NO_DM):
                break
        async with self._database:
            await outbox.settle(self.host, parcel)

    async def _attempt(self, post: Post, game: Game | None, until: float) -> Outcome:
        try:
            return await finish_by(until, partial(self._try, post, game))
        except TimeoutError:
            log.warning("A %s post of queue %d was not sent in time.", post.kind, post.queue)
        except (aiohttp.ClientError, OSError, discord.RateLimited, Damaged) as error:
            log.warning("A %s post of queue %d was not sent: %r", post.kind, post.queue, error)
        except Exception:
            log.exception("A %s post of queue %d failed", post.kind, post.queue)
        return Miss.TRY_AGAIN

    async def _try(self, post: Post, game: Game | None) -> Outcome:
        try:
            return await self._send(post, game)
        except discord.HTTPException as error:
            if post.direct and error.status in (400, 403, 404):
                return Miss.NO_DM
            log.warning("A %s post of queue %d was refused: %s", post.kind, post.queue, error)
            if error.code == UNKNOWN_MESSAGE:
                return Miss.DELETED
            return await trouble_of(self.client, error, *_home_of(post, game)) or Miss.TRY_AGAIN

    async def _send(self, post: Post, game: Game | None) -> int:
        channel = await self._channel(post, game)
        message_id = post.message_id or await self._find(channel, post)
        if message_id is None:
            message = await self._compose(post, game)
            return (await channel.send(nonce=post.nonce, **message.to_send())).id
        if post.kind in outbox.KEPT_CURRENT:
            message, posted = await self._compose(post, game), channel.get_partial_message(message_id)
            try:
                await posted.edit(**message.to_update())
            except discord.HTTPException as error:
                if error.code != THREAD_ARCHIVED:
                    raise
                await self.client.http.edit_channel(channel.id, archived=False)
                await posted.edit(**message.to_update())
        return message_id

    async def _channel(self, post: Post, game: Game | None) -> discord.PartialMessageable:
        """Partial, because an archived thread is not in the cache."""
        if post.direct:
            channel_id = (await self.client.create_dm(discord.Object(post.users[0]))).id
        else:
            _, channel_id = _home_of(post, game)
        return self.client.get_partial_messageable(channel_id)

    async def _find(self, channel: discord.PartialMessageable, post: Post) -> int | None:
        """A nonce guards against doubles for a few minutes only, so look for a send that was in doubt."""
        if post.tried_at is None:
            return None
        since = datetime.fromtimestamp(post.tried_at - CLOCK_SKEW, UTC)
        try:
            async for message in channel.history(limit=MOST_SEARCHED, after=since):
                if message.author == self.client.user and mark_of(message) == post.nonce:
                    return message.id
        except discord.Forbidden:
            pass  # With no history to read, the nonce has to do.
        return None

    async def _compose(self, post: Post, game: Game | None) -> Message:
        if game:
            screen = partial(game_post, post, game)
        else:
            day = _new_daily(post).day
            screen = partial(
                daily_screens.daily_post, day, *await daily.podium(self.host, -post.queue, day - 1)
            )
        message = await self._pictures.draw(_home_of(post, game)[0], screen)
        message.rows = marked(message.rows, post.nonce)
        return message


def _home_of(post: Post, game: Game | None) -> tuple[int | None, int]:
    """Its server and channel."""
    return (game.guild_id, game.channel_id) if game else (-post.queue, _new_daily(post).channel_id)


def _new_daily(post: Post) -> NewDaily:
    assert isinstance(post.event, NewDaily)
    return post.event
