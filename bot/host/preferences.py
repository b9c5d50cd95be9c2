"""What people and servers have chosen, and forgetting a person."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.host.actor import Actor, Refused
from bot.host.games import Host
from bot.host.play.changes import vacate
from bot.host.play.daily import today
from bot.host.replay import Damaged
from bot.host.times.quiet_hours import read_quiet_hours
from bot.host.times.zones import read_zone
from bot.model.events import Left
from bot.store.models import Notify, Person, Server, Status

MOST_CHANNELS = 50


async def set_notify(
    host: Host, actor: Actor, where: Notify | None, quiet: str | None, zone: str | None
) -> Person:
    changes: dict[str, Any] = {}
    if where is not None:
        changes["notify"] = where
    if zone is not None:
        changes["zone"] = await asyncio.to_thread(read_zone, zone)  # The first call builds an index.
    if quiet is not None:
        changes["quiet_from"], changes["quiet_to"] = read_quiet_hours(quiet) or (None, None)
    async with host.store.write() as transaction:
        if changes:
            await transaction.people.change(actor.user_id, **changes)
        person, _ = await transaction.people.here(actor.user_id, actor.channel_id)
        if person.quiet_from is not None and not person.zone:
            raise Refused(
                "Quiet hours need your time zone. In the timezone option, type a large city near you."
            )
    if changes:
        await _replan_pings(host, actor.user_id)
    return person


async def _replan_pings(host: Host, user_id: int) -> None:
    """Have the pings that wait for this person's morning, and their reminders to come, worked out again."""
    async with host.store.read() as transaction:
        clocked = {game.id for game in await transaction.games.open_for(user_id) if game.deadline}
        game_ids = sorted(clocked.union(await transaction.posts.queues_that_ping(user_id)))
    for game_id in game_ids:
        with suppress(Damaged, Refused):
            async with host.table(game_id) as table:
                table.replan_alarm()
                for post in await table.transaction.posts.lock_queue(game_id):
                    if user_id in post.users and post.due_at and not post.attempts:
                        post.due_at = table.now
                        await table.transaction.posts.save(post)
            host.post(game_id)


async def set_text_boards(host: Host, actor: Actor, wanted: bool) -> None:
    async with host.store.write() as transaction:
        await transaction.people.change(actor.user_id, text_boards=wanted)


async def forget(host: Host, actor: Actor) -> None:
    """Leave every open game, then remove the person. Shared games stay whole, under another name."""
    async with host.store.read() as transaction:
        games = await transaction.games.open_for(actor.user_id)
    for game in games:
        try:
            async with host.table(game.id) as table:
                seat = table.game.seat_of(actor.user_id)
                if seat and table.game.open and not seat.left:
                    vacate(table, seat, Left(seat.number))
        except Damaged:
            async with host.table(game.id, even_if_damaged=True) as table:
                table.stop(Status.ENDED)
    async with host.store.write() as transaction:
        if await transaction.games.daily_attempt(day := today(host), actor.user_id):
            await transaction.dailies.spend(day, actor.user_id)
        # Games first, then posts: the order in which everything else takes its locks.
        await transaction.people.forget(actor.user_id)
        for queue in await transaction.posts.queues_that_ping(actor.user_id):
            for post in await transaction.posts.lock_queue(queue):
                post.users = tuple(user for user in post.users if user != actor.user_id)
                await transaction.posts.save(post)


async def server(host: Host, guild_id: int) -> Server:
    async with host.store.read() as transaction:
        return await transaction.servers.get(guild_id)


async def change_server(host: Host, guild_id: int, change: Callable[[Server], None]) -> Server:
    async with host.store.write() as transaction:
        settings = await transaction.servers.lock(guild_id)
        change(settings)
        if len(settings.channels) > MOST_CHANNELS:
            raise Refused(f"At most {MOST_CHANNELS} channels can be listed. Allow every channel instead.")
        await transaction.servers.save(settings)
    return settings
