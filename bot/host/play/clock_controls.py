"""A game's clock: pausing it, its pace, and the last clock of a stalled round."""

from bot.host.access import (
    Control,
    own_seat_number,
    referees,
    require_host,
    require_open,
    require_own_clock,
    require_seat,
    require_still_seated,
    require_watcher,
)
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play import agreement, terms
from bot.host.play.alarms import LAST_CLOCK, round_length, stalls_after, stalls_at
from bot.host.play.game_limits import check_channel
from bot.host.play.lobby import public_parent
from bot.host.play.lobby_start import start_if_full
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import move_on
from bot.model.errors import Refused
from bot.model.events import LastClockStarted, PaceChanged, Paused, Resumed
from bot.model.game import AnyGame, GameView, Hold, LastClock, Status, Trouble
from bot.words.durations import in_words
from rules.phrases import _


async def pause(games: Games, actor: Actor, game_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        _require_control(locked, actor, Control.PAUSE)
        if locked.game.hold == Hold.ASLEEP:
            raise Refused(_("Game {game} is already asleep.", game=game_id))
        if locked.game.hold:
            raise Refused(_("Game {game} is already paused.", game=game_id))
        lift_last_clock(locked, actor)
        locked.game.hold = Hold.PAUSED
        locked.sync_clock()
        locked.announce(Paused(own_seat_number(locked.game, actor)))
    return locked.game.view()


def would_move(game: AnyGame, actor: Actor) -> bool:
    """Resuming a game whose channel is lost, from another channel of its server, brings it there."""
    lost = game.trouble and game.trouble != Trouble.UNREACHABLE
    return bool(lost) and game.guild_id == actor.guild_id and game.channel_id != actor.channel_id


async def resume(games: Games, actor: Actor, game_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        game = locked.game
        require_watcher(game, actor)
        require_open(game)
        seat = game.seat_of(actor.user_id)
        playing = seat and not seat.left
        if seat and playing and game.hold == Hold.ASLEEP:
            locked.note_presence(seat)
            if not game.trouble:
                return game.view()
        # A stalled game with no channel would otherwise wait for its host for ever.
        if not (playing and would_move(game, actor) and _has_stalled(locked)):
            require_host(game, actor, Control.RESUME)
        if game.hold == Hold.ASLEEP and not game.trouble:
            raise Refused(_("Game {game} sleeps until one of its players opens their board.", game=game_id))
        if not game.hold and not game.trouble:
            raise Refused(_("Game {game} is not paused.", game=game_id))
        if would_move(game, actor):
            await check_channel(locked.transaction, actor)
            await locked.move(actor.channel_id, public_parent(actor))
        locked.refresh_posts()
        if game.hold == Hold.PAUSED:
            _unpause(locked, actor)
    return locked.game.view()


def _unpause(locked: LockedGame, actor: Actor) -> None:
    """Nobody is caught out: a real break ends with a ping, and a long one with time to come back."""
    game, length = locked.game, round_length(locked.game)
    paused_for, others = locked.now - game.clock_from, [s for s in game.active if s.user_id != actor.user_id]
    if paused_for > length:
        locked.give_grace(others, paused_for)
    game.hold = Hold.NONE
    game.time_left = game.time_left and max(game.time_left, length // 4)
    locked.sync_clock()
    pinged = ids(others) if length and paused_for >= length // 24 else ()
    locked.announce(Resumed(own_seat_number(game, actor)), pinged)
    move_on(locked)  # Everyone may have gone meanwhile.


async def set_pace(games: Games, actor: Actor, game_id: int, pace: int | None) -> tuple[GameView, bool]:
    """The second says whether it is done, or else waits for agreement."""
    async with games.lock(game_id) as locked:
        if locked.game.status == Status.LOBBY:
            require_host(locked.game, actor, Control.PACE)
            with terms.changing(locked, actor.user_id):
                locked.game.pace = pace
            start_if_full(locked, actor.user_id)
            return locked.game.view(), True
        _require_control(locked, actor, Control.PACE)
        done = await agreement.request(locked, actor, PaceChanged(pace, own_seat_number(locked.game, actor)))
    return locked.game.view(), done


async def start_last_clock(games: Games, actor: Actor, game_id: int) -> GameView:
    """Any player may, once a round has stalled."""
    async with games.lock(game_id) as locked:
        game = locked.game
        seat = None if referees(game, actor) else require_seat(game, actor)
        require_table_in_play(locked)
        if seat:
            require_still_seated(game, seat)
        if game.last_clock == LastClock.RUNNING:
            raise Refused(_("The last clock of this round of game {game} is already running.", game=game_id))
        if game.waiting_since:
            raise Refused(
                _("Game {game} is waiting for a holiday to end, and has not stalled.", game=game_id)
            )
        if not _has_stalled(locked):
            raise Refused(
                _(
                    "Round {round} of game {game} has not stalled. Any player can start a clock of {time} "
                    "once a round has been open for {wait}.",
                    round=game.round,
                    game=game_id,
                    time=in_words(LAST_CLOCK),
                    wait=in_words(stalls_after(game)),
                )
            )
        left = LAST_CLOCK if game.deadline is None else min(LAST_CLOCK, locked.time_left or 1)
        game.hold, game.last_clock = Hold.NONE, LastClock.RUNNING
        if seat:
            locked.note_presence(seat)
        locked.set_time_left(left)
        locked.announce(LastClockStarted(own_seat_number(game, actor)), ids(game.awaited, but=actor.user_id))
    return game.view()


def _has_stalled(locked: LockedGame) -> bool:
    return (stall := stalls_at(locked.game)) is not None and (
        stall <= locked.now or bool(locked.game.last_clock)
    )


def lift_last_clock(locked: LockedGame, actor: Actor) -> None:
    """Or a losing host could put the end off for ever."""
    if locked.game.last_clock == LastClock.RUNNING:
        if not referees(locked.game, actor):
            raise Refused(
                _(
                    "This round of game {game} is on its last clock, which only a moderator with no seat can "
                    "stop or extend.",
                    game=locked.game.id,
                )
            )
        locked.game.last_clock = LastClock.OFFERED


def _require_control(locked: LockedGame, actor: Actor, control: Control) -> None:
    require_host(locked.game, actor, control)
    require_table_in_play(locked)


def require_table_in_play(locked: LockedGame) -> None:
    require_own_clock(locked.game)
    locked.require_playing()
    if not locked.game.traits.clocked:
        raise Refused(_("Game {game} is a solo game, which has no clock.", game=locked.game.id))
