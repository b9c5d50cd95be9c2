"""Limits on what one person can make the bot do to others. Playing a turn spends none of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from math import ceil

from cachetools import LRUCache
from discord.app_commands import Cooldown

from bot.chat.text import spaced
from bot.model.errors import Refused
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.words.durations import in_words
from rules.phrases import _

_PEOPLE_REMEMBERED = 50_000


class Allowance(Enum):
    """A limit: how many of something one person may cause, in how many seconds, and its name."""

    GAMES = 10, 10 * MINUTE, _("new games")
    POSTS = 8, 10 * MINUTE, _("public posts")
    PINGS = 8, HOUR, _("requests that ping others")
    THREADS = 5, HOUR, _("new threads")
    EDITS = 30, 10 * MINUTE, _("changes to tables")
    ROLE_PINGS = 3, DAY, _("pings of a role")
    EXPORTS = 6, 10 * MINUTE, _("exports of a cup")
    RULINGS = 60, 10 * MINUTE, _("acts of moderation")
    HEAVY_WORK = 30, MINUTE, _("hints, reviews, replays and other pictures")


class Allowances:
    """What each person has spent. It is in memory, so a restart renews it and being forgotten does not."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._spent: LRUCache[tuple[int, Allowance], Cooldown] = LRUCache(_PEOPLE_REMEMBERED)

    def spend(self, user_id: int, *allowances: Allowance) -> None:
        """Take one from each, or refuse and take none."""
        now, buckets = self._now(), [self._bucket(user_id, allowance) for allowance in allowances]
        for allowance, bucket in zip(allowances, buckets, strict=True):
            if bucket.get_tokens(now) == 0:
                most, seconds, what = allowance.value
                wait = max(1, ceil(min(bucket.get_retry_after(now), seconds) / MINUTE)) * MINUTE
                limit = _(
                    "One person's limit is {most} {things} in {time}.",
                    most=most,
                    things=what,
                    time=in_words(seconds),
                )
                again = _("Try again in {time}. Playing your turns is never limited.", time=in_words(wait))
                raise Refused(spaced(limit, again))
        for bucket in buckets:
            bucket.update_rate_limit(now)

    @contextmanager
    def spending(self, user_id: int, *allowances: Allowance) -> Iterator[None]:
        """Spends before the work, so that requests sent all at once count. A refusal gives it back."""
        self.spend(user_id, *allowances)
        try:
            yield
        except Refused:
            for allowance in allowances:
                bucket = self._bucket(user_id, allowance)
                if bucket.get_tokens(self._now()) < bucket.rate:
                    bucket.update_rate_limit(self._now(), tokens=-1)
            raise

    def _bucket(self, user_id: int, allowance: Allowance) -> Cooldown:
        return self._spent.setdefault((user_id, allowance), Cooldown(*allowance.value[:2]))
