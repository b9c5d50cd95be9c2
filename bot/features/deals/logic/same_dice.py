"""Playing dice that have been played before: those of a game that is over, of a past daily, or of a code."""

from dataclasses import dataclass

from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.queries.same_dice import SameDice
from bot.features.deals.values import Dice
from bot.host.access import require_watcher
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lobby.opening import new_game
from bot.host.lobby.starting import start_game
from bot.host.ranking import DAILY_GRACE
from bot.host.replay import variant_of
from bot.model.errors import Advice, Refused
from bot.model.kinds import Kind
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.store import marks
from bot.store.database import Transaction
from bot.store.models import StoredGame
from rules import BASE, VARIANTS, Longest
from rules.phrases import _

PAST_DAYS = 365
"""How far back a daily that nobody played in its day can be had."""


@dataclass(frozen=True, slots=True)
class Attempt:
    game_id: int
    first: bool


def dice_in(game: StoredGame) -> Dice:
    return Dice(game.variant, game.longest, game.deal or game.rolls)


def last_closed_day(now: int) -> int:
    return (now - DAILY_GRACE) // DAY - 1


def _require_closed(day: int | None, now: int) -> None:
    if day is not None and day > last_closed_day(now):
        raise Refused(_("That daily is still being played. Its dice are free from 01:00 UTC after its day."))


async def _require_free(transaction: Transaction, dice: Dice, now: int) -> None:
    """Refuses the dice of a daily that is still being played, however they were come by."""
    _require_closed(await transaction.queries(SameDice).day_of(dice), now)


async def dice_of_game(games: Games, actor: Actor, game_id: int) -> Dice:
    """The game becomes the first attempt of all who sat in it."""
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
        await _require_free(transaction, dice_in(game), locked.now)
        for user_id in sorted(seat.user_id for seat in game.seats if seat.user_id):
            if not await attempt_forgotten(transaction, dice_in(game), user_id):
                await transaction.queries(SameDice).note_attempt(dice_in(game), user_id, game_id)
    return dice_in(game)


async def _past_deal(transaction: Transaction, actor: Actor, day: int, now: int) -> tuple[str, ...]:
    """Empty for a day that nobody has played. Someone's own unfinished attempt stays theirs to finish."""
    deal, _expert = await transaction.queries(Dailies).get(day)
    if not any(game.day == day for game in await transaction.games.open_for(actor.user_id)):
        _require_closed(day, now)
    if not deal and day < now // DAY - PAST_DAYS:
        raise Refused(_("There is no daily for that day. They go back {days} days.", days=PAST_DAYS))
    return deal


async def require_playable(games: Games, actor: Actor, day: int) -> None:
    async with games.read() as transaction:
        await _past_deal(transaction, actor, day, games.now())


async def dice_of_day(games: Games, actor: Actor, day: int) -> Dice:
    """Of a day before today."""
    async with games.write() as transaction:
        deal = await _past_deal(transaction, actor, day, games.now())
        fresh = () if deal else tuple(str(BASE.roll(games.dice)) for _round in range(BASE.rounds))
        return Dice(BASE.name, Longest.CLASSIC, deal or await transaction.queries(Dailies).deal(day, fresh))


async def first_attempt(transaction: Transaction, dice: Dice, user_id: int) -> int | None:
    """In a write, since a daily is noted as one only when that is first asked."""
    day = await transaction.queries(SameDice).day_of(dice)
    if day is not None and (daily := await transaction.games.daily_attempt(day, user_id)):
        await transaction.queries(SameDice).note_attempt(dice, user_id, daily)
    return await transaction.queries(SameDice).first_attempt(dice, user_id)


async def attempt_forgotten(transaction: Transaction, dice: Dice, user_id: int) -> bool:
    """True if they had their first attempt at these dice, and then asked to be forgotten."""
    return await transaction.marks.has(marks.played(dice.key), user_id)


async def _unfinished(transaction: Transaction, actor: Actor, dice: Dice) -> Attempt | None:
    open_games = await transaction.games.open_for(actor.user_id)
    return next(
        (Attempt(game.id, not game.options.hints) for game in open_games if dice_in(game) == dice), None
    )


async def unfinished(games: Games, actor: Actor, dice: Dice) -> Attempt | None:
    async with games.read() as transaction:
        return await _unfinished(transaction, actor, dice)


async def start(games: Games, actor: Actor, dice: Dice) -> Attempt:
    """Nobody has two games open on the same dice, or one would show what is to come in the other."""
    if dice.variant not in VARIANTS:
        raise Refused(_("Those dice are of a variant that I do not know."))
    async with games.change() as changes:
        return await _unfinished(changes.transaction, actor, dice) or await _begin(changes, actor, dice)


async def _begin(changes: GameChanges, actor: Actor, dice: Dice) -> Attempt:
    """A first attempt may be ranked, so it has no hints."""
    queries = changes.transaction.queries(SameDice)
    await _require_free(changes.transaction, dice, changes.now)
    first_id = await first_attempt(changes.transaction, dice, actor.user_id)
    if first_id and (earlier := await changes.transaction.games.get(first_id)) and earlier.open:
        return Attempt(first_id, True)  # A doubled tap has just begun it.
    first = first_id is None and not await attempt_forgotten(changes.transaction, dice, actor.user_id)
    options = Options(variant=dice.variant, longest=dice.longest, seats=1, hints=not first)
    locked = await new_game(changes, actor, Kind.SAME_DICE, options)
    if first and not await queries.note_attempt(dice, actor.user_id, locked.game.id):
        raise Refused(_("You have just begun a game on these dice."), Advice.OPEN_THE_BOARD)
    locked.game.deal = dice.deal
    await start_game(locked, actor.user_id)
    return Attempt(locked.game.id, first)
