"""The host: one transaction for each thing that happens at a table."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from random import Random, SystemRandom

from bot.ai.thinker import Thinker
from bot.host.actor import Refused
from bot.host.play.alarms import awaited
from bot.host.play.locked_game import Table
from bot.host.replay import Damaged, require_sound, turn_of
from bot.host.results.ratings import record_results
from bot.host.times.durations import DAY
from bot.model.levels import Level
from bot.store.database import Store, Transaction
from bot.store.models import Game, Status
from bot.workers.background_jobs import Chores
from rules import Longest

log = logging.getLogger(__name__)


def no_such_game(game_id: int) -> Refused:
    return Refused(f"There is no game {game_id} of yours or of this channel. /rail games lists yours.")


class Host:
    def __init__(self, store: Store, now: Callable[[], int], post: Callable[[int], None]) -> None:
        self.store = store
        self.now = now
        self.post = post
        """Called after a commit with each queue that has posts owed."""
        self.dice: Random = SystemRandom()
        self.thinker = Thinker()
        self.chores = Chores()

    @asynccontextmanager
    async def tables(self) -> AsyncIterator["Tables"]:
        """Change games, and save them together with the posts that they owe, or not at all."""
        async with self.store.write() as transaction:
            tables = Tables(transaction, self.now(), self.dice)
            yield tables
            await tables.save()
        for table in tables.held:
            _log_change(table)
            if table.owed or table.posts_outdated:
                self.post(table.game.id)
            if table.wants_thought:
                self.chores.start(("think", table.game.id), partial(self._think, table.game.id))

    @asynccontextmanager
    async def table(self, game_id: int, *, even_if_damaged: bool = False) -> AsyncIterator[Table]:
        async with self.tables() as tables:
            yield await tables.lock(game_id, even_if_damaged=even_if_damaged)

    async def load(self, game_id: int) -> Game:
        """For the host's own use: this holds the drafts."""
        async with self.store.read() as transaction:
            game = await transaction.games.get(game_id)
        if game is None:
            raise no_such_game(game_id)
        return game

    async def first_to_hear(self, request_id: int) -> bool:
        async with self.store.write() as transaction:
            return await transaction.heard.add(request_id)

    async def tidy_up(self, heard_before: int) -> None:
        async with self.store.write() as transaction:
            await transaction.heard.forget_before(heard_before)
            await transaction.dailies.forget_spent(self.now() // DAY)

    async def _think(self, game_id: int) -> None:
        """Think outside any transaction, then play the turn if it is still wanted."""
        try:
            game = await self.load(game_id)
            for level in {
                seat.level for seat in awaited(game) if seat.level and game.status == Status.PLAYING
            }:
                # Computers of one level with one board would think the same thoughts.
                for before in {turn_of(game, seat) for seat in awaited(game) if seat.level == level}:
                    thought = await self.thinker.finish_turn(
                        before, Level(level), Longest(game.longest), asker=game.host_id
                    )
                    async with self.table(game_id) as table:
                        now = table.game
                        if now.status != Status.PLAYING or now.round != game.round:
                            return
                        for seat in awaited(now):
                            if seat.level == level and turn_of(now, seat) == before:
                                table.set_draft(seat, thought.turn, done=True)
                                if thought.level != level:
                                    seat.stand_ins += (now.round,)
                        if not any(seat.level for seat in awaited(now)):
                            now.think_at = None
                        table.move_on()
        except Refused:
            return  # Its only player has asked to be forgotten.
        except Damaged as error:
            log.warning("%s", error)


def _log_change(table: Table) -> None:
    game = table.game
    if game.status == Status.PLAYING != table.status_before:
        log.info("Game %d started: %s, %s, for %d.", game.id, game.kind, game.variant, len(game.seats))
    elif table.status_before == Status.PLAYING != game.status:
        log.info("Game %d %s in round %d.", game.id, game.status, game.round)


class Tables:
    """The games held in one transaction."""

    def __init__(self, transaction: Transaction, now: int, dice: Random) -> None:
        self.transaction = transaction
        self.now = now
        self.held: list[Table] = []
        self._dice = dice

    async def lock(self, game_id: int, *, even_if_damaged: bool = False) -> Table:
        game = await self.transaction.games.lock(game_id)
        if game is None:
            raise no_such_game(game_id)
        if not even_if_damaged:
            require_sound(game)
        return self.hold(game)

    def hold(self, game: Game) -> Table:
        """For a game that this transaction has just added."""
        self.held.append(Table(game, self.transaction, self.now, self._dice))
        return self.held[-1]

    async def save(self) -> None:
        for table in self.held:
            game = table.game
            await table.set_alarm()
            await self.transaction.games.save(game)
            if table.status_before == Status.PLAYING and game.results:
                await record_results(self.transaction, game)
            if table.posts_outdated:
                await self.transaction.posts.refresh([game.id], self.now)
            await self.transaction.posts.add(table.owed)
