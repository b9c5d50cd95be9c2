"""A game's clock: pausing it, giving time, its pace, and the last clock of a stalled round."""

from bot.host.actor import Actor, Refused
from bot.host.games import Host
from bot.host.lookup import referees, require_host, require_open, require_seat, require_watcher
from bot.host.play import agreement
from bot.host.play.alarms import LAST_CLOCK, awaited, round_length, stalls_after, stalls_at
from bot.host.play.leaving import own_seat_number, require_still_seated
from bot.host.play.lobby import check_channel, public_parent
from bot.host.play.locked_game import Table, ids
from bot.host.replay import public
from bot.host.times.durations import LONGEST, in_words
from bot.model.events import Extended, LastClockStarted, PaceChanged, Paused, Resumed
from bot.store.models import Game, Hold, Kind, LastClock, Post, PostKind, Status, Trouble


async def pause(host: Host, actor: Actor, game_id: int) -> Game:
    async with host.table(game_id) as table:
        _require_control(table, actor, "pause it")
        if table.game.hold:
            raise Refused(f"Game {game_id} is already {table.game.hold}.")
        _lift_last_clock(table, actor)
        table.game.hold = Hold.PAUSED
        table.sync_clock()
        table.announce(Paused())
    return public(table.game)


def would_move(game: Game, actor: Actor) -> bool:
    """Resuming a game whose channel is lost, from another channel of its server, brings it there."""
    lost = game.trouble and game.trouble != Trouble.UNREACHABLE
    return bool(lost) and game.guild_id == actor.guild_id and game.channel_id != actor.channel_id


async def resume(host: Host, actor: Actor, game_id: int) -> Game:
    async with host.table(game_id) as table:
        game = table.game
        require_watcher(game, actor)
        require_open(game)
        seat = game.seat_of(actor.user_id)
        playing = seat and not seat.left
        if seat and playing and game.hold == Hold.ASLEEP:
            table.note_presence(seat)
            if not game.trouble:
                return public(game)
        # A stalled game with no channel would otherwise wait for its host for ever.
        if not (playing and would_move(game, actor) and _has_stalled(table)):
            require_host(game, actor, "resume it")
        if game.hold == Hold.ASLEEP and not game.trouble:
            raise Refused(f"Game {game_id} sleeps until one of its players opens their board.")
        if not game.hold and not game.trouble:
            raise Refused(f"Game {game_id} is not paused.")
        if would_move(game, actor):
            await _move(table, actor)
        table.refresh_posts()
        if game.hold == Hold.PAUSED:
            _unpause(table)
    return public(table.game)


def _unpause(table: Table) -> None:
    """Nobody is caught out: at least a quarter of the round is left, and a real break earns a reminder."""
    game = table.game
    if table.now - game.clock_from >= round_length(game) // 24:
        table.renew_reminders()
    game.hold = Hold.NONE
    game.time_left = game.time_left and max(game.time_left, round_length(game) // 4)
    table.sync_clock()
    table.announce(Resumed())
    table.move_on()  # Everyone may have gone meanwhile.


async def _move(table: Table, actor: Actor) -> None:
    game, posts = table.game, table.transaction.posts
    await check_channel(table.transaction, actor)
    game.channel_id, game.parent_id = actor.channel_id, public_parent(actor)
    table.close_proposal()
    for post in await posts.lock_queue(game.id):
        if post.message_id:
            await posts.delete(post)
            if post.kind == PostKind.SOLO or (post.round == game.round and not post.event):
                table.owed.append(Post(game.id, post.kind, table.now, post.round))


async def extend(host: Host, actor: Actor, game_id: int, seconds: int) -> Game:
    async with host.table(game_id) as table:
        _require_control(table, actor, "extend the round")
        if (left := table.time_left) is None:
            raise Refused(f"Game {game_id} has no clock, so there is no deadline to extend.")
        if left + seconds > 2 * LONGEST:
            raise Refused(
                f"A round cannot have more than {in_words(2 * LONGEST)} left. Pause the game instead."
            )
        _lift_last_clock(table, actor)
        table.set_time_left(left + seconds)
        table.announce(Extended(seconds))
    return public(table.game)


async def set_pace(host: Host, actor: Actor, game_id: int, pace: int | None) -> tuple[Game, bool]:
    """The second says whether it is done, or else waits for agreement."""
    async with host.table(game_id) as table:
        if table.game.status == Status.LOBBY:
            require_host(table.game, actor, "change the pace")
        else:
            _require_control(table, actor, "change the pace")
        done = await agreement.request(table, actor, PaceChanged(pace))
    return public(table.game), done


async def start_last_clock(host: Host, actor: Actor, game_id: int) -> Game:
    """Any player may, once a round has stalled."""
    async with host.table(game_id) as table:
        game = table.game
        seat = None if referees(game, actor) else require_seat(game, actor)
        _require_table_in_play(table)
        if seat:
            require_still_seated(game, seat)
        if game.last_clock == LastClock.RUNNING:
            raise Refused(f"The last clock of this round of game {game_id} is already running.")
        if not _has_stalled(table):
            raise Refused(
                f"Round {game.round} of game {game_id} has not stalled. Any player can start a clock of "
                f"{in_words(LAST_CLOCK)} once a round has been open for {in_words(stalls_after(game))}."
            )
        left = LAST_CLOCK if game.deadline is None else min(LAST_CLOCK, table.time_left or 1)
        game.hold, game.last_clock = Hold.NONE, LastClock.RUNNING
        if seat:
            table.note_presence(seat)
        table.set_time_left(left)
        others = tuple(user for user in ids(awaited(game)) if user != actor.user_id)
        table.announce(LastClockStarted(own_seat_number(game, actor)), others)
    return public(game)


def _has_stalled(table: Table) -> bool:
    return (stall := stalls_at(table.game)) is not None and (
        stall <= table.now or bool(table.game.last_clock)
    )


def _lift_last_clock(table: Table, actor: Actor) -> None:
    """Or a losing host could put the end off for ever."""
    if table.game.last_clock == LastClock.RUNNING:
        if not referees(table.game, actor):
            raise Refused(
                f"This round of game {table.game.id} is on its last clock, which only a moderator with "
                "no seat can stop or extend."
            )
        table.game.last_clock = LastClock.OFFERED


def _require_control(table: Table, actor: Actor, to: str) -> None:
    require_host(table.game, actor, to)
    _require_table_in_play(table)


def _require_table_in_play(table: Table) -> None:
    table.require_playing()
    if table.game.kind != Kind.TABLE:
        raise Refused(f"Game {table.game.id} is a solo game, which has no clock.")
