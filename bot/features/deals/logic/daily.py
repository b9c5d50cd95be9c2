"""The daily game: the same dice for everyone, and one attempt each."""

from dataclasses import dataclass

from bot.ai.thinker import Thinker
from bot.features.deals.logic import daily_post, deals, reminders
from bot.features.deals.logic.streaks import run_ending_on
from bot.features.deals.logic.work import ScoreDaily
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.queries.deals import Deals
from bot.features.deals.values import Deal, NotAvailable
from bot.host.access import require_seat
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games, no_such_game
from bot.host.lobby.limits import check_channel
from bot.host.lobby.opening import new_game
from bot.host.lobby.starting import start_game
from bot.host.owed_work import SendPosts
from bot.host.ranking import DAILY_GRACE
from bot.model.errors import Refused
from bot.model.kinds import Kind
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.model.posts import Owner
from bot.workers.process import WorkerUnavailable
from rules import BASE, Longest
from rules.phrases import _


@dataclass(frozen=True, slots=True)
class Card:
    """What a finished daily's card shows."""

    day: int
    total: int
    rank: int
    players: int
    streak: int
    expert: int | None
    ranked: bool


def today(games: Games) -> int:
    return games.now() // DAY


async def streak(games: Games, user_id: int) -> int:
    """Someone's current streak. It stands through a day that they have yet to play."""
    async with games.read() as transaction:
        days = (await transaction.queries(Dailies).days_played([user_id]))[user_id]
    return run_ending_on(today(games), days) or run_ending_on(today(games) - 1, days)


def day_in_grace(now: int) -> int | None:
    """Yesterday, if its daily still ranks, or else None."""
    return now // DAY - 1 if now % DAY < DAILY_GRACE else None


async def attempt(games: Games, actor: Actor) -> int:
    """Finds or begins someone's daily: yesterday's if it is unfinished and still ranks, or else today's."""
    async with games.change() as changes:
        transaction, day = changes.transaction, changes.now // DAY
        if day_in_grace(changes.now):
            open_games = await transaction.games.open_for(actor.user_id)
            day -= any(game.day == day - 1 for game in open_games)
        deal = await deals.of_day(transaction, day, games.dice)
        begun = await transaction.queries(Deals).first_attempt(deal, actor.user_id)
        game_id = begun or await _begin(changes, actor, deal)
        dailies, guild_id = transaction.queries(Dailies), actor.guild_id
        if guild_id and await dailies.enter(guild_id, day, actor.user_id, actor.name) and begun:
            # They may have finished it elsewhere.
            await daily_post.refresh(transaction, [guild_id], day, changes.now)
            games.owed_work.append(SendPosts(Owner.server(guild_id)))
    games.owed_work.append(ScoreDaily(day))  # So that its score is ready by the end.
    return game_id


async def _begin(changes: GameChanges, actor: Actor, deal: Deal) -> int:
    if await deals.attempt_forgotten(changes.transaction, deal, actor.user_id):
        raise NotAvailable(_("You have had your attempt at today's daily. The next begins at midnight, UTC."))
    locked = await new_game(changes, actor, Kind.DAILY, Options(seats=1), day=deal.day)
    locked.game.deal = deal.rolls
    await changes.transaction.queries(Deals).note_attempt(deal, actor.user_id, locked.game.id)
    await reminders.note_played(changes.transaction, actor.user_id)
    await start_game(locked, actor.user_id)
    return locked.game.id


async def card(games: Games, actor: Actor, game_id: int) -> Card:
    game = await games.load(game_id)
    require_seat(game, actor)
    results = game.results
    if game.day is None or not results:
        raise Refused(_("Only a finished daily has a card to share."))
    async with games.read() as transaction:
        rank, players = await transaction.queries(Dailies).rank(results[0])
        days = await transaction.queries(Dailies).days_played([actor.user_id])
        deal = await transaction.queries(Deals).of_day(game.day)
    run = run_ending_on(game.day, days[actor.user_id])
    return Card(
        game.day, results[0].total, rank, players, run, deal.expert if deal else None, results[0].ranked
    )


async def claim_sharing(games: Games, actor: Actor, game_id: int) -> None:
    """Takes the right to share a card: once in a channel, and only where games are allowed."""
    async with games.write() as transaction:
        await check_channel(transaction, actor)
        if not await transaction.games.lock(game_id):
            raise no_such_game(game_id)
        if not await transaction.queries(Dailies).note_card(game_id, actor.channel_id):
            raise Refused(_("You have already shared that card in this channel."))


async def release_sharing(games: Games, actor: Actor, game_id: int) -> None:
    async with games.write() as transaction:
        await transaction.queries(Dailies).forget_card(game_id, actor.channel_id)


async def score_as_expert(games: Games, thinker: Thinker, day: int) -> None:
    async with games.read() as transaction:
        deal = await transaction.queries(Deals).of_day(day)
    if not deal or deal.expert is not None:
        return
    try:
        rolls = tuple(BASE.read_roll(roll.split()) for roll in deal.rolls)
        total = await thinker.solo_score(BASE, rolls, Longest.CLASSIC)
    except WorkerUnavailable:
        return  # The next card asks again.
    async with games.write() as transaction:
        await transaction.queries(Deals).set_expert(day, total)
