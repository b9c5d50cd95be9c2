"""What happens as time passes: reminders, deadlines, expiry, and making up for an outage."""

import asyncio
import logging
from collections.abc import Callable, Collection
from math import inf

from bot.host.actor import Refused
from bot.host.delivery.outbox import LEASE
from bot.host.games import Host
from bot.host.play.alarms import awaited, early_reminder_at, reminder_at, stalls_at, to_remind
from bot.host.play.locked_game import THINK_AGAIN, Table, ids
from bot.host.replay import Damaged
from bot.host.times.durations import MINUTE
from bot.model.events import Stalled
from bot.store.database import StoreError, Transaction
from bot.store.models import LastClock, PostKind, Status

log = logging.getLogger(__name__)

ALARMS_A_TICK = 100
SNOOZE = 10 * MINUTE
HICCUP = 5
"""Seconds by which the database may be slow, or two processes' clocks differ, with no deadline moved."""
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
        self._failures = host.store.failures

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
        shards = sorted(self._listening)
        try:
            now = await self._check_in(shards)
        except StoreError:
            self._returned.update(shards)  # Nobody could move meanwhile, however short it proves.
            raise
        async with self.host.store.read() as transaction:
            due = await transaction.clocks.alarms(now, self.shard_count, shards, ALARMS_A_TICK)
        for game_id in due:
            if self.busy():
                await asyncio.sleep(GIVE_WAY)
            if self._returned or not self._listening.issuperset(shards):
                return  # The connection dropped meanwhile: the next tick makes up for that first.
            await self._ring(game_id, now)
            if abs(self.host.now() - now) > LONGEST_TICK:
                return  # Or the time spent here would be taken for an outage.

    async def _check_in(self, shards: Collection[int]) -> int:
        """Note that these shards are listening, and make up for any time in which they were not."""
        returned, asked_at, failures = set(self._returned), self.host.now(), self.host.store.failures
        async with self.host.store.write() as transaction:
            for shard in shards:
                since = await transaction.clocks.check_in(self.host.now(), self.shard_count, shard)
                now = self.host.now()
                stumbled = failures != self._failures or now - asked_at > HICCUP
                allowed = 0 if shard in returned else HICCUP if stumbled else self.longest_silence
                if now - since > allowed:
                    await self._add_lost_time(transaction, shard, since, now)
                elif since - now > HICCUP:
                    await self._follow_time_back(transaction, shard, since, now)
        self._returned -= returned
        self._failures = failures
        return now if shards else asked_at

    async def _add_lost_time(self, transaction: Transaction, shard: int, since: int, now: int) -> None:
        # A post or a reminder that is a few seconds out is not worth the work of mending it.
        long = now - since >= MINUTE
        moved = await transaction.clocks.add_lost_time(since, now, self.shard_count, shard, replan=long)
        log.info("Shard %d was away for %d s: %d deadlines moved.", shard, now - since, len(moved))
        if long:
            await transaction.posts.refresh(moved, now)

    async def _follow_time_back(self, transaction: Transaction, shard: int, since: int, now: int) -> None:
        moved = await transaction.clocks.follow_time_back(
            since, now, self.shard_count, shard, margin=LONGEST_TICK
        )
        log.warning("The system's clock went back %d s: %d deadlines moved with it.", since - now, len(moved))
        await transaction.posts.follow_time_back(now, LEASE)
        await transaction.posts.refresh(moved, now)

    async def _ring(self, game_id: int, now: int) -> None:
        pause = SNOOZE
        try:
            async with self.host.table(game_id) as table:
                await _alarm(table, min(now, table.now))
            return
        except Refused:
            return  # Deleted since it was listed.
        except StoreError:
            # If the whole database is down, the write below fails too, and the tick with it.
            log.warning("Game %d could not be saved, and its clock will try again.", game_id)
            pause = MINUTE
        except Damaged as error:
            log.warning("Game %d cannot go on, and can be ended with /rail end: %s", game_id, error)
        except Exception:
            log.exception("Game %d cannot go on. It can still be ended with /rail end.", game_id)
        async with self.host.store.write() as transaction:
            await transaction.clocks.snooze(game_id, self.host.now() + pause)


async def _alarm(table: Table, now: int) -> None:
    """Looks again under the lock, since a tap or another process may have got here first.

    `now` is when the tick checked in: time since then may yet prove to be an outage.
    """
    game = table.game
    table.replan_alarm()
    if not game.open:
        return
    if game.deadline is not None and game.deadline <= now:
        if game.status == Status.LOBBY:
            table.stop(Status.EXPIRED)
        else:
            table.close_round()
        return
    await _remind(table, now)
    if not game.last_clock and (stall := stalls_at(game)) and stall <= now:
        game.last_clock = LastClock.OFFERED
        table.announce(Stalled(), ids([seat for seat in game.people if not seat.away]))
    if game.think_at and game.think_at <= now:
        table.wants_thought = any(seat.level for seat in awaited(game))
        game.think_at = now + THINK_AGAIN if table.wants_thought else None


async def _remind(table: Table, now: int) -> None:
    game, seats = table.game, to_remind(table.game)
    if (usual := reminder_at(game)) and usual <= now:
        game.reminded = True
        table.refresh_posts()
    else:
        people = await table.transaction.people.among(ids(seats))
        due = {user for user, who in people.items() if (early_reminder_at(game, who, now) or inf) <= now}
        seats = [seat for seat in seats if seat.user_id in due]
        for seat in seats:
            seat.reminded_early = True
    if seats:
        table.owe(PostKind.REMINDER, ids(seats))
