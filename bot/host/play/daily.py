"""The daily game: the same dice for everyone, and one attempt each."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from bot.ai.thinker import ThinkerUnavailable
from bot.host.actor import Actor, Refused
from bot.host.games import Host, no_such_game
from bot.host.lookup import require_seat
from bot.host.play.lobby import Options, begin, check_channel, set_table
from bot.host.replay import public
from bot.host.results.ranking import DAILY_GRACE
from bot.host.times.durations import DAY
from bot.model.events import NewDaily
from bot.store.models import Game, Kind, Post, PostKind
from bot.store.standings import Entry
from rules import BASE, Longest

EXPERT_WAIT = 60
POSTS_A_TICK = 50
PODIUM = 3


@dataclass(frozen=True, slots=True)
class Card:
    day: int
    total: int
    rank: int
    players: int
    streak: int
    expert: int | None
    ranked: bool


def today(host: Host) -> int:
    return host.now() // DAY


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(day)


async def attempt(host: Host, actor: Actor) -> int:
    """This person's daily: yesterday's while it is unfinished and still ranks, or else today's."""
    async with host.tables() as tables:
        transaction, day = tables.transaction, tables.now // DAY
        game_id = None
        if tables.now % DAY < DAILY_GRACE:
            unfinished = [
                game.id for game in await transaction.games.open_for(actor.user_id) if game.day == day - 1
            ]
            if unfinished:
                game_id, day = unfinished[0], day - 1
        game_id = game_id or await transaction.games.daily_attempt(day, actor.user_id)
        if game_id is None:
            if await transaction.dailies.is_spent(day, actor.user_id):
                raise Refused("You have had your attempt at today's daily. The next begins at midnight, UTC.")
            table = await set_table(tables, actor, Kind.DAILY, Options(seats=1), day=day)
            fresh = tuple(str(BASE.roll(host.dice)) for _ in range(BASE.rounds))
            table.game.deal = await transaction.dailies.deal(day, fresh)
            begin(table, actor)
            game_id = table.game.id
        if actor.guild_id:
            await transaction.dailies.enter(actor.guild_id, day, actor.user_id, actor.name)
    ask_expert(host, day)  # So that its score is ready by the end.
    return game_id


async def card(host: Host, actor: Actor, game_id: int, *, wait_for_expert: bool) -> Card:
    game = await host.load(game_id)
    require_seat(game, actor)
    results = game.results
    if game.day is None or not results:
        raise Refused("Only a finished daily has a card to share.")
    if wait_for_expert:
        ask_expert(host, game.day)
        await host.chores.wait(("expert", game.day), EXPERT_WAIT)
    async with host.store.read() as transaction:
        rank, players = await transaction.dailies.rank(results[0])
        days = await transaction.dailies.days_played(actor.user_id)
        _, expert = await transaction.dailies.get(game.day)
    streak = next(back for back in range(len(days) + 1) if game.day - back not in days)
    return Card(game.day, results[0].total, rank, players, streak, expert, results[0].ranked)


async def claim_sharing(host: Host, actor: Actor, game_id: int) -> None:
    """A card is shared once in a channel, and only where games are allowed."""
    async with host.store.write() as transaction:
        await check_channel(transaction, actor)
        if not await transaction.games.lock(game_id):
            raise no_such_game(game_id)
        if not await transaction.dailies.note_card(game_id, actor.channel_id):
            raise Refused("You have already shared that card in this channel.")


async def release_sharing(host: Host, actor: Actor, game_id: int) -> None:
    async with host.store.write() as transaction:
        await transaction.dailies.forget_card(game_id, actor.channel_id)


def ask_expert(host: Host, day: int) -> None:
    if ("expert", day) not in host.chores:
        host.chores.start(("expert", day), partial(_play_expert, host, day))


async def _play_expert(host: Host, day: int) -> None:
    async with host.store.read() as transaction:
        deal, expert = await transaction.dailies.get(day)
    if not deal or expert is not None:
        return
    try:
        rolls = tuple(BASE.read_roll(roll.split()) for roll in deal)
        total = await host.thinker.solo_score(BASE, rolls, Longest.CLASSIC)
    except ThinkerUnavailable:
        return  # The next card asks again.
    async with host.store.write() as transaction:
        await transaction.dailies.set_expert(day, total)


async def owe_posts(host: Host) -> None:
    """One post a day for each server that wants it. It waits for anyone whom it could still spoil."""
    now, day = host.now(), today(host)
    async with host.store.read() as transaction:
        guild_ids = await transaction.servers.owed_a_daily(day, POSTS_A_TICK)
        if not guild_ids or (now % DAY < DAILY_GRACE and await transaction.games.daily_still_open(day - 1)):
            return
    for guild_id in guild_ids:
        async with host.store.write() as transaction:
            server = await transaction.servers.lock(guild_id)
            if server.daily_channel_id and server.daily_posted not in (day, day + 1):
                server.daily_posted = day
                await transaction.servers.save(server)
                event = NewDaily(day, server.daily_channel_id)
                await transaction.posts.add([Post(-guild_id, PostKind.DAILY, now, event=event)])
        host.post(-guild_id)


async def podium(host: Host, guild_id: int, day: int) -> tuple[list[Entry], Game | None]:
    """A past day's best in one server, and the winner's game."""
    async with host.store.read() as transaction:
        entries = await transaction.dailies.podium(guild_id, day, PODIUM)
        winner = await transaction.games.get(entries[0].game_id) if entries else None
    return entries, winner and public(winner)
