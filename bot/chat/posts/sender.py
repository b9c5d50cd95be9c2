"""Sending owed posts to Discord, and reporting what became of each."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import LRUCache

from bot.chat.buttons import mark_of, marked
from bot.chat.feature import Feature, ResultExtras, result_extras
from bot.chat.home.game_lists import waiting_list
from bot.chat.languages import Languages
from bot.chat.message import Message
from bot.chat.pictures import Lane
from bot.chat.posts import edit_cap
from bot.chat.posts.composing import game_post, text_alone
from bot.chat.posts.refused import closes_dms, trouble_of
from bot.chat.request_pace import RequestPace
from bot.chat.thread_requests import unarchiving
from bot.chat.time_limit import finish_by
from bot.host.delivery import outbox, upkeep
from bot.host.delivery.outbox import ClaimedPosts, Later, Miss, SendResult
from bot.host.games import Games
from bot.model.errors import Damaged, StoreError
from bot.model.events import FeaturePost
from bot.model.game import GameView
from bot.model.posts import KEPT_CURRENT, Owner, Post, PostKind
from bot.workers.fair_queue import FairQueue
from render.language import Language

log = logging.getLogger(__name__)

AT_ONCE, IN_A_SERVER = 32, 4
"""The most claims under way: in all, and in one server. A channel has one, even while rate limited."""
QUERIES_AT_ONCE = 2
"""The most queries that sending runs at once. A tap's own queries may have to wait behind them."""
PATIENCE = outbox.LEASE - 5
"""Seconds for all the posts of a claim. It must end before its lease does."""
SHRINK_LATER = 30
"""Seconds for which a closed round's post stays as it is, when new posts need the requests."""
CLOCK_SKEW, MOST_SEARCHED = 60, 1000

DM_RETRIES = 5
"""How often a refused direct message is tried again, which takes a minute. Then the channel gets the ping."""

UNKNOWN_MESSAGE = 10008


