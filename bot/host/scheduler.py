"""Ringing alarms as time passes, and making up for an outage or a jump of the system's clock."""

import logging
from collections.abc import AsyncIterator, Collection

from bot.host.delivery.outbox import LEASE
from bot.host.feature import Alarm, Due
from bot.host.games import Games
from bot.host.play import deadlines, holidays
from bot.model.clock import Clock
from bot.model.errors import Damaged, Refused, StoreError
from bot.model.numbers import MINUTE
from bot.store.database import Transaction

log = logging.getLogger(__name__)

ALARMS_A_TICK = 100
SNOOZE = 10 * MINUTE
HICCUP = 5
"""Seconds by which the database may be slow, or two processes' clocks differ, with no deadline moved."""
LONGEST_TICK = 10
"""Seconds after which a tick leaves the rest to the next."""


class Scheduler:
    """Rings alarms, but only on the shards that are listening, since only there can players move."""

    def __init__(self, shard_count: int) -> None:
        self.shard_count = shard_count
        self.longest_silence = 30
        """More seconds than this between two ticks is an outage, even with no lost connection."""
        self._listening: set[int] = set()
        self._returned: set[int] = set()
        self._failures = 0

    def connected(self, shard_id: int) -> None:
        self._listening.add(shard_id)
        self._returned.add(shard_id)

    def disconnected(self, shard_id: int) -> None:
        self._listening.discard(shard_id)

    def stop(self) -> None:
        """Stops ringing alarms, since a process that takes no more moves must time nobody out."""
        self._listening.clear()

    @property
    def listening(self) -> bool:
        return bool(self._listening)

    async def tick(self, games: Games) -> AsyncIterator[Alarm]:
        """Ring the alarms that are due. Each is given first, so that the caller can put other work ahead."""
        shards = sorted(self._listening)
        try:
            now = await self._check_in(games, shards)
        except StoreError:
            self._returned.update(shards)  # Nobody could move meanwhile, however short it proves.
            raise
        async with games.read() as transaction:
            due, alarms = Due(now, self.shard_count, shards, ALARMS_A_TICK), list[Alarm]()
            for feature in games.features:
                alarms += await feature.alarms(games, transaction, due)
            alarms += [Alarm(_ring_game, owner.id) for owner in await transaction.clocks.games_due(*due)]
            alarms += [
                Alarm(holidays.ring, each.id) for each in await transaction.clocks.people_due(due.limit)
            ]
        for alarm in alarms:
            yield alarm
            if self._returned or not self._listening.issuperset(shards):
                return  # The connection dropped meanwhile: the next tick makes up for that first.
            await alarm.ring(games, alarm.id, now)
            if abs(games.now() - now) > LONGEST_TICK:
                return  # Or the time spent here would be taken for an outage.

    async def _check_in(self, games: Games, shards: Collection[int]) -> int:
        """Note that these shards are listening, and make up for any time in which they were not."""
        returned, asked_at, failures = set(self._returned), games.now(), games.store.failures
        async with games.write() as transaction:
            for shard in shards:
                since = await transaction.clocks.check_in(games.now(), self.shard_count, shard)
                now = games.now()
                stumbled = failures != self._failures or now - asked_at > HICCUP
                allowed = 0 if shard in returned else HICCUP if stumbled else self.longest_silence
                if now - since > allowed:
                    await self._add_lost_time(games, transaction, shard, since, now)
                elif since - now > HICCUP:
                    await self._follow_time_back(games, transaction, shard, since, now)
        self._returned -= returned
        self._failures = failures
        return now if shards else asked_at

    async def _add_lost_time(
        self, games: Games, transaction: Transaction, shard: int, since: int, now: int
    ) -> None:
        # A post or a reminder that is a few seconds out is not worth the work of mending it.
        long = now - since >= MINUTE
        moved = await transaction.clocks.change_running(
            lambda clock: clock.after_outage(since, now), now, self.shard_count, shard, replan=long
        )
        log.info("Shard %d was away for %d s: %d deadlines moved.", shard, now - since, len(moved))
        if long:
            await _refresh(games, transaction, moved, now)

    async def _follow_time_back(
        self, games: Games, transaction: Transaction, shard: int, since: int, now: int
    ) -> None:
        def follow(clock: Clock) -> Clock:
            """Shifts a clock back, unless it is on the new time: just started, or long overdue."""
            just_started = now - LONGEST_TICK <= clock.opened_at <= now
            overdue = clock.deadline < since - LONGEST_TICK
            return clock if just_started or overdue else clock.shifted(now - since)

        moved = await transaction.clocks.change_running(follow, now, self.shard_count, shard, replan=True)
        await transaction.clocks.follow_time_back(now, self.shard_count, shard)
        log.warning("The system's clock went back %d s: %d deadlines moved with it.", since - now, len(moved))
        await transaction.posts.follow_time_back(now, LEASE)
        await _refresh(games, transaction, moved, now)


async def _refresh(games: Games, transaction: Transaction, moved: list[int], now: int) -> None:
    await transaction.posts.refresh(moved, now)
    for feature in games.features:
        await feature.deadlines_moved(transaction, moved, now)


async def _ring_game(games: Games, game_id: int, now: int) -> None:
    pause = SNOOZE
    try:
        async with games.lock(game_id) as locked:
            await deadlines.ring(locked, min(now, locked.now))
        return
    except Refused:
        return  # Deleted since it was listed.
    except StoreError:
        # If the whole database is down, the write below fails too, and the tick with it.
        log.warning("Game %d could not be saved, and its clock will try again.", game_id)
        pause = MINUTE
    except Damaged as error:
        log.warning("Game %d cannot go on, and can be ended: %s", game_id, error)
    except Exception:
        log.exception("Game %d cannot go on. It can still be ended.", game_id)
    async with games.write() as transaction:
        await transaction.clocks.snooze(game_id, games.now() + pause)
