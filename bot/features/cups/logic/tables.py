"""The tables of a stage, which have the same dice and so move in step.

Three things are each done for all tables in one transaction: opening the stage, stopping a round's moves, and
showing that round's boards with the next roll. Nothing is rolled before it is shown. The slow work, standing
in and scoring, is done a table at a time while none takes a move. No table ends before its stage does.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from bot.features.cups.logic import outcomes
from bot.features.cups.logic.locked_cup import LockedCup
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Cup, Match, Phase
from bot.host.play import rounds
from bot.host.play.locked_game import LockedGame
from bot.host.replay import RULES_VERSION, require_sound
from bot.model.clock import Clock
from bot.model.errors import Damaged
from bot.model.events import Deserted
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.store.models import StoredGame, StoredSeat
from rules import VARIANTS, Roll

log = logging.getLogger(__name__)


def wanted(cup: Cup) -> list[Match]:
    """The matches of this stage that are to be played, by table."""
    return [match for match in cup.matches_of(cup.stage) if outcomes.needs_table(cup, match)]


async def open_stage(locked: LockedCup, dice: Random) -> None:
    cup, roll = locked.cup, VARIANTS[locked.cup.variant].roll(dice)
    threads, to_play = iter(cup.threads if cup.makes_threads else ()), wanted(cup)
    for match in cup.matches_of(cup.stage):
        if match not in to_play:
            cup.put(outcomes.walkover(cup, match))
            continue
        # Someone can withdraw from a marathon's table while its thread is being made.
        match = replace(match, sides=tuple(s for s in match.sides if not cup.entrants[s.player].out))
        game = _new_table(cup, next(threads, 0), locked.now)
        await locked.transaction.games.add(game)
        table = locked.changes.hold(game)
        for number, player in enumerate(match.players, 1):
            entrant = cup.entrants[player]
            game.seats.append(StoredSeat(number, entrant.name, entrant.user_id))
        await rounds.open_first_round(table, roll=roll)
        cup.put(replace(match, game_id=game.id))
    locked.enter(Phase.PLAYING)


def _new_table(cup: Cup, thread_id: int, now: int) -> StoredGame:
    return StoredGame(
        kind=Kind.CUP,
        cup_id=cup.id,
        guild_id=cup.guild_id,
        channel_id=thread_id or cup.channel_id,
        parent_id=cup.channel_id if thread_id else None,
        host_id=None,
        options=Options(
            variant=cup.variant, pace=cup.pace, title=cup.name, invite=True, latecomers=False, holidays=False
        ),
        rules_version=RULES_VERSION,
        clock=Clock(cup.pace, stopped_at=now if cup.paused else None),
        created_at=now,
        active_at=now,
    )


async def stop_moves(locked: LockedCup, now: int | None = None) -> None:
    """If nobody is left to wait for, or the deadline was `now` or earlier."""
    tables = await locked.tables()
    late = now is not None and any(table.game.deadline and table.game.deadline <= now for table in tables)
    if not late and not await locked.transaction.queries(CupQueries).all_done(locked.cup.id):
        return
    for table in tables:
        table.game.closing = True
    locked.enter(Phase.CLOSING)


async def go_on_closing(locked: LockedCup, dice: Random) -> bool:
    """One step. False once every table is over."""
    cup, queries = locked.cup, locked.transaction.queries(CupQueries)
    if unfinished := await queries.unfinished_tables(cup.id):
        for table in await locked.tables(unfinished[:1]):
            _stand_in(table)
    elif 0 < await queries.round_of(cup.id) < VARIANTS[cup.variant].rounds:
        roll = VARIANTS[cup.variant].roll(dice)
        for table in await locked.tables():
            await _next_round(table, roll)
        locked.enter(Phase.PLAYING)
    elif still_open := await queries.open_tables(cup.id):
        for table in await locked.tables(still_open[:1]):
            await _finish(table)
    else:
        return False
    return True


def _stand_in(table: LockedGame) -> None:
    with _ended_if_damaged(table):
        rounds.finish_turns(table)


async def _next_round(table: LockedGame, roll: Roll) -> None:
    """A table with nobody left at it waits for the end of the stage."""
    table.refresh_posts()
    with _ended_if_damaged(table):
        require_sound(table.game)
        if table.game.people:
            await rounds.close_round(table, roll=roll)


async def _finish(table: LockedGame) -> None:
    with _ended_if_damaged(table):
        if table.game.people:
            await rounds.close_round(table)
        else:
            rounds.end_early(table, Deserted(), None)


@contextmanager
def _ended_if_damaged(table: LockedGame) -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        log.warning("A cup's table is ended, so that the others can go on: %s", error)
        rounds.stop(table, Status.ENDED)


async def bring_back_stranded(locked: LockedCup) -> None:
    """Moves tables that cannot post where they are to the cup's channel. The next stage makes new threads."""
    cup = locked.cup
    for table in await locked.tables(await locked.transaction.queries(CupQueries).stranded_tables(cup.id)):
        cup.threads = tuple(0 if thread == table.game.channel_id else thread for thread in cup.threads)
        await table.move(cup.channel_id, None)
