"""Challenges on the same dice. Each has a code, and ranks the first attempts of those who take it up."""

import re
import secrets
import unicodedata
from dataclasses import dataclass, replace

from bot.features.deals.logic.same_dice import attempt_forgotten, dice_in, first_attempt
from bot.features.deals.logic.work import RefreshCards
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.queries.same_dice import SameDice
from bot.features.deals.values import Dice, PostedCard, Ranking
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.limits import check_channel
from bot.host.replay import board_of
from bot.model.errors import Refused
from bot.model.numbers import HOUR
from bot.store.database import Transaction
from rules import Board
from rules.game import places
from rules.phrases import _

# Crockford's base 32, which leaves out the letters that are mistaken for digits. Ten of these are 50 bits.
_ALPHABET, _HALF = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 5
_LOOK_ALIKES = str.maketrans("OIL", "011")
CARD_AGAIN_AFTER = 12 * HOUR
CARDS_KEPT_CURRENT = 5
BOARDS_A_PAGE = 4


@dataclass(frozen=True, slots=True)
class Boards:
    """One page of a challenge's finished boards."""

    ranking: Ranking
    page: int
    pages: int
    boards: dict[int, Board]
    """By the entry's index in the ranking."""
    text_boards: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a finished game on the same dice stands."""

    first: bool
    first_total: int | None
    """None if the first attempt was left unfinished."""
    ranking: Ranking | None
    """Of the challenge on these dice that its player took up last."""
    day: int | None
    """The daily that had these dice."""
    rank_that_day: tuple[int, int] | None
    """For a first attempt: the place that it would have had, and among how many."""


def _hyphenated(letters: str) -> str:
    return f"{letters[:_HALF]}-{letters[_HALF:]}"


def read_code(typed: str) -> str:
    """However it was typed, and even with its whole command pasted in."""
    text = unicodedata.normalize("NFKC", typed).upper().rpartition(":")[2]
    letters = re.sub("[^0-9A-Z]", "", text).translate(_LOOK_ALIKES)
    if len(letters) != 2 * _HALF:
        raise Refused(
            _("That is not a code for dice. A code has ten letters and digits, as on a challenge's card.")
        )
    return _hyphenated(letters)


async def _dice_of(transaction: Transaction, code: str) -> Dice:
    if dice := await transaction.queries(SameDice).dice_of(code):
        return dice
    raise Refused(_("No challenge has that code. Check it, or ask whoever gave it to you."))


async def dice_of(games: Games, code: str) -> Dice:
    async with games.read() as transaction:
        return await _dice_of(transaction, code)


async def challenge(games: Games, actor: Actor, dice: Dice) -> str:
    """A server has one challenge on these dice, whoever asks."""
    fresh = _hyphenated("".join(secrets.choice(_ALPHABET) for _letter in range(2 * _HALF)))
    async with games.write() as transaction:
        code = await transaction.queries(SameDice).code_for(dice, actor.guild_id or actor.channel_id, fresh)
    await enter(games, actor, code)
    return code


async def enter(games: Games, actor: Actor, code: str) -> None:
    """From now on, this person's first attempt is ranked there."""
    async with games.write() as transaction:
        played = await first_attempt(transaction, await _dice_of(transaction, code), actor.user_id)
        is_new = await transaction.queries(SameDice).enter(code, actor.user_id, actor.name, games.now())
    if is_new and played:
        games.owed_work.append(RefreshCards(code))


async def _ranking(transaction: Transaction, code: str) -> Ranking:
    dice, entries = await _dice_of(transaction, code), await transaction.queries(SameDice).entries(code)
    helped = {index for index, entry in enumerate(entries) if entry.hints}
    placed = sorted(zip(places(entries, helped), entries, strict=True), key=lambda pair: pair[0])
    return Ranking(
        code, dice.variant, dice.longest, tuple(e for _p, e in placed), tuple(p for p, _e in placed)
    )


