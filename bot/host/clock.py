"""What happens as time passes: reminders, deadlines, expiry, and making up for an outage."""

import asyncio
import logging
from collections.abc import Callable, Collection

from bot.host.actor import Refused
from bot.host.host import Host
from bot.host.pace import MINUTE
from bot.host.table import THINK_AGAIN, Table, awaited, ids, reminder_at
from bot.store.database import StoreError
from bot.store.models import PostKind, Status

log = logging.getLogger(__name__)

ALARMS_A_TICK = 100
SNOOZE = 10 * MINUTE
GIVE_WAY, LONGEST_TICK = 0.2, 10
"""Seconds that an alarm waits while taps are queueing, and after which a tick leaves the rest to the next."""


class Clock:
    """Keeps time only for the shards that are listening, since only there can players move."""

    def __init__(self, host: Host, shard_count: int) -> None:
        self.host = host
        self.shard_count = shard_count
        self.longest_silence = 30
        """More seconds than this between two ticks is an outage, even with no lost connection."""
        self.busy: Callable[[], bool] = lambda: False
        """A tap must be answered in three seconds, and a round that closes late harms nobody."""
        self._listening: set[int] = set()
        self._returned: set[int] = set()

    def connected(self, shard_id: int) -> None:
        self._listening.add(shard_id)
        self._returned.add(shard_id)

    def disconnected(self, shard_id: int) -> None:
        self._listening.discard(shard_id)

    def stop(self) -> None:
        """A process that takes no more moves must time nobody out."""
        self._listening.clear()

    @property
    def listening(self) -> bool:
        return bool(self._listening)

    async def tick(self) -> None:
        shards, now = sorted(self._listening), self.host.now()
        await self._check_in(shards, now)
        async with self.host.store.read() as transaction:
            due = await transaction.games.alarms(now, self.shard_count, shards, ALARMS_A_TICK)
        for game_id in due:
            if self.busy():
                await asyncio.sleep(GIVE_WAY)
            if self._returned or not self._listening.issuperset(shards):
                return  # The connection dropped meanwhile: the next tick makes up for that first.
            await self._ring(game_id)
            if self.host.now() > now + LONGEST_TICK:
                return  # Or the time spent here would be taken for an outage.

    async def _check_in(self, shards: Collection[int], now: int) -> None:
        returned = set(self._returned)
        async with self.host.store.write() as transaction:
            for shard in shards:
                since = await transaction.games.check_in(now, self.shard_count, shard)
                if now - since > (0 if shard in returned else self.longest_silence):
                    moved = await transaction.games.put_back_deadlines(since, now, self.shard_count, shard)
                    log.info(
                        "Shard %d was away for %d s: %d deadlines moved.", shard, now - since, len(moved)
                    )
                    # A post that is a few seconds early about its deadline is not worth an edit.
                    if now - since >= MINUTE:
                        await transaction.posts.refresh(moved, now)
        self._returned -= returned

    async def _ring(self, game_id: int) -> None:
        try:
            async with self.host.table(game_id) as table:
                _alarm(table)
        except Refused:
            return  # Deleted since it was listed.
        except StoreError:
            raise
        except Exception:
            log.exception("Game %d cannot go on. It can still be ended with /rail end.", game_id)
            async with self.host.store.write() as transaction:
                await transaction.games.snooze(game_id, self.host.now() + SNOOZE)


def _alarm(table: Table) -> None:
    """Looks again under the lock, since a tap or another process may have got here first."""
    game, now = table.game, table.now
    if game.deadline is not None and game.deadline <= now:
        if game.status == Status.LOBBY:
            table.stop(Status.EXPIRED)
        else:
            table.close_round()
        return
    if (reminder := reminder_at(game)) and reminder <= now:
        game.reminded = True
        table.owe(PostKind.REMINDER, ids(awaited(game)))
        table.refresh_posts()
    if game.think_at and game.think_at <= now:
        table.wants_thought = any(seat.level for seat in awaited(game))
        game.think_at = now + THINK_AGAIN if table.wants_thought else None
