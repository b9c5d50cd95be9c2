"""Opening and closing a game's rounds, standing in for whoever is late, and stopping."""

from contextlib import suppress

from bot.ai import easy
from bot.host import replay
from bot.host.play import catching_up
from bot.host.play.locked_game import LockedGame, ids
from bot.host.ranking import results_of
from bot.model.clock import SLOW_PACE
from bot.model.errors import Damaged
from bot.model.events import Deserted, Ended, FellAsleep, Finished, WentAway
from bot.model.game import MISSES_UNTIL_AWAY, Status
from bot.model.levels import Level
from bot.model.posts import PostKind
from bot.store.models import StoredSeat
from rules import Roll
from rules.game import Rounds

THINK_AGAIN = 30
"""Seconds after which a computer is asked again, in case the process that was asking has died."""


async def open_first_round(
    locked: LockedGame, *, present: int | None = None, roll: Roll | None = None
) -> None:
    game = locked.game
    game.status, game.active_at = Status.PLAYING, locked.now
    await _open_round(locked, Rounds.start(replay.variant_of(game), len(game.seats)), present, roll)


async def _open_round(locked: LockedGame, rounds: Rounds, present: int | None, roll: Roll | None) -> None:
    """Rolls, unless given a cup's roll. The person `present` has just acted, and needs no ping."""
    game = locked.game
    if roll is None:
        roll = (
            replay.read_roll(game, game.deal[game.round]) if game.deal else rounds.variant.roll(locked.dice)
        )
    rounds = rounds.open_round(roll)
    game.rolls, game.round, game.closing = (*game.rolls, str(roll)), rounds.round, False
    locked.carry_news()
    for index, seat in enumerate(game.seats):
        if seat.level == Level.EASY and rounds.playing(index):
            locked.set_draft(seat, easy.finish_turn(rounds.turn(index)), done=True)
    ask_computers(locked)
    if game.clock:
        locked.set_clock(game.clock.round_opened(locked.now, await locked.everyone_awake_by(game.clock.pace)))
        locked.forget_reminders()
    locked.refresh_posts()
    if game.traits.shared:
        locked.owe(PostKind.ROUND, ids(game.awaited, but=present))
    elif game.round == 1:
        locked.owe(PostKind.SOLO)


def ask_computers(locked: LockedGame) -> None:
    locked.wants_thought = any(seat.level for seat in locked.game.awaited)
    locked.game.think_at = locked.now + THINK_AGAIN if locked.wants_thought else None


async def move_on(locked: LockedGame, *, present: int | None = None) -> None:
    """Closes the round if everyone whom it waits for is done. With every player away, it is left to sleep."""
    game = locked.game
    catching_up.advance(locked)
    if game.traits.in_step:
        locked.waits_for_other_tables = not game.awaited
    elif game.voters and not game.awaited:
        await close_round(locked, present=present)


async def reach_deadline(locked: LockedGame) -> None:
    """Closes the round, or puts the table to sleep if no player has come to it."""
    game = locked.game
    if any(seat.seen_round == game.round for seat in game.players):
        await close_round(locked)
        return
    locked.set_clock(locked.clock.fallen_asleep())
    locked.close_proposal()
    locked.owe(PostKind.ALERT, ids(game.players), FellAsleep())


def finish_turns(locked: LockedGame) -> None:
    """Has the stand-in finish the turn of everyone who is not done."""
    for seat in locked.game.seats:
        if not (seat.done or seat.left or seat.catching_up):
            _stand_in(locked, seat)


async def close_round(locked: LockedGame, *, present: int | None = None, roll: Roll | None = None) -> None:
    """Closes the open round, and then opens the next or finishes the game."""
    game = locked.game
    finish_turns(locked)
    rounds = replay.accept_drafts(game)
    for seat in game.seats:
        if not seat.catching_up:
            seat.turns += (seat.draft,) if not seat.left or seat.draft else ()
            seat.draft, seat.hint, seat.done = "", "", False
    locked.close_proposal()
    if rounds.over or rounds.round == len(game.deal):
        told = _told_of_the_end(locked, present)
        stop(locked, Status.FINISHED)
        locked.owe(PostKind.RESULT, told, Finished())
        return
    await _open_round(locked, rounds, present, roll)
    if gone := ids(seat for seat in game.people if seat.missed == MISSES_UNTIL_AWAY):
        locked.owe(PostKind.ALERT, gone, WentAway())


def end_early(locked: LockedGame, event: Ended | Deserted, present: int | None) -> None:
    told = _told_of_the_end(locked, present)
    stop(locked, Status.ENDED)
    locked.announce(event, () if locked.game.results else told)
    if locked.game.results:
        locked.owe(PostKind.RESULT, told, Finished())


def stop(locked: LockedGame, status: Status) -> None:
    game = locked.game
    game.status, game.closing, game.clock, game.think_at = status, False, None, None
    for seat in game.seats:
        seat.holiday_until = 0
    locked.close_proposal()
    locked.refresh_posts()
    locked.replan_alarm()
    with suppress(Damaged):  # Such a game can only be ended, and that must work.
        catching_up.cut_short(locked)
        game.results = results_of(game, locked.now)


def _told_of_the_end(locked: LockedGame, present: int | None) -> tuple[int, ...]:
    game = locked.game
    return ids(game.people, but=present) if game.traits.clocked and game.pace >= SLOW_PACE else ()


def _stand_in(locked: LockedGame, seat: StoredSeat) -> None:
    """Keeps the draft, and finishes it modestly. A whole turn that lacks only Done needs no stand-in."""
    turn, seat.overtaken = replay.turn_of(locked.game, seat), True
    seen = seat.seen_round == locked.game.round or bool(turn.moves)
    if not seen or turn.unfinished():
        locked.set_draft(seat, easy.finish_turn(turn, specials=False))
        seat.stand_ins += (locked.game.round,)
    seat.done = True
    if not seen and not seat.level:
        seat.missed += 1