async def ranking(games: Games, code: str) -> Ranking:
    async with games.read() as transaction:
        return await _ranking(transaction, code)


async def _has_played(transaction: Transaction, game_id: int | None) -> bool:
    game = await transaction.games.get(game_id) if game_id else None
    return bool(game and not game.open)


async def require_played(games: Games, actor: Actor, code: str) -> None:
    async with games.write() as transaction:
        dice = await _dice_of(transaction, code)
        played = await _has_played(transaction, await first_attempt(transaction, dice, actor.user_id))
        if not played and not await attempt_forgotten(transaction, dice, actor.user_id):
            raise Refused(
                _("The boards would give the dice away. Finish your own first attempt to see them.")
            )


async def boards(games: Games, actor: Actor, code: str, page: int) -> Boards:
    """Whoever looks is seen in turn."""
    await require_played(games, actor, code)
    await enter(games, actor, code)
    async with games.read() as transaction:
        found = await _ranking(transaction, code)
        if not found.entries:
            raise Refused(_("Nobody has finished a first attempt in this challenge yet."))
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
    """Whether that player's game is ranked in a challenge which this person has played too."""
    async with games.read() as transaction:
        theirs = await transaction.queries(SameDice).codes_ranking(game_id, player_id)
        shared = {*theirs} & {*await transaction.queries(SameDice).codes_entered(actor.user_id)}
        if not shared:
            return False
        code = shared.pop()  # They all have this game's dice.
        if not any(
            (e.game_id, e.user_id) == (game_id, player_id)
            for e in await transaction.queries(SameDice).entries(code)
        ):
            return False
        dice = await _dice_of(transaction, code)
        return await _has_played(
            transaction, await transaction.queries(SameDice).first_attempt(dice, actor.user_id)
        )


async def outcome(games: Games, actor: Actor, game_id: int) -> Outcome:
    game, rank = await games.load(game_id), None
    dice = dice_in(game)
    async with games.read() as transaction:
        first_id = await transaction.queries(SameDice).first_attempt(dice, actor.user_id)
        first = await transaction.games.get(first_id) if first_id else None
        codes = await transaction.queries(SameDice).codes_entered(actor.user_id, dice)
        found = await _ranking(transaction, codes[0]) if codes else None
        day = await transaction.queries(SameDice).day_of(dice)
        if day is not None and first_id == game_id and game.results:
            rank = await transaction.queries(Dailies).rank(replace(game.results[0], day=day))
    totals = [
        r.total for r in (first.results if first else ()) if r.user_id == actor.user_id and not r.forfeit
    ]
    return Outcome(first_id == game_id, next(iter(totals), None), found, day, rank)


async def claim_card(games: Games, actor: Actor, code: str) -> None:
    """Only where games are allowed, and not again while the last may still be in sight."""
    async with games.write() as transaction:
        await check_channel(transaction, actor)
        now = games.now()
        if not await transaction.queries(SameDice).claim_card(
            code, actor.channel_id, now, now - CARD_AGAIN_AFTER
        ):
            raise Refused(_("This channel has the card already."))


async def note_card(games: Games, code: str, card: PostedCard) -> None:
    async with games.write() as transaction:
        await transaction.queries(SameDice).note_card(code, card)


async def stop_editing(games: Games, code: str, channel_id: int) -> None:
    async with games.write() as transaction:
        await transaction.queries(SameDice).stop_editing(code, channel_id)


async def forget_card(games: Games, code: str, channel_id: int) -> None:
    async with games.write() as transaction:
        await transaction.queries(SameDice).forget_card(code, channel_id)


async def cards(games: Games, code: str) -> list[PostedCard]:
    async with games.read() as transaction:
        return await transaction.queries(SameDice).cards(code, CARDS_KEPT_CURRENT)


async def rank_attempt(games: Games, game_id: int) -> None:
    async with games.read() as transaction:
        games.owed_work += map(RefreshCards, await transaction.queries(SameDice).codes_ranking(game_id))
