"""What an organiser does with a whole cup, from opening it to calling it off."""

from bot.features.cups.logic import progress
from bot.features.cups.logic.entries import require_open
from bot.features.cups.logic.finding import require_watcher
from bot.features.cups.logic.locked_cup import AT_ONCE, LockedCup, lock_cup
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import FEWEST_PLAYERS, STANDINGS, Cup, Phase
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.limits import check_channel
from bot.host.owed_work import SendPosts
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import end_early
from bot.model.errors import Refused
from bot.model.events import CupPaused, CupResumed, Ended, Extended, PaceChanged
from bot.times.durations import LONGEST
from bot.times.moments import FURTHEST
from bot.words.durations import in_words
from rules.phrases import _

CUPS_A_SERVER = 5


def require_organiser(actor: Actor) -> None:
    if not actor.guild_id:
        raise Refused(_("Cups belong to a server. Use the command there."))
    if not actor.organises:
        raise Refused(_("That is for organisers: those with Manage Events or Manage Server."))


def check_control(cup: Cup, actor: Actor) -> None:
    require_watcher(cup, actor)
    require_organiser(actor)
    require_open(cup)


async def create(games: Games, actor: Actor, cup: Cup) -> Cup:
    require_organiser(actor)
    async with games.change() as changes:
        transaction = changes.transaction
        await check_channel(transaction, actor)
        await transaction.servers.lock(cup.guild_id)  # So that two at once cannot both be the last.
        latest = await transaction.queries(CupQueries).latest_on(cup.guild_id, CUPS_A_SERVER)
        if sum(other.open for other in latest) >= CUPS_A_SERVER:
            raise Refused(
                _(
                    "This server has {limit} open cups, which is the limit. Finish or cancel one first.",
                    limit=CUPS_A_SERVER,
                )
            )
        cup.alarm_at = cup.starts_at or changes.now + FURTHEST
        await transaction.queries(CupQueries).add(cup)
        locked = LockedCup(cup, changes)
        locked.owe(STANDINGS)
        await locked.save()
    games.owed_work.append(SendPosts(locked.owner))
    return cup


async def start(games: Games, actor: Actor, cup_id: int, *, only_sign_up: bool = False) -> Cup:
    """Close the sign-ups, or cut a break short."""
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        check_control(cup, actor)
        if cup.phase == Phase.BREAK and cup.stage and not only_sign_up:
            cup.paused, cup.starts_at = False, locked.now
            locked.enter(Phase.BREAK)
        elif cup.phase != Phase.SIGN_UP:
            raise Refused(_("{cup} has already started.", cup=cup.name))
        elif len(cup.active) < FEWEST_PLAYERS:
            raise Refused(_("A cup needs at least {limit} players.", limit=FEWEST_PLAYERS))
        else:
            await progress.begin(locked)
    return cup


async def _sound_tables(locked: LockedCup) -> list[LockedGame]:
    return [table for table in await locked.tables() if table.game.clock]


async def pause(games: Games, actor: Actor, cup_id: int) -> Cup:
    """Pauses a cup. Players can still draw, but no round closes and no stage begins."""
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        check_control(cup, actor)
        if cup.phase == Phase.SIGN_UP:
            raise Refused(_("{cup} has not started, so it has no clock to stop.", cup=cup.name))
        if cup.paused:
            raise Refused(_("{cup} is already paused.", cup=cup.name))
        cup.paused = True
        locked.enter(cup.phase)
        for table in await _sound_tables(locked):
            table.set_clock(table.clock.stopped(locked.now))
            table.announce(CupPaused())
    return cup


def would_move(cup: Cup, actor: Actor) -> bool:
    return cup.channel_id not in (actor.channel_id, actor.parent_id)


async def resume(games: Games, actor: Actor, cup_id: int) -> Cup:
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        check_control(cup, actor)
        if not cup.paused:
            raise Refused(_("{cup} is not paused.", cup=cup.name))
        cup.paused, cup.starts_at = False, max(cup.starts_at or 0, locked.now)
        locked.enter(
            cup.phase, cup.starts_at if cup.phase == Phase.BREAK and cup.starts_at > locked.now else AT_ONCE
        )
        for table in await _sound_tables(locked):
            table.set_clock(table.clock.restarted(locked.now).round_opened(locked.now))
            table.announce(CupResumed(), ids(table.game.awaited))
    return cup


async def extend(games: Games, actor: Actor, cup_id: int, seconds: int) -> Cup:
    """Lengthens the open round at every table, or else the wait for the start or the next stage."""
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        check_control(cup, actor)
        locked.refresh_posts()
        if cup.phase == Phase.PLAYING:
            for table in await _sound_tables(locked):
                _longer(table.clock.deadline - (table.clock.stopped_at or locked.now), seconds)
                table.set_clock(table.clock.extended(seconds, locked.now))
                table.announce(Extended(seconds, None))
        elif cup.phase in (Phase.SIGN_UP, Phase.BREAK) and cup.starts_at:
            cup.starts_at = locked.now + _longer(max(cup.starts_at - locked.now, 0), seconds)
            locked.enter(cup.phase, cup.starts_at)
        else:
            raise Refused(_("{cup} has no deadline to extend just now.", cup=cup.name))
    return cup


async def set_pace(games: Games, actor: Actor, cup_id: int, pace: int) -> Cup:
    """Changes the time for each round, and starts the open round's afresh at every table."""
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        check_control(cup, actor)
        cup.pace = pace
        locked.refresh_posts()
        for table in await _sound_tables(locked):
            table.set_clock(table.clock.at_pace(pace, locked.now))
            table.announce(PaceChanged(pace, None), ids(table.game.people))
    return cup


def _longer(left: int, seconds: int) -> int:
    if left + seconds > 2 * LONGEST:
        raise Refused(_("No deadline can be more than {time} away.", time=in_words(2 * LONGEST)))
    return left + seconds


async def move(games: Games, actor: Actor, cup_id: int, *, makes_threads: bool) -> Cup:
    """Bring a cup to this channel. Tables that can still post finish their games where they are."""
    async with lock_cup(games, cup_id) as locked:
        cup, posts = locked.cup, locked.transaction.posts
        check_control(cup, actor)
        if not would_move(cup, actor):
            raise Refused(_("{cup} is already in this channel.", cup=cup.name))
        await check_channel(locked.transaction, actor)
        cup.channel_id, cup.threads, cup.makes_threads = actor.channel_id, (), makes_threads
        for table in await locked.tables():
            if table.game.trouble:
                await table.move(cup.channel_id, None)
        for post in await posts.lock_queue(locked.owner):
            post.spent, post.due_at = True, locked.now
            await posts.save(post)
        locked.owe(STANDINGS)
    return cup


async def cancel(games: Games, actor: Actor, cup_id: int) -> Cup:
    async with lock_cup(games, cup_id, even_if_damaged=True) as locked:
        check_control(locked.cup, actor)
        locked.enter(Phase.CANCELLED, None)
        for table in await locked.tables():
            end_early(table, Ended(None), actor.user_id)
    return locked.cup
