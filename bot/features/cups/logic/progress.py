"""A cup running itself. Each step looks again under the lock, so any can be repeated."""

import asyncio
import logging
from dataclasses import dataclass, replace

from bot.features.cups.logic import outcomes, pairing, tables
from bot.features.cups.logic.locked_cup import AT_ONCE, LockedCup, is_damaged, lock_cup
from bot.features.cups.logic.work import RunCup
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import FEWEST_PLAYERS, Cup, Phase
from bot.features.seasons.logic.ratings import NEWCOMER
from bot.host.games import Games
from bot.model.numbers import HOUR, MINUTE

log = logging.getLogger(__name__)

LONGEST_BREAK = HOUR
THREADS_AT_ONCE, THREADS_GAP = 10, 1
"""So the next are made at the next tick of the clock."""
THREADS_PATIENCE = 15 * MINUTE
"""How long a stage waits for Discord to make its threads. Tables with none use the cup's channel."""
LEASE = 30
"""Seconds for which an errand is one process's."""
SNOOZE = MINUTE
PRIZE_AGAIN = 10 * MINUTE


@dataclass(frozen=True, slots=True)
class MakeThreads:
    cup: Cup
    tables: list[int]
    """From 1."""


@dataclass(frozen=True, slots=True)
class GivePrize:
    cup: Cup


Errand = MakeThreads | GivePrize
"""What a cup needs of Discord, besides its posts."""


async def ring(games: Games, cup_id: int, now: int) -> None:
    """Only the clock judges a deadline, since only it knows that no outage has yet to be made up for."""
    try:
        async with lock_cup(games, cup_id, brief=True, even_if_damaged=True) as locked:
            if locked.cup.phase == Phase.PLAYING and not locked.cup.paused and not is_damaged(locked.cup):
                await tables.stop_moves(locked, now)
    except Exception:  # If the whole database is down, the snooze fails too, and the tick with it.
        log.warning("The clock of cup %d will try again.", cup_id, exc_info=True)
        await snooze(games, cup_id)
    else:
        games.owed_work.append(RunCup(cup_id))


async def step(games: Games, cup_id: int) -> Errand | None:
    """Do the next thing, if there is one. A step that leaves more to do owes the next as `RunCup`."""
    async with games.read() as transaction:
        if not await transaction.queries(CupQueries).has_work(cup_id, games.now()):
            return None
        seen = await transaction.queries(CupQueries).get(cup_id, brief=True)
        assert seen
        if seen.phase not in (Phase.PLAYING, Phase.CLOSING):
            seen = await transaction.queries(CupQueries).get(cup_id) or seen
    if is_damaged(seen):
        log.warning("Cup %d cannot go on, and can be cancelled. Damaged: %s", cup_id, seen.damaged)
        await snooze(games, cup_id)
    elif seen.phase == Phase.BREAK:
        await _pair(games, seen)
    elif seen.phase in (Phase.PLAYING, Phase.CLOSING):
        await _move_tables_on(games, cup_id)
    else:
        async with lock_cup(games, cup_id) as locked:
            return await _prepare(games, locked)
    return None


async def snooze(games: Games, cup_id: int) -> None:
    async with games.write() as transaction:
        await transaction.queries(CupQueries).snooze(cup_id, games.now() + SNOOZE)


async def _prepare(games: Games, locked: LockedCup) -> Errand | None:
    cup = locked.cup
    if cup.alarm_at is None or cup.alarm_at > locked.now:
        return None
    match cup.phase:
        case Phase.SIGN_UP if cup.starts_at and len(cup.active) >= FEWEST_PLAYERS:
            await begin(locked)
        case Phase.SIGN_UP | Phase.CANCELLED:
            locked.enter(Phase.CANCELLED, None)
        case Phase.SEATING if missing := _missing_threads(cup, locked.now):
            cup.alarm_at = locked.now + LEASE
            return MakeThreads(cup, missing[:THREADS_AT_ONCE])
        case Phase.SEATING:
            await tables.open_stage(locked, games.dice)
            log.info("Cup %d began stage %d of %d.", cup.id, cup.stage, cup.stages)
        case Phase.FINISHED:
            cup.alarm_at = locked.now + PRIZE_AGAIN
            return GivePrize(cup)
    return None


