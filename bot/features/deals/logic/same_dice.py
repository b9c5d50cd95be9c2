"""Playing dice that have been played before: those of a game that is over, of a past daily, or of a code."""

from dataclasses import dataclass

from bot.features.deals.logic.deals import attempt_forgotten, deal_in, last_closed_day, of_day
from bot.features.deals.queries.deals import Deals
from bot.features.deals.values import Deal, NotAvailable
from bot.host.access import require_watcher
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lobby.opening import new_game
from bot.host.lobby.starting import start_game
from bot.host.replay import variant_of
from bot.model.errors import Advice, Refused
from bot.model.kinds import Kind
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.store.database import Transaction
from rules import VARIANTS
from rules.phrases import _

PAST_DAYS = 365
"""How far back a daily that nobody played in its day can be had."""


@dataclass(frozen=True, slots=True)
class Attempt:
    game_id: int
    first: bool


def _require_closed(day: int | None, now: int) -> None:
    if day is not None and day > last_closed_day(now):
        raise NotAvailable(
            _("That daily is still being played. Its dice are free from 01:00 UTC after its day.")
        )


async def _require_free(transaction: Transaction, deal: Deal, now: int) -> None:
    """Refuses the dice of a daily that is still being played, however they were come by."""
    _require_closed(await transaction.queries(Deals).day_of(deal), now)


async def deal_of_game(games: Games, actor: Actor, game_id: int) -> Deal:
    """The deal of a game that is over, which becomes the first attempt of all who sat in it."""
    async with games.lock(game_id) as locked:
        game, transaction = locked.game, locked.transaction
        require_watcher(game, actor)
        if game.open:
            raise Refused(_("Game {game} is still going. Its dice are free once it is over.", game=game_id))
        if not game.round or not game.traits.dice_reusable:
            raise Refused(_("Game {game} has no dice to play again.", game=game_id), Advice.PLAY_SOLO)
        variant = variant_of(game)
        if not game.deal and game.round < variant.rounds:  # It was ended early.
            game.deal = (
                *game.rolls,
                *(str(variant.roll(games.dice)) for _round in range(game.round, variant.rounds)),
            )
        await _require_free(transaction, deal_in(game), locked.now)
        for user_id in sorted(seat.user_id for seat in game.seats if seat.user_id):
            if not await attempt_forgotten(transaction, deal_in(game), user_id):
                await transaction.queries(Deals).note_attempt(deal_in(game), user_id, game_id)
    return deal_in(game)


async def _check_past_day(transaction: Transaction, actor: Actor, day: int, now: int) -> None:
    """Refuses a day that still ranks, unless it is their own unfinished daily, and one too long ago."""
    if not any(game.day == day for game in await transaction.games.open_for(actor.user_id)):
        _require_closed(day, now)
    if day < now // DAY - PAST_DAYS and not await transaction.queries(Deals).of_day(day):
        raise NotAvailable(_("There is no daily for that day. They go back {days} days.", days=PAST_DAYS))


async def require_playable(games: Games, actor: Actor, day: int) -> None:
    async with games.read() as transaction:
        await _check_past_day(transaction, actor, day, games.now())


async def deal_of_day(games: Games, actor: Actor, day: int) -> Deal:
    """The deal of a day before today."""
    async with games.write() as transaction:
        await _check_past_day(transaction, actor, day, games.now())
        return await of_day(transaction, day, games.dice)


async def _unfinished(transaction: Transaction, actor: Actor, deal: Deal) -> Attempt | None:
    open_games = [game for game in await transaction.games.open_for(actor.user_id) if game.traits.recorded]
    return next(
        (Attempt(game.id, not game.options.hints) for game in open_games if deal_in(game) == deal), None
    )


async def unfinished(games: Games, actor: Actor, deal: Deal) -> Attempt | None:
    async with games.read() as transaction:
        return await _unfinished(transaction, actor, deal)


async def start(games: Games, actor: Actor, deal: Deal) -> Attempt:
    """Begins a game on a deal, or returns their open one: a second would show the first's later rolls."""
    if deal.variant not in VARIANTS:
        raise Refused(_("Those dice are of a variant that I do not know."))
    async with games.change() as changes:
        return await _unfinished(changes.transaction, actor, deal) or await _begin(changes, actor, deal)


async def _begin(changes: GameChanges, actor: Actor, deal: Deal) -> Attempt:
    """Begins a game. A first attempt may be ranked, so it has no hints."""
    queries = changes.transaction.queries(Deals)
    await _require_free(changes.transaction, deal, changes.now)
    first_id = await queries.first_attempt(deal, actor.user_id)
    if first_id and (earlier := await changes.transaction.games.get(first_id)) and earlier.open:
        return Attempt(first_id, True)  # A doubled tap has just begun it.
    first = first_id is None and not await attempt_forgotten(changes.transaction, deal, actor.user_id)
    options = Options(variant=deal.variant, longest=deal.longest, seats=1, hints=not first)
    locked = await new_game(changes, actor, Kind.SAME_DICE, options)
    if first and not await queries.note_attempt(deal, actor.user_id, locked.game.id):
        raise Refused(_("You have just begun a game on these dice."), Advice.OPEN_THE_BOARD)
    locked.game.deal = deal.rolls
    await start_game(locked, actor.user_id)
    return Attempt(locked.game.id, first)
