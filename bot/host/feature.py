"""What the host tells a feature. Each method does nothing until a feature overrides it."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from bot.host.owed_work import OwedWork
from bot.host.play.locked_game import LockedGame
from bot.store.database import Transaction
from bot.store.models import StoredGame

if TYPE_CHECKING:
    from bot.host.games import Games


class Due(NamedTuple):
    """What a tick looks for: the work due by `now` on the shards that are listening, up to `limit` of it."""

    now: int
    shard_count: int
    shard_ids: Collection[int]
    limit: int


class Alarm(NamedTuple):
    """Work that is due. `ring` is called with `id` and the time of the tick."""

    ring: Callable[["Games", int, int], Awaitable[None]]
    id: int


class HostFeature:
    async def alarms(self, games: "Games", transaction: Transaction, due: Due) -> Iterable[Alarm]:
        """Its alarms that are due. They ring before the games' own. Slow work goes in `games.owed_work`."""
        return ()

    async def deadlines_moved(self, transaction: Transaction, game_ids: list[int], now: int) -> None:
        """Hears that these games' deadlines have been moved, to make up for an outage."""

    async def record_results(self, transaction: Transaction, game: StoredGame) -> None:
        """Hears of a game's results, exactly once, just before they are stored."""

    def work_after(self, locked: LockedGame) -> Iterable[OwedWork]:
        """The work that a change to this game, now committed, leaves for the feature."""
        return ()

    async def tidy_up(self, transaction: Transaction, now: int) -> None:
        """Deletes what has expired. It is called a few times a minute."""

    async def withdraw(self, games: "Games", user_id: int) -> None:
        """Takes someone out of whatever is open, as the first step of forgetting them."""

    async def forget(self, games: "Games", transaction: Transaction, user_id: int) -> None:
        """Deletes what it knows of someone. Their results and their private games are still there to read."""

    async def remove_barred(self, games: "Games", guild_id: int, user_id: int) -> None:
        """Takes someone out of whatever is open in a server that has barred them."""

    async def are_rivals(self, transaction: Transaction, guild_id: int, one: int, other: int) -> bool:
        """True if two people are competing in a server, so that one may not bar the other."""
        return False