class PostSender:
    def __init__(
        self,
        client: discord.Client,
        languages: Languages,
        pace: RequestPace,
        features: Sequence[Feature],
        give_way: Callable[[], Awaitable[None]],
    ) -> None:
        self.client, self.languages, self._give_way = client, languages, give_way
        self._pace, self._features = pace, features
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers = FairQueue(AT_ONCE, each=IN_A_SERVER)
        self._database = asyncio.Semaphore(QUERIES_AT_ONCE)
        self._pictures = Lane("posts", threads=1)
        self._destinations: LRUCache[Owner, tuple[int, int]] = LRUCache(4096)
        """Each owner's server and channel. They only choose a queue, so a stale one does no harm."""
        self._edit_cap = edit_cap.EditCap()
        self._closing = False

    def close(self) -> None:
        """Claim no more posts. What is owed stays in the database."""
        self._closing = True

    async def send(self, games: Games, owner: Owner) -> None:
        """Sends an owner's due posts. It waits for its channel first, to leave the whole lease for that."""
        if owner not in self._destinations:
            async with self._database:
                self._destinations[owner] = await outbox.destination(games, owner)
        server, channel = self._destinations[owner]
        async with self._channels.setdefault(channel, asyncio.Lock()), self._servers.turn(server):
            async with self._database:
                if self._closing or not (claim := await outbox.claim(games, owner)):
                    return
            if claim.game and claim.game.traits.in_step:
                await self._give_way()  # All the tables of a cup post at once.
            until = asyncio.get_running_loop().time() + PATIENCE
            for post in claim.posts:
                outcome = claim.outcomes[post.id] = await self._attempt(
                    games, post, claim, until, post.attempts
                )
                if outbox.holds_up_the_rest(outcome):
                    break
            async with self._database:
                await outbox.settle(games, claim)

    async def _attempt(
        self, games: Games, post: Post, claim: ClaimedPosts, until: float, failures: int
    ) -> SendResult:
        try:
            return await finish_by(until, partial(self._try, games, post, claim, failures))
        except TimeoutError:
            log.warning("A %s post of %s was not sent in time.", post.kind, post.owner)
        except (aiohttp.ClientError, OSError, discord.RateLimited, Damaged, StoreError) as error:
            log.warning("A %s post of %s was not sent: %r", post.kind, post.owner, error)
        except Exception:
            log.exception("A %s post of %s failed", post.kind, post.owner)
        return Miss.TRY_AGAIN

    async def _try(self, games: Games, post: Post, claim: ClaimedPosts, failures: int) -> SendResult:
        try:
            return await self._send(games, post, claim)
        except discord.HTTPException as error:
            if error.code == edit_cap.REACHED:
                return Later(games.now() + edit_cap.WAIT_IF_REACHED)
            if post.direct and (closes_dms(error) or error.code == UNKNOWN_MESSAGE):
                return Miss.NO_DM
            if error.code == UNKNOWN_MESSAGE:
                return Miss.DELETED
            log.warning("A %s post of %s was refused: %s", post.kind, post.owner, error)
            if post.direct:
                return Miss.NO_DM if error.status < 429 and failures >= DM_RETRIES else Miss.TRY_AGAIN
            home, parent_id = _home_of(post, claim.game), claim.game.parent_id if claim.game else None
            return await trouble_of(self.client, error, *home, parent_id) or Miss.TRY_AGAIN

    async def _send(self, games: Games, post: Post, claim: ClaimedPosts) -> SendResult:
        channel = await self._channel(post, claim.game)
        message_id = post.message_id or await self._find(channel, post)
        if post.spent:
            if message_id:
                await unarchiving(self.client, channel.id, channel.get_partial_message(message_id).delete)
            return Miss.DELETED
        if message_id is None:
            language = await self._language(post, claim.game)
            message = await self._compose(games, post, claim, language)
            return (await channel.send(nonce=post.nonce, **message.to_send(language))).id
        if post.kind not in KEPT_CURRENT and not upkeep.is_passing(post):
            return message_id
        if (
            claim.game
            and post.kind == PostKind.ROUND
            and not upkeep.is_current(post, claim.game)
            and self._pace.crowded
        ):
            return Later(games.now() + SHRINK_LATER)
        old = post.message_id and games.now() - post.sent_at > outbox.OLD_POST
        if old and (later := self._edit_cap.take(channel.id, games.now())):
            return Later(later)
        await self._edit(channel, message_id, games, post, claim)
        return message_id

    async def _edit(
        self,
        channel: discord.PartialMessageable,
        message_id: int,
        games: Games,
        post: Post,
        claim: ClaimedPosts,
    ) -> None:
        """Brings a sent message up to date, without uploading again the pictures that are unchanged."""
        game, posted = claim.game, channel.get_partial_message(message_id)
        language = await self._language(post, game)
        if game and post.shown == upkeep.digest(post, game) and (text := text_alone(post, game)):
            text.rows = marked(text.rows, post.nonce)
            parts = text.to_reword
        else:
            parts = (await self._compose(games, post, claim, language)).to_replace
        await unarchiving(self.client, channel.id, lambda: posted.edit(**parts(language)))

    async def _language(self, post: Post, game: GameView | None) -> Language:
        if post.direct:
            return await self.languages.last_known(Owner.person(post.users[0]))
        if guild_id := _home_of(post, game)[0]:
            return await self.languages.last_known(Owner.server(guild_id))
        if isinstance(post.event, FeaturePost):
            return self.languages.named(post.event.language)
        # A game in someone's direct messages.
        return await self.languages.last_known(Owner.person((game and game.host_id) or 0))

    async def _channel(self, post: Post, game: GameView | None) -> discord.PartialMessageable:
        """The channel of a post. It is partial, because an archived thread is not in the cache."""
        if post.direct:
            channel_id = (await self.client.create_dm(discord.Object(post.users[0]))).id
        else:
            _, channel_id = _home_of(post, game)
        return self.client.get_partial_messageable(channel_id)

    async def _find(self, channel: discord.PartialMessageable, post: Post) -> int | None:
        """Looks for the message of a send that was in doubt. A nonce stops doubles only for minutes."""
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

    async def _compose(self, games: Games, post: Post, claim: ClaimedPosts, language: Language) -> Message:
        if post.kind == PostKind.WAITING:
            message = waiting_list(claim.listed, post.owner.id)
            message.rows = marked(message.rows, post.nonce)
            return message
        game = claim.game
        screen: Callable[[], Message] | None = None
        if game:
            is_result = post.kind == PostKind.RESULT
            extras = await result_extras(self._features, games, game) if is_result else ResultExtras()
            screen = partial(game_post, language, post, game, extras)
        elif isinstance(post.event, FeaturePost):
            for feature in self._features:
                screen = screen or await feature.post(games, language, post.event)
        assert screen, "No feature has this post's topic."
        message = await self._pictures.draw(_home_of(post, game)[0], screen)
        message.rows = message.rows and marked(message.rows, post.nonce)
        return message


def _home_of(post: Post, game: GameView | None) -> tuple[int | None, int]:
    """The server and channel of a post that is no direct message."""
    home = game or post.event
    assert isinstance(home, GameView | FeaturePost)
    return home.guild_id, home.channel_id
