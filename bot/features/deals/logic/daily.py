"""The daily game: the same dice for everyone, and one attempt each."""

from dataclasses import dataclass

from bot.ai.thinker import Thinker
from bot.features.deals.logic import deals
from bot.features.deals.logic.work import ScoreDaily
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.queries.deals import Deals
from bot.features.deals.values import DailyEntry, Deal
from bot.host.access import require_seat
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games, no_such_game
from bot.host.lobby.limits import check_channel
from bot.host.lobby.opening import new_game
from bot.host.lobby.starting import start_game
from bot.host.owed_work import SendPosts
from bot.host.ranking import DAILY_GRACE
from bot.model.errors import Refused
from bot.model.events import FeaturePost
from bot.model.game import GameView
from bot.model.kinds import Kind
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.model.posts import Owner, PostKind
from bot.store.models import StoredPost
from bot.workers.process import WorkerUnavailable
from rules import BASE, Longest
from rules.phrases import _

PODIUM = 3
TOPIC = "daily"
"""The topic of a server's daily post."""


@dataclass(frozen=True, slots=True)
class Card:
    day: int
    total: int
    rank: int
    players: int
    streak: int
    expert: int | None
    ranked: bool


def today(games: Games) -> int:
    return games.now() // DAY


def day_in_grace(now: int) -> int | None:
    """Yesterday, while its daily still ranks."""
    return now // DAY - 1 if now % DAY < DAILY_GRACE else None


async def attempt(games: Games, actor: Actor) -> int:
    """Finds or begins someone's daily: yesterday's if it is unfinished and still ranks, or else today's."""
    async with games.change() as changes:
        transaction, day = changes.transaction, changes.now // DAY
        if day_in_grace(changes.now):
            open_games = await transaction.games.open_for(actor.user_id)
            day -= any(game.day == day - 1 for game in open_games)
        deal = await deals.of_day(transaction, day, games.dice)
        game_id = await transaction.queries(Deals).first_attempt(deal, actor.user_id)
        game_id = game_id or await _begin(changes, actor, deal)
        if actor.guild_id:
            await transaction.queries(Dailies).enter(actor.guild_id, day, actor.user_id, actor.name)
    games.owed_work.append(ScoreDaily(day))  # So that its score is ready by the end.
    return game_id


async def _begin(changes: GameChanges, actor: Actor, deal: Deal) -> int:
    if await deals.attempt_forgotten(changes.transaction, deal, actor.user_id):
        raise Refused(_("You have had your attempt at today's daily. The next begins at midnight, UTC."))
    locked = await new_game(changes, actor, Kind.DAILY, Options(seats=1), day=deal.day)
    locked.game.deal = deal.rolls
    await changes.transaction.queries(Deals).note_attempt(deal, actor.user_id, locked.game.id)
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
        days = await transaction.queries(Dailies).days_played(actor.user_id)
        deal = await transaction.queries(Deals).of_day(game.day)
    streak = next(back for back in range(len(days) + 1) if game.day - back not in days)
    return Card(
        game.day, results[0].total, rank, players, streak, deal.expert if deal else None, results[0].ranked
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


async def owe_post(games: Games, guild_id: int, now: int) -> None:
    """A server's alarm: one post a day, once yesterday's winning board can spoil nobody."""
    owner, day = Owner.server(guild_id), now // DAY
    async with games.write() as transaction:
        server = await transaction.servers.lock(guild_id)
        if server.daily_channel_id and server.daily_posted not in (day, day + 1):
            server.daily_posted = day
            await transaction.servers.save(server)
            event = FeaturePost(TOPIC, day, guild_id, server.daily_channel_id)
            await transaction.posts.add([StoredPost(owner, PostKind.ANNOUNCEMENT, event=event, due_at=now)])
    games.owed_work.append(SendPosts(owner))


async def podium(games: Games, guild_id: int, day: int) -> tuple[list[DailyEntry], GameView | None]:
    """A past day's best in one server, and the winner's game."""
    async with games.read() as transaction:
        entries = await transaction.queries(Dailies).podium(guild_id, day, PODIUM)
        winner = await transaction.games.get(entries[0].game_id) if entries else None
    return entries, winner.view() if winner else None
