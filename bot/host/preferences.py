"""What people and servers have chosen."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.host.actor import Actor
from bot.host.delivery import waiting_list
from bot.host.games import Games
from bot.host.owed_work import SendPosts
from bot.host.play import holidays
from bot.model.errors import Damaged, Refused
from bot.model.numbers import DAY
from bot.model.posts import Owner
from bot.model.preferences import LanguageSetting, Notify, Person, Server
from bot.times.moments import read_holiday_end
from bot.times.quiet_hours import read_quiet_hours, zone_needed
from bot.times.zones import read_zone
from render.language import ENGLISH, Language
from rules.phrases import _

MOST_CHANNELS = 50


async def set_notify(
    games: Games,
    actor: Actor,
    where: Notify | None,
    quiet: str | None,
    zone: str | None,
    away: str | None = None,
    language: Language = ENGLISH,
) -> Person:
    changes: dict[str, Any] = {}
    now = games.now()
    if where is not None:
        changes["notify"] = where
    if zone is not None:
        changes["zone"] = await asyncio.to_thread(read_zone, zone, language)
    if quiet is not None:
        span = await asyncio.to_thread(read_quiet_hours, quiet, language)
        changes["quiet_from"], changes["quiet_to"] = span or (None, None)
    if away is not None:
        async with games.read() as transaction:
            local = (
                changes.get("zone") or (await transaction.people.among([actor.user_id]))[actor.user_id].zone
            )
        until = await asyncio.to_thread(read_holiday_end, away, local, now, language)
    async with games.write() as transaction:
        if changes:
            await transaction.people.change(actor.user_id, **changes)
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
        if away is not None:
            await holidays.set_end(transaction, actor.user_id, until, now)
            person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
        await transaction.posts.add(await waiting_list.recheck(transaction, [actor.user_id], now))
        if person.quiet_from is not None and not person.zone:
            raise await asyncio.to_thread(zone_needed, language)
    if away is not None:
        await holidays.tell_games(games, actor.user_id)
    if changes:
        games.owed_work.append(SendPosts(Owner.person(actor.user_id)))
        await _replan_pings(games, actor.user_id)
    return person


async def _replan_pings(games: Games, user_id: int) -> None:
    """Have the pings that wait for this person's morning, and their reminders to come, worked out again."""
    async with games.read() as transaction:
        clocked = {game.id for game in await transaction.games.open_for(user_id) if game.deadline}
        game_ids = sorted(clocked.union(await transaction.posts.games_that_ping(user_id)))
    for game_id in game_ids:
        with suppress(Damaged, Refused):
            async with games.lock(game_id) as locked:
                locked.replan_alarm()
                for post in await locked.transaction.posts.lock_queue(Owner.game(game_id)):
                    if user_id in post.users and post.due_at and not post.attempts:
                        post.due_at = locked.now
                        await locked.transaction.posts.save(post)
            games.owed_work.append(SendPosts(Owner.game(game_id)))


async def text_boards(games: Games, actor: Actor) -> bool:
    async with games.read() as transaction:
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
    return person.text_boards


async def person(games: Games, actor: Actor) -> Person:
    async with games.read(one_statement=True) as transaction:
        return (await transaction.people.among([actor.user_id]))[actor.user_id]


async def zone_of(games: Games, actor: Actor) -> str:
    """A person's time zone, or an empty text if they have set none."""
    return (await person(games, actor)).zone


async def set_text_boards(games: Games, actor: Actor, wanted: bool) -> None:
    async with games.write() as transaction:
        await transaction.people.change(actor.user_id, text_boards=wanted)


async def language(games: Games, owner: Owner) -> LanguageSetting:
    async with games.read(one_statement=True) as transaction:
        return await transaction.languages.get(owner)


async def change_language(games: Games, owner: Owner, **setting: str) -> LanguageSetting:
    async with games.write() as transaction:
        await transaction.languages.change(owner, **setting)
        return await transaction.languages.get(owner)


async def server(games: Games, guild_id: int) -> Server:
    async with games.read() as transaction:
        return await transaction.servers.get(guild_id)


async def change_server(games: Games, guild_id: int, change: Callable[[Server], None]) -> Server:
    async with games.write() as transaction:
        settings = await transaction.servers.lock(guild_id)
        change(settings)
        if len(settings.channels) > MOST_CHANNELS:
            raise Refused(
                _("At most {limit} channels can be listed. Allow every channel instead.", limit=MOST_CHANNELS)
            )
        await transaction.servers.save(settings)
    return settings


async def players_this_week(games: Games, guild_id: int) -> int:
    async with games.read(one_statement=True) as transaction:
        return await transaction.games.count_players_on(guild_id, games.now() - 7 * DAY)


async def barred(games: Games, guild_id: int) -> set[int]:
    async with games.read(one_statement=True) as transaction:
        return await transaction.servers.barred(guild_id)
