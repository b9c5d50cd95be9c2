"""Carrying owed posts to Discord, and reporting what became of each."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial

import aiohttp
import discord

from bot.chat.buttons import mark_of, marked
from bot.chat.message import Message
from bot.chat.screens import daily as daily_screens
from bot.chat.screens.posts import game_post
from bot.host import daily, outbox
from bot.host.host import Host
from bot.host.outbox import Miss, Outcome
from bot.host.records import Damaged
from bot.store.models import Game, Post, PostKind, Trouble

log = logging.getLogger(__name__)

AT_ONCE = 8
QUEUES_A_TICK = 200
PATIENCE = outbox.LEASE - 5
"""Seconds for a whole parcel. It must end before its lease does."""
CLOCK_SKEW, MOST_SEARCHED = 60, 1000

THREAD_ARCHIVED = 50083
_OUTCOMES: dict[int, Outcome] = {
    10003: Trouble.GONE,
    10004: Trouble.GONE,
    10008: Miss.DELETED,
    50001: Trouble.FORBIDDEN,
    50013: Trouble.FORBIDDEN,
    160005: Trouble.LOCKED,
}


class Courier:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host
        self._turns = asyncio.Semaphore(AT_ONCE)
        # One thread of its own, so that a flood of deadlines never holds up a tap's picture.
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="posts")
        self._closing = False

    def call(self, queue: int) -> None:
        self.host.chores.start(("post", queue), partial(self._deliver, queue))

    async def wait(self, queue: int, seconds: float) -> None:
        await self.host.chores.wait(("post", queue), seconds)

    async def collect(self) -> None:
        """Take up what is due: retries, delayed pings, and whatever a crash left."""
        for queue in await outbox.due_queues(self.host, QUEUES_A_TICK):
            if ("post", queue) not in self.host.chores:
                self.call(queue)

    def close(self) -> None:
        """Begin no more parcels. What is owed stays in the database."""
        self._closing = True

    async def _deliver(self, queue: int) -> None:
        async with self._turns:
            if self._closing or not (parcel := await outbox.claim(self.host, queue)):
                return
            until = asyncio.get_running_loop().time() + PATIENCE
            for post in parcel.posts:
                outcome = parcel.outcomes[post.id] = await self._attempt(post, parcel.game, until)
                if not isinstance(outcome, int) and outcome not in (Miss.DELETED, Miss.NO_DM):
                    break
            await outbox.settle(self.host, parcel)

    async def _attempt(self, post: Post, game: Game | None, until: float) -> Outcome:
        try:
            async with asyncio.timeout_at(until):
                return await self._carry(post, game)
        except discord.HTTPException as error:
            if post.direct and error.status in (400, 403, 404):
                return Miss.NO_DM
            log.warning("A %s post of queue %d was refused: %s", post.kind, post.queue, error)
            return _OUTCOMES.get(error.code, Trouble.FORBIDDEN if error.status == 403 else Miss.TRY_AGAIN)
        except TimeoutError:
            log.warning("A %s post of queue %d was not sent in time.", post.kind, post.queue)
            # Cancelled while it waits out a global 429, a request leaves discord.py's gate shut for good.
            self.client.http._global_over.set()
        except (aiohttp.ClientError, OSError, discord.RateLimited, Damaged) as error:
            log.warning("A %s post of queue %d was not sent: %r", post.kind, post.queue, error)
        except Exception:
            log.exception("A %s post of queue %d failed", post.kind, post.queue)
        return Miss.TRY_AGAIN

    async def _carry(self, post: Post, game: Game | None) -> int:
        channel = await self._channel(post, game)
        message_id = post.message_id or await self._find(channel, post)
        if message_id is None:
            message = await self._compose(post, game, whole=True)
            return (await channel.send(nonce=post.nonce, **message.to_send())).id
        if post.kind in outbox.KEPT_CURRENT:
            # A solo game's one post gets each round's picture. Others keep theirs, and their pings.
            whole = post.kind == PostKind.SOLO
            message, posted = (
                await self._compose(post, game, whole=whole),
                channel.get_partial_message(message_id),
            )
            parts = message.to_replace if whole else message.to_update
            try:
                await posted.edit(**parts())
            except discord.HTTPException as error:
                if error.code != THREAD_ARCHIVED:
                    raise
                await self.client.http.edit_channel(channel.id, archived=False)
                await posted.edit(**parts())
        return message_id

    async def _channel(self, post: Post, game: Game | None) -> discord.PartialMessageable:
        """Partial, because an archived thread is not in the cache."""
        if post.direct:
            channel_id = (await self.client.create_dm(discord.Object(post.users[0]))).id
        else:
            channel_id = game.channel_id if game else post.detail["channel_id"]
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

    async def _compose(self, post: Post, game: Game | None, *, whole: bool) -> Message:
        if game:
            screen = partial(game_post, post, game, whole)
        else:
            day = post.detail["day"]
            screen = partial(
                daily_screens.daily_post, day, *await daily.podium(self.host, -post.queue, day - 1)
            )
        message = await asyncio.get_running_loop().run_in_executor(self._painter, screen)
        message.rows = marked(message.rows, post.nonce)
        return message
