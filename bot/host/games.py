"""Reading games, and changing them: one transaction for each thing that happens."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field, replace
from random import Random

from bot.host.feature import HostFeature
from bot.host.owed_work import MovePanels, OwedWork, PlayComputers, SendPosts
from bot.host.play.locked_game import LockedGame
from bot.host.replay import require_sound
from bot.model.errors import Advice, AlreadyTaken, Refused
from bot.model.game import Status
from bot.model.posts import Owner
from bot.store import marks
from bot.store.database import Store, Transaction
from bot.store.models import StoredGame
from rules.phrases import _

log = logging.getLogger(__name__)


def no_such_game(game_id: int) -> Refused:
    return Refused(_("There is no game {game} of yours or of this channel.", game=game_id), Advice.LIST_GAMES)


@dataclass
class Games:
    """The stored games, as one request or one background job uses them."""

    store: Store
    now: Callable[[], int]
    dice: Random
    features: Sequence[HostFeature]
    request_id: int | None = None
    """The request's id, until it is taken. Overlapping processes both hear it, and only one may write."""
    carried_out: bool = False
    """Whether this process has written what the request asked for."""
    owed_work: list[OwedWork] = field(default_factory=list)
    """The work that its commits have left, for the caller to start."""

    def afresh(self, request_id: int | None = None) -> "Games":
        return replace(self, request_id=request_id, carried_out=False, owed_work=[])

    def read(self, *, one_statement: bool = False) -> AbstractAsyncContextManager[Transaction]:
        return self.store.read(one_statement=one_statement)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Raises AlreadyTaken if another process has taken the request."""
        async with self.store.write(writes_first=bool(self.request_id)) as transaction:
            if self.request_id and not await transaction.requests.add(self.request_id):
                raise AlreadyTaken
            yield transaction
        self.request_id, self.carried_out = None, True

    async def take_request(self) -> None:
        """Marks a refused request as taken, so that a process which lags cannot carry it out later."""
        if self.request_id:
            async with self.write():
                pass
            self.carried_out = False

    @asynccontextmanager
    async def change(self) -> AsyncIterator["GameChanges"]:
        """Change games, and save them together with the posts that they owe, or not at all."""
        async with self.write() as transaction:
            changes = GameChanges(transaction, self.now(), self.dice)
            yield changes
            await changes.save(self.features)
        for locked in changes.held:
            _log_change(locked)
            if locked.owed or locked.posts_outdated:
                self.owed_work.append(SendPosts(Owner.game(locked.game.id)))
            if locked.wants_thought:
                self.owed_work.append(PlayComputers(locked.game.id))
            for feature in self.features:
                self.owed_work += feature.work_after(locked)
            if locked.status_before == Status.PLAYING and (
                locked.game.round != locked.round_before or not locked.game.open
            ):
                self.owed_work.append(MovePanels(locked.game.id, locked.round_before))

    @asynccontextmanager
    async def lock(self, game_id: int, *, even_if_damaged: bool = False) -> AsyncIterator[LockedGame]:
        async with self.change() as changes:
            yield await changes.lock(game_id, even_if_damaged=even_if_damaged)

    async def load(self, game_id: int) -> StoredGame:
        async with self.read() as transaction:
            game = await transaction.games.get(game_id)
        if game is None:
            raise no_such_game(game_id)
        return game

    async def tidy_up(self, requests_before: int) -> None:
        async with self.write() as transaction:
            await transaction.requests.forget_before(requests_before)
            for feature in self.features:
                await feature.tidy_up(transaction, self.now())


def _log_change(locked: LockedGame) -> None:
    game = locked.game
    if game.status == Status.PLAYING != locked.status_before:
        log.info("Game %d started: %s, %s, for %d.", game.id, game.kind, game.variant, len(game.seats))
    elif locked.status_before == Status.PLAYING != game.status:
        log.info("Game %d %s in round %d.", game.id, game.status, game.round)


class GameChanges:
    """The games held in one transaction."""

    def __init__(self, transaction: Transaction, now: int, dice: Random) -> None:
        self.transaction = transaction
        self.now = now
        self.held: list[LockedGame] = []
        self._dice = dice

    async def lock(self, game_id: int, *, even_if_damaged: bool = False) -> LockedGame:
        game = await self.transaction.games.lock(game_id)
        if game is None:
            raise no_such_game(game_id)
        if not even_if_damaged:
            require_sound(game)
        return self.hold(game)

    def hold(self, game: StoredGame) -> LockedGame:
        """Holds a game that this transaction has already locked or added, so that it is saved."""
        self.held.append(LockedGame(game, self.transaction, self.now, self._dice))
        return self.held[-1]

    async def save(self, features: Sequence[HostFeature]) -> None:
        for locked in self.held:
            game = locked.game
            await locked.set_alarm()
            await self.transaction.games.save(game)
            if locked.status_before == Status.PLAYING and not game.open:
                await self.transaction.marks.clear(marks.left(game.id))
            if locked.status_before == Status.PLAYING and game.results:
                for feature in features:
                    await feature.record_results(self.transaction, game)
                await self.transaction.games.add_results(game.results)
        outdated = [locked.game.id for locked in self.held if locked.posts_outdated]
        await self.transaction.posts.refresh(outdated, self.now)
        await self.transaction.posts.add([post for locked in self.held for post in locked.owed])
