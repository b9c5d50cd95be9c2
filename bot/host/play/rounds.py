"""Opening and closing a game's rounds, standing in for whoever is late, and stopping."""

from contextlib import suppress

from bot.ai import easy
from bot.host import replay
from bot.host.play import catching_up
from bot.host.play.locked_game import LockedGame, ids
from bot.host.results.ranking import decided_by_forfeit, results_of
from bot.model.errors import Damaged
from bot.model.events import Deserted, Ended, FellAsleep, Finished, WentAway
from bot.model.game import Hold, LastClock, Status
from bot.model.levels import Level
from bot.model.numbers import HOUR
from bot.model.posts import PostKind
from bot.store.models import StoredGame, StoredSeat
from rules.game import Game as Rounds

MISSES_UNTIL_AWAY = 2
THINK_AGAIN = 30
"""Seconds after which a computer is asked again, in case the process that was asking has died."""
SLOW_PACE = HOUR
"""From this pace on, players are not watching the channel."""
LONG_OVERRUN = 2 * HOUR


def open_round(locked: LockedGame, rounds: Rounds, *, present: int | None = None) -> None:
    """Roll. The person `present` has just acted, and needs no ping."""
    game, now = locked.game, locked.now
    roll = replay.read_roll(game, game.deal[game.round]) if game.deal else rounds.variant.roll(locked.dice)
    rounds = rounds.open_round(roll)
    game.rolls, game.round = (*game.rolls, str(roll)), rounds.round
    game.round_opened_at, game.last_clock, game.waiting_since = now, LastClock.NONE, None
    locked.carry_news()
    for index, seat in enumerate(game.seats):
        if seat.level == Level.EASY and rounds.playing(index):
            locked.set_draft(seat, easy.finish_turn(rounds.turn(index)), done=True)
    ask_computers(locked)
    locked.set_time_left(game.pace and max([game.pace, *(seat.grace_until - now for seat in game.awaited)]))
    locked.refresh_posts()
    if game.traits.shared:
        locked.owe(PostKind.ROUND, ids(game.awaited, but=present))
    elif game.round == 1:
        locked.owe(PostKind.SOLO)


def ask_computers(locked: LockedGame) -> None:
    locked.wants_thought = any(seat.level for seat in locked.game.awaited)
    locked.game.think_at = locked.now + THINK_AGAIN if locked.wants_thought else None


def move_on(locked: LockedGame, *, present: int | None = None) -> None:
    """Close the round if nobody is left to wait for."""
    catching_up.advance(locked)
    if locked.game.traits.in_step:
        locked.waits_for_its_cup = not locked.game.awaited
    elif not _sleep_if_deserted(locked) and not locked.game.awaited:
        close_round(locked, present=present)


def close_round(locked: LockedGame, *, present: int | None = None) -> None:
    game, were_here = locked.game, locked.game.active
    level = [seat for seat in game.seats if not seat.catching_up]
    for seat in level:
        if seat.done:
            seat.missed = 0
        elif not seat.left:
            stand_in(locked, seat)
    rounds = replay.accept_drafts(game)
    keep_drafts(level)
    locked.close_proposal()
    if rounds.over or rounds.round == len(game.deal):
        stop(locked, Status.FINISHED)
        locked.owe(PostKind.RESULT, told_of_the_end(locked.game, present), Finished())
        return
    _allow_for_overrun(locked, present)
    open_round(locked, rounds, present=present)
    if not _sleep_if_deserted(locked):
        if gone := ids(seat for seat in were_here if seat.away):
            locked.owe(PostKind.ALERT, gone, WentAway())
        locked.replace_absent_host()


def keep_drafts(seats: list[StoredSeat]) -> None:
    for seat in seats:
        if not seat.left or seat.draft:
            seat.turns += (seat.draft,)
        seat.draft, seat.hint, seat.done = "", "", False


def end_early(locked: LockedGame, event: Ended | Deserted, present: int | None) -> None:
    stop(locked, Status.ENDED)
    told = told_of_the_end(locked.game, present)
    locked.announce(event, () if locked.game.results else told)
    if locked.game.results:
        locked.owe(PostKind.RESULT, told, Finished())


def stop(locked: LockedGame, status: Status) -> None:
    game = locked.game
    game.status, game.hold = status, Hold.NONE
    game.deadline = game.time_left = game.think_at = game.waiting_since = None
    for seat in game.seats:
        seat.holiday_until = 0
    locked.close_proposal()
    locked.refresh_posts()
    locked.replan_alarm()
    with suppress(Damaged):  # Such a game can only be ended, and that must work.
        catching_up.cut_short(locked)
        game.results = results_of(game, locked.now)


def _allow_for_overrun(locked: LockedGame, present: int | None) -> None:
    """Or a host could extend a live round into the night, and then rush through the rest."""
    game = locked.game
    overrun = min(locked.now, game.deadline or locked.now) - game.round_opened_at - (game.pace or 0)
    if game.pace and game.pace <= SLOW_PACE and overrun > LONG_OVERRUN:
        locked.give_grace((seat for seat in game.active if seat.user_id != present), overrun)


def told_of_the_end(game: StoredGame, present: int | None) -> tuple[int, ...]:
    slow = game.traits.clocked and (game.pace is None or game.pace >= SLOW_PACE)
    return ids(game.people, but=present) if slow else ()


def stand_in(locked: LockedGame, seat: StoredSeat) -> None:
    """Keep the draft, and finish it modestly. A whole turn that lacks only Done needs no stand-in."""
    turn, seat.overtaken = replay.turn_of(locked.game, seat), True
    seen = seat.seen_round == locked.game.round or bool(turn.moves)
    if not seen or turn.unfinished():
        locked.set_draft(seat, easy.finish_turn(turn, specials=False))
        seat.stand_ins += (locked.game.round,)
    if not seat.level and (seen or locked.now >= seat.grace_until):
        seat.missed = 0 if seen else seat.missed + 1
        seat.away = not seen and (seat.away or seat.missed >= MISSES_UNTIL_AWAY)


def _sleep_if_deserted(locked: LockedGame) -> bool:
    game = locked.game
    if game.voters:
        return False
    if decided_by_forfeit(game):  # Or whoever left would never be rated as losing.
        end_early(locked, Deserted(), None)
    elif not game.hold:
        game.hold = Hold.ASLEEP
        locked.set_time_left(game.pace and max(game.pace, locked.time_left or 0))
        locked.refresh_posts()
        locked.owe(PostKind.ALERT, ids(game.people), FellAsleep())
    return True