async def begin(locked: LockedCup) -> None:
    cup = locked.cup
    rated = {
        member.user_id: member.rating for member in await locked.transaction.queries(CupQueries).members(cup)
    }
    pairing.plan(cup, {each.user_id: rated.get(each.user_id or 0, NEWCOMER) for each in cup.active})
    cup.starts_at = locked.now
    locked.enter(Phase.BREAK)


async def _pair(games: Games, seen: Cup) -> None:
    """The pairing is worked out with no lock held, and kept only if nothing has changed meanwhile."""
    pairs = await asyncio.to_thread(pairing.next_pairing, seen)
    async with lock_cup(games, seen.id) as locked:
        cup = locked.cup
        if cup != seen:
            return
        if not pairs:
            locked.crown()
            return
        pairing.add_stage(cup, pairs)
        cup.starts_at = locked.now
        locked.enter(Phase.SEATING)


def _missing_threads(cup: Cup, now: int) -> list[int]:
    if not cup.makes_threads or not 0 <= now - (cup.starts_at or 0) < THREADS_PATIENCE:
        return []
    have = dict(enumerate(cup.threads, 1))
    return [table for table in range(1, len(tables.wanted(cup)) + 1) if not have.get(table)]


async def note_threads(games: Games, errand: MakeThreads, made: dict[int, int], *, refused: bool) -> None:
    """`made` is by table. If Discord has refused one, this stage waits for no more."""
    async with lock_cup(games, errand.cup.id) as locked:
        cup = locked.cup
        if cup.channel_id == errand.cup.channel_id:
            have = dict(enumerate(cup.threads, 1)) | made
            cup.threads = tuple(have.get(table, 0) for table in range(1, max(have, default=0) + 1))
        if cup.phase == Phase.SEATING and not cup.paused:
            cup.starts_at = None if refused else cup.starts_at
            gap = THREADS_GAP if len(made) == len(errand.tables) else LEASE
            cup.alarm_at = locked.now + gap if _missing_threads(cup, locked.now) else AT_ONCE


async def note_prize(games: Games, errand: GivePrize, *, refused: bool) -> None:
    async with lock_cup(games, errand.cup.id) as locked:
        cup = locked.cup
        assert cup.prize
        cup.prize = replace(cup.prize, holder=None if refused else errand.cup.champion, refused=refused)
        cup.alarm_at = None if cup.champion == errand.cup.champion else AT_ONCE
        locked.refresh_posts()


async def _move_tables_on(games: Games, cup_id: int) -> None:
    async with lock_cup(games, cup_id, brief=True) as locked:
        if locked.cup.phase == Phase.PLAYING and not locked.cup.paused:
            if await locked.transaction.queries(CupQueries).stranded_tables(cup_id):
                await tables.bring_back_stranded(locked)
            else:
                await tables.stop_moves(locked)
            return
        if locked.cup.phase != Phase.CLOSING or await tables.go_on_closing(locked, games.dice):
            return
    async with lock_cup(games, cup_id) as locked:
        if locked.cup.phase == Phase.CLOSING and not await locked.transaction.queries(CupQueries).open_tables(
            cup_id
        ):
            await _end_stage(locked)


async def _end_stage(locked: LockedCup) -> None:
    cup = locked.cup
    were_played = [match for match in cup.matches_of(cup.stage) if match.game_id]
    for match in were_played:
        game = await locked.transaction.games.get(match.game_id or 0)
        cup.put(decided := outcomes.played(cup, match, game))
        if game:
            outcomes.note_absences(cup, decided, game)
    # Time to see the results, and for an organiser to correct one before it decides a pairing.
    rests = were_played and cup.stage < cup.stages and len(cup.active) > 1
    cup.starts_at = locked.now + (min(cup.pace // 2, LONGEST_BREAK) if rests else 0)
    locked.enter(Phase.BREAK, cup.starts_at if rests else AT_ONCE)
