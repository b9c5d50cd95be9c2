"""Contests, which players know as same-dice challenges: a code, and its entrants' first attempts ranked."""

from dataclasses import dataclass, replace

from bot.features.deals.logic import cards
from bot.features.deals.logic.codes import new_code
from bot.features.deals.logic.deals import attempt_forgotten, deal_in
from bot.features.deals.logic.same_dice import deal_of_game
from bot.features.deals.queries.contests import Contests
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.queries.deals import Deals
from bot.features.deals.values import Deal, NotPlayedYet, Ranking, UnknownCode
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.owed_work import SendPosts
from bot.host.replay import board_of
from bot.store.database import Transaction
from rules import Board
from rules.game import places
from rules.phrases import _

BOARDS_A_PAGE = 4


@dataclass(frozen=True, slots=True)
class Boards:
    """One page of a contest's finished boards."""

    ranking: Ranking
    page: int
    pages: int
    boards: dict[int, Board]
    """By the entry's index in the ranking."""
    text_boards: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    """How a finished game compares with others on the same dice."""

    first: bool
    first_total: int | None
    """None if the first attempt was left unfinished."""
    ranking: Ranking | None
    """The ranking of the contest on these dice that its player entered last."""
    day: int | None
    """The daily that had these dice."""
    rank_that_day: tuple[int, int] | None
    """For a first attempt: the place that it would have had, and among how many."""


async def _deal_of(transaction: Transaction, code: str) -> Deal:
    if deal := await transaction.queries(Deals).of_code(code):
        return deal
    raise UnknownCode(_("No challenge has that code. Check it, or ask whoever gave it to you."))


async def deal_of(games: Games, code: str) -> Deal:
    async with games.read() as transaction:
        return await _deal_of(transaction, code)


async def open_contest(games: Games, actor: Actor, game_id: int) -> str:
    """Finds or opens this server's one contest on a game's dice, and returns its code.

    It enters the person who asks and all who finished that game, so that its ranking has the game's winner.
    """
    deal = await deal_of_game(games, actor, game_id)
    async with games.write() as transaction:
        players = await _players_of(transaction, game_id, actor.guild_id)
        await transaction.queries(Deals).add(deal)
        place = actor.guild_id or actor.channel_id
        code = await transaction.queries(Contests).code_for(deal, place, new_code())
        await _enter(games, transaction, code, players | {actor.user_id: actor.name})
    return code


async def _players_of(transaction: Transaction, game_id: int, guild_id: int | None) -> dict[int, str]:
    """The names of those who finished a game, by id. Only the game's own server is told them."""
    game = await transaction.games.get(game_id)
    if not (game and game.results and guild_id and game.guild_id == guild_id):
        return {}
    barred = await transaction.servers.barred(guild_id)
    return {seat.user_id: seat.name for seat in game.people if seat.user_id and seat.user_id not in barred}


async def enter(games: Games, actor: Actor, code: str) -> None:
    """Enters someone in a contest, which from now on ranks their first attempt."""
    async with games.write() as transaction:
        await _enter(games, transaction, code, {actor.user_id: actor.name})


async def _enter(games: Games, transaction: Transaction, code: str, names: dict[int, str]) -> None:
    deal, now, changed = await _deal_of(transaction, code), games.now(), False
    for user_id, name in sorted(names.items()):
        if await transaction.queries(Contests).enter(code, user_id, name, now):
            changed |= await _has_played(transaction, deal, user_id)
    if changed:
        games.owed_work += map(SendPosts, await cards.refresh(transaction, [code], now))


async def _ranking(transaction: Transaction, code: str) -> Ranking:
    deal, entries = await _deal_of(transaction, code), await transaction.queries(Contests).entries(code)
    helped = {index for index, entry in enumerate(entries) if entry.hints}
    placed = sorted(zip(places(entries, helped), entries, strict=True), key=lambda pair: pair[0])
    return Ranking(
        code, deal.variant, deal.longest, tuple(e for _p, e in placed), tuple(p for p, _e in placed)
    )


