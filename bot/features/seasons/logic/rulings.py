"""Listing a member's games, voiding one, striking a score, and undoing either."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.features.seasons.logic import server_posts
from bot.features.seasons.logic.history import HISTORY_PAGE, History
from bot.features.seasons.logic.log import moderated_server, record
from bot.features.seasons.logic.work import TendServer
from bot.features.seasons.queries.moderation import Moderation
from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.values.moderation import Deed, LogEntry
from bot.features.seasons.values.seasons import Ladder
from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.errors import Refused
from bot.model.results import Result
from bot.store.database import Transaction
from rules.phrases import _


async def games_of(games: Games, actor: Actor, user_id: int, page: int) -> History:
    """One page of a member's finished games in this server, with the dailies that it lists."""
    guild_id = moderated_server(actor)
    async with games.read() as transaction:
        pages = -(-await transaction.queries(Moderation).count_results(guild_id, user_id) // HISTORY_PAGE)
        page = max(0, min(page, pages - 1))
        found = await transaction.queries(Moderation).results_of_person(
            guild_id, user_id, HISTORY_PAGE, page * HISTORY_PAGE
        )
    return History(found, page, pages)


async def being_derived(games: Games, guild_id: int) -> bool:
    async with games.read() as transaction:
        return bool((await transaction.queries(Seasons).ladder(guild_id)).stale)


async def in_opening_balance(games: Games, guild_id: int, game_id: int) -> bool:
    """True if a game was rated before seasons were kept, so that no ruling on it changes a rating."""
    async with games.read() as transaction:
        results = await transaction.queries(Moderation).results_of_game(guild_id, game_id)
    return any(result.rated and not result.season for result in results)


class Unconfirmed(Exception):
    """A moderator is about to rule against their own result, which they could not undo. Nothing was done."""

    def __init__(self, deed: Deed) -> None:
        self.deed = deed


@dataclass
class _Case:
    """One finished game, locked, before one moderator."""

    transaction: Transaction
    ladder: Ladder
    results: list[Result]
    actor: Actor
    now: int
    reason: str

    @property
    def game_id(self) -> int:
        return self.results[0].game_id

    @property
    def people(self) -> list[Result]:
        return [result for result in self.results if result.user_id]

    @property
    def own(self) -> Result | None:
        return next((result for result in self.results if result.user_id == self.actor.user_id), None)

    def refuse_a_player(self, *, unless: bool = False) -> None:
        """Refuses a moderator who played in the game, `unless` the ruling is against themselves."""
        if self.own and not unless:
            raise Refused(
                _("You played in game {game}, so that is for a moderator who did not.", game=self.game_id)
            )

    def result_of(self, player_id: int | None) -> Result:
        found = [result for result in self.people if player_id in (None, result.user_id)]
        if len(found) > 1:
            raise Refused(_("Say whose score, with the player option."))
        if not found:
            raise Refused(_("That player has no score in game {game}.", game=self.game_id))
        return found[0]

    async def set_voided(self, voided: bool) -> LogEntry:
        ladder = self.ladder
        await self.transaction.queries(Moderation).set_voided(ladder.guild_id, self.game_id, voided)
        if season := max(result.season for result in self.results):
            ladder.stale, ladder.revision = tuple({*ladder.stale, season}), ladder.revision + 1
            await self.transaction.queries(Seasons).save(ladder)
        return await self._conclude(Deed.VOID if voided else Deed.RESTORE, None)

    async def set_struck(self, result: Result, struck: bool) -> LogEntry:
        await self.transaction.queries(Moderation).set_struck(self.ladder.guild_id, result, struck)
        return await self._conclude(Deed.STRIKE if struck else Deed.RESTORE_SCORE, result.user_id)

    async def _conclude(self, deed: Deed, player_id: int | None) -> LogEntry:
        for result in self.results:
            if result.user_id:
                await self.transaction.queries(Moderation).find_best_again(
                    self.ladder.guild_id, result.user_id, result.variant
                )
        return await record(
            self.transaction,
            self.actor,
            self.now,
            deed,
            player_id=player_id,
            subject=self.game_id,
            reason=self.reason,
        )


@asynccontextmanager
async def _case(games: Games, actor: Actor, game_id: int, reason: str) -> AsyncIterator[_Case]:
    guild_id = moderated_server(actor)
    async with games.write() as transaction:
        await transaction.games.lock(game_id)
        ladder = await transaction.queries(Seasons).lock(guild_id)
        if not (results := await transaction.queries(Moderation).results_of_game(guild_id, game_id)):
            raise Refused(_("This server has no finished game {game}.", game=game_id))
        yield _Case(transaction, ladder, results, actor, games.now(), reason)
    if results[0].day is not None:
        await server_posts.refresh(games, guild_id)
    if ladder.stale:
        games.owed_work.append(TendServer(guild_id))


async def void(
    games: Games, actor: Actor, game_id: int, reason: str = "", *, confirmed: bool = False
) -> LogEntry:
    """Voids a game. A daily is shared by every server, so it is only struck from this one's lists."""
    async with _case(games, actor, game_id, reason) as case:
        if case.results[0].day is not None:
            return await _strike(case, None, confirmed)
        if case.results[0].voided:
            raise Refused(_("Game {game} is already void.", game=game_id))
        alone_on_top = [result for result in case.results if result.place == 1] == [case.own]
        case.refuse_a_player(unless=alone_on_top or len(case.results) == 1)
        if case.own and not confirmed:
            raise Unconfirmed(Deed.VOID)
        return await case.set_voided(True)


async def strike(
    games: Games,
    actor: Actor,
    game_id: int,
    player_id: int | None,
    reason: str = "",
    *,
    confirmed: bool = False,
) -> LogEntry:
    async with _case(games, actor, game_id, reason) as case:
        return await _strike(case, player_id, confirmed)


async def _strike(case: _Case, player_id: int | None, confirmed: bool) -> LogEntry:
    result = case.result_of(player_id)
    if result.struck:
        raise Refused(_("That score is already struck."))
    case.refuse_a_player(unless=result is case.own)
    if case.own and not confirmed:
        raise Unconfirmed(Deed.STRIKE)
    return await case.set_struck(result, True)


async def restore(
    games: Games, actor: Actor, game_id: int, player_id: int | None = None, reason: str = ""
) -> LogEntry:
    """Undoes a player's strike. With no player, undoes the void, or else the game's only strike."""
    async with _case(games, actor, game_id, reason) as case:
        case.refuse_a_player()
        if case.results[0].voided and player_id is None:
            return await case.set_voided(False)
        struck = [result for result in case.people if result.struck and player_id in (None, result.user_id)]
        if not struck:
            raise Refused(_("Game {game} has nothing like that to restore.", game=game_id))
        return await case.set_struck(case.result_of(struck[0].user_id if len(struck) == 1 else None), False)
