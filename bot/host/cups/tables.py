"""The tables of a stage, which have the same dice and so move in step.

Three things are each done for all tables in one transaction: opening the stage, stopping a round's moves, and
showing that round's boards with the next roll. Nothing is rolled before it is shown. The slow work, standing
in and scoring, is done a table at a time while none takes a move. No table ends before its stage does.
"""

import logging
from dataclasses import replace
from random import Random

from bot.host.cups import outcomes
from bot.host.cups.locked_cup import LockedCup
from bot.host.play import rounds
from bot.host.play.locked_game import LockedGame, ids
from bot.host.replay import RULES_VERSION
from bot.model.cups import Cup, Match, Phase
from bot.model.errors import Damaged
from bot.model.events import Deserted, Finished, WentAway
from bot.model.game import Hold, Status
from bot.model.kinds import Kind
from bot.model.posts import PostKind
from bot.model.table_setup import Admission, Setup
from bot.store.models import StoredGame, StoredSeat
from rules import VARIANTS, Longest

log = logging.getLogger(__name__)


def wanted(cup: Cup) -> list[Match]:
    """The matches of this stage that are to be played, by table."""
    return [match for match in cup.matches_of(cup.stage) if outcomes.needs_table(cup, match)]


async def open_stage(locked: LockedCup, dice: Random) -> None:
    cup, roll = locked.cup, str(VARIANTS[locked.cup.variant].roll(dice))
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
        game.status = Status.PLAYING
        _open_round(cup, table, roll)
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
        variant=cup.variant,
        longest=Longest.CLASSIC,
        rules_version=RULES_VERSION,
        pace=cup.pace,
        setup=Setup(title=cup.name, admission=Admission.INVITED, holidays=False),
        created_at=now,
        active_at=now,
    )


def _open_round(cup: Cup, table: LockedGame, roll: str) -> None:
    game = table.game
    game.rolls, game.round, game.round_opened_at = (*game.rolls, roll), game.round + 1, table.now
    game.hold = Hold.PAUSED if cup.paused else Hold.NONE
    table.carry_news()
    table.set_time_left(cup.pace)
    table.refresh_posts()
    table.owe(PostKind.ROUND, ids(game.awaited))


async def stop_moves(locked: LockedCup, now: int | None = None) -> None:
    """If nobody is left to wait for, or the deadline was `now` or earlier."""
    tables = await locked.tables()
    late = now is not None and any(table.game.deadline and table.game.deadline <= now for table in tables)
    if not late and not await locked.transaction.cups.all_done(locked.cup.id):
        return
    for table in tables:
        table.game.hold = Hold.CLOSING
        table.set_time_left(None)
        for seat in table.game.seats:
            seat.missed = 0 if seat.done else seat.missed
    locked.enter(Phase.CLOSING)


async def go_on_closing(locked: LockedCup, dice: Random) -> bool:
    """One step. False once every table is over."""
    cup, queries = locked.cup, locked.transaction.cups
    if unfinished := await queries.unfinished_tables(cup.id):
        for table in await locked.tables(unfinished[:1]):
            _stand_in(table)
    elif 0 < await queries.round_of(cup.id) < VARIANTS[cup.variant].rounds:
        roll = str(VARIANTS[cup.variant].roll(dice))
        for table in await locked.tables():
            _next_round(cup, table, roll)
        locked.enter(Phase.PLAYING)
    elif still_open := await queries.open_tables(cup.id):
        for table in await locked.tables(still_open[:1]):
            _finish(table)
    else:
        return False
    return True


def _stand_in(table: LockedGame) -> None:
    try:
        for seat in table.game.seats:
            if not seat.done and not seat.left:
                rounds.stand_in(table, seat)
                seat.done = True
    except Damaged as error:
        log.warning("A cup's table is ended, so that the others can go on: %s", error)
        rounds.stop(table, Status.ENDED)


def _next_round(cup: Cup, table: LockedGame, roll: str) -> None:
    game = table.game
    if game.damaged:
        rounds.stop(table, Status.ENDED)
    if not game.people or not game.open:
        table.refresh_posts()
        return  # With nobody left, it waits for the end of the stage.
    gone = ids(seat for seat in game.people if seat.away and seat.missed == rounds.MISSES_UNTIL_AWAY)
    rounds.keep_drafts(game.seats)
    _open_round(cup, table, roll)
    if gone:
        table.owe(PostKind.ALERT, gone, WentAway())


def _finish(table: LockedGame) -> None:
    game = table.game
    if game.people and not game.damaged:
        rounds.keep_drafts(game.seats)
        rounds.stop(table, Status.FINISHED)
        table.owe(PostKind.RESULT, rounds.told_of_the_end(game, None), Finished())
    else:
        rounds.end_early(table, Deserted(), None)


async def leave_lost_threads(locked: LockedCup) -> None:
    """Such a table goes on in the cup's own channel, and the next stage has a new thread made."""
    cup = locked.cup
    for table in await locked.tables(await locked.transaction.cups.tables_with_a_lost_thread(cup.id)):
        cup.threads = tuple(0 if thread == table.game.channel_id else thread for thread in cup.threads)
        await table.move(cup.channel_id, None)