async def ranking(games: Games, code: str) -> Ranking:
    async with games.read() as transaction:
        return await _ranking(transaction, code)


async def _has_played(transaction: Transaction, deal: Deal, user_id: int) -> bool:
    """True if someone's first attempt at a deal is over."""
    game_id = await transaction.queries(Deals).first_attempt(deal, user_id)
    game = await transaction.games.get(game_id) if game_id else None
    return bool(game and not game.open)


async def _require_played(games: Games, actor: Actor, code: str) -> None:
    async with games.read() as transaction:
        deal = await _deal_of(transaction, code)
        played = await _has_played(transaction, deal, actor.user_id)
        if not played and not await attempt_forgotten(transaction, deal, actor.user_id):
            raise NotPlayedYet(
                _("The boards would give the dice away. Finish your own first attempt to see them.")
            )


async def boards(games: Games, actor: Actor, code: str, page: int) -> Boards:
    """One page of the finished boards. Looking at them enters the viewer, so their board is shown too."""
    await _require_played(games, actor, code)
    await enter(games, actor, code)
    async with games.read() as transaction:
        found = await _ranking(transaction, code)
        if not found.entries:
            raise NotPlayedYet(_("Nobody has finished a first attempt in this challenge yet."))
        pages = -(-len(found.entries) // BOARDS_A_PAGE)
        page, shown = max(0, min(page, pages - 1)), {}
        for index, entry in [*enumerate(found.entries)][page * BOARDS_A_PAGE :][:BOARDS_A_PAGE]:
            if (game := await transaction.games.get(entry.game_id)) and (
                seat := game.seat_numbered(entry.seat)
            ):
                shown[index] = board_of(game, seat)
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
    return Boards(found, page, pages, shown, person.text_boards)


async def are_rivals(games: Games, actor: Actor, game_id: int, player_id: int) -> bool:
    """True if that player's game is ranked in a contest which this person has played too."""
    async with games.read() as transaction:
        theirs = await transaction.queries(Contests).codes_ranking(game_id, player_id)
        shared = {*theirs} & {*await transaction.queries(Contests).codes_entered(actor.user_id)}
        if not shared:
            return False
        code = shared.pop()  # They all have this game's dice.
        if not any(
            (e.game_id, e.user_id) == (game_id, player_id)
            for e in await transaction.queries(Contests).entries(code)
        ):
            return False
        return await _has_played(transaction, await _deal_of(transaction, code), actor.user_id)


async def compare(games: Games, actor: Actor, game_id: int) -> Comparison:
    game, rank = await games.load(game_id), None
    deal = deal_in(game)
    async with games.read() as transaction:
        first_id = await transaction.queries(Deals).first_attempt(deal, actor.user_id)
        first = await transaction.games.get(first_id) if first_id else None
        codes = await transaction.queries(Contests).codes_entered(actor.user_id, deal)
        found = await _ranking(transaction, codes[0]) if codes else None
        day = await transaction.queries(Deals).day_of(deal)
        if day is not None and first_id == game_id and game.results:
            rank = await transaction.queries(Dailies).rank(replace(game.results[0], day=day))
    totals = [
        r.total for r in (first.results if first else ()) if r.user_id == actor.user_id and not r.forfeit
    ]
    return Comparison(first_id == game_id, next(iter(totals), None), found, day, rank)


async def forget(games: Games, transaction: Transaction, user_id: int) -> None:
    """Takes someone out of their contests, and off the cards of those that have other entrants."""
    codes = await transaction.queries(Contests).codes_entered(user_id)
    for code in await transaction.queries(Contests).forget(user_id):
        await transaction.posts.delete_all(cards.owner_of(code))
    games.owed_work += map(SendPosts, await cards.refresh(transaction, codes, games.now()))
