"""Leaving a game, and what its host or a moderator can do to it."""

from bot.host.actor import Actor, Refused
from bot.host.finding import require_host, require_seat, require_watcher
from bot.host.host import Host
from bot.host.lobby import check_room
from bot.host.pace import LONGEST, in_words
from bot.host.records import public
from bot.host.table import Table
from bot.store.models import Game, Hold, Kind, Post, PostKind, Seat, Status, Trouble
from rules.errors import quote


async def leave(host: Host, actor: Actor, game_id: int, *, only_lobby: bool = False) -> Game:
    async with host.table(game_id) as table:
        seat = check_leave(table.game, actor)
        if only_lobby and table.game.status != Status.LOBBY:
            raise Refused(f"Game {game_id} has started. To leave it all the same, use /rail leave.")
        vacate(table, seat, "left")
    return public(table.game)


def check_leave(game: Game, actor: Actor) -> Seat:
    seat = require_seat(game, actor)
    _require_open(game)
    if seat.left:
        raise Refused(f"You have already left game {game.id}.")
    return seat


def vacate(table: Table, seat: Seat, event: str, by: int | None = None) -> None:
    game, was_host = table.game, table.game.host_id
    if game.status == Status.LOBBY:
        game.seats.remove(seat)
        table.refresh_posts()
        if game.host_id == seat.user_id:
            game.host_id = game.people[0].user_id if game.people else None
        if not game.people:
            table.stop(Status.ENDED)
    elif game.people == [seat]:
        # The last to go has outlasted the others, and forfeits nothing to them.
        table.stop(Status.ENDED)
        table.announce("deserted")
    else:
        table.unseat(seat)
        table.announce(event, seat=seat.number, by=by, new_host=game.host_id != was_host)
        table.move_on()


async def remove(host: Host, actor: Actor, game_id: int, player: str) -> tuple[Game, str]:
    """`player` is a seat's name or its number. Gives the name as well as the game."""
    async with host.table(game_id) as table:
        game = table.game
        require_host(game, actor, "remove a player")
        _require_open(game)
        seat = _seat_called(game, player)
        if seat.user_id == actor.user_id:
            raise Refused("To go yourself, use /rail leave.")
        seat.excused = not seat.missed
        vacate(table, seat, "removed", _seat_number(game, actor))
    return public(game), seat.name


def _seat_number(game: Game, actor: Actor) -> int | None:
    """None for a moderator who is not playing."""
    return seat.number if (seat := game.seat_of(actor.user_id)) else None


def _seat_called(game: Game, text: str) -> Seat:
    typed = text.strip().casefold()
    seats = [seat for seat in game.seats if not seat.left]
    by_seat = [
        seat
        for seat in seats
        if typed
        in (f"seat {seat.number}", f"seat {seat.number}: {seat.name.casefold()}", f"<@{seat.user_id}>")
    ]
    by_name = [seat for seat in seats if seat.name.casefold() in (typed, typed.removeprefix("@"))]
    found = by_seat or by_name or [seat for seat in seats if typed == str(seat.number)]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"Several players in game {game.id} are called {quote(text)}. Pick one from the list.")
    raise Refused(f"Nobody in game {game.id} is called {quote(text)}. Pick a player from the list.")


def check_end(game: Game, actor: Actor) -> None:
    require_host(game, actor, "end it")
    _require_open(game)


async def end(host: Host, actor: Actor, game_id: int) -> Game:
    """Replays nothing, so that a damaged game can be ended too."""
    async with host.table(game_id) as table:
        check_end(table.game, actor)
        table.stop(Status.ENDED)
        table.announce("ended", by=_seat_number(table.game, actor))
    return public(table.game)


async def pause(host: Host, actor: Actor, game_id: int) -> Game:
    async with host.table(game_id) as table:
        _require_table(table, actor, "pause it")
        if table.game.hold:
            raise Refused(f"Game {game_id} is already {table.game.hold}.")
        table.game.hold = Hold.PAUSED
        table.sync_clock()
        table.announce("paused")
    return public(table.game)


def would_move(game: Game, actor: Actor) -> bool:
    """Resuming a game whose channel is lost, from another channel of its server, brings it there."""
    lost = game.trouble and game.trouble != Trouble.UNREACHABLE
    return bool(lost) and game.guild_id == actor.guild_id and game.channel_id != actor.channel_id


async def resume(host: Host, actor: Actor, game_id: int) -> Game:
    async with host.table(game_id) as table:
        game = table.game
        require_watcher(game, actor)
        _require_open(game)
        seat = game.seat_of(actor.user_id)
        if game.hold == Hold.ASLEEP and seat and not seat.left and not game.trouble:
            table.note_presence(seat)
            return public(game)
        require_host(game, actor, "resume it")
        if game.hold == Hold.ASLEEP and not game.trouble:
            raise Refused(f"Game {game_id} sleeps until one of its players opens their board.")
        if not game.hold and not game.trouble:
            raise Refused(f"Game {game_id} is not paused.")
        if would_move(game, actor):
            await _move(table, actor)
        table.refresh_posts()
        if game.hold == Hold.PAUSED:
            game.hold = ""
            table.sync_clock()
            table.announce("resumed")
            table.move_on()  # Everyone may have gone meanwhile.
    return public(table.game)


async def _move(table: Table, actor: Actor) -> None:
    game, posts = table.game, table.transaction.posts
    await check_room(table.transaction, actor, Kind(game.kind))
    game.channel_id = actor.channel_id
    for post in await posts.lock_queue(game.id):
        if post.message_id:
            await posts.delete(post)
            if post.kind == PostKind.SOLO or post.round == game.round:
                table.owed.append(Post(game.id, post.kind, table.now, post.round))


async def extend(host: Host, actor: Actor, game_id: int, seconds: int) -> Game:
    async with host.table(game_id) as table:
        game = table.game
        _require_table(table, actor, "extend the round")
        if game.deadline is not None:
            game.deadline = max(game.deadline, table.now) + seconds
        elif game.time_left is not None:
            game.time_left += seconds
        else:
            raise Refused(f"Game {game_id} has no clock, so there is no deadline to extend.")
        if (game.deadline - table.now if game.deadline else game.time_left or 0) > 2 * LONGEST:
            raise Refused(
                f"A round cannot have more than {in_words(2 * LONGEST)} left. Pause the game instead."
            )
        table.announce("extended", seconds=seconds)
    return public(game)


async def set_pace(host: Host, actor: Actor, game_id: int, pace: int | None) -> Game:
    """The open round starts its new time afresh, so that nobody is caught out."""
    async with host.table(game_id) as table:
        game = table.game
        if game.status == Status.LOBBY:
            require_host(game, actor, "change the pace")
            game.pace = pace
        else:
            _require_table(table, actor, "change the pace")
            game.pace = pace
            table.start_clock()
        table.announce("pace", seconds=pace)
    return public(game)


async def check_posts(host: Host, game_id: int) -> None:
    """Have a game's post edited, which finds out whether it is still there and still within reach."""
    async with host.table(game_id) as table:
        table.refresh_posts()


async def check_server(host: Host, guild_id: int, channel_id: int | None) -> None:
    """The same for a server's games: those in one channel, or all."""
    async with host.store.write() as transaction:
        if channel_id:
            game_ids = [game.id for game in await transaction.games.open_in(channel_id)]
        else:
            game_ids = await transaction.games.open_ids_on(guild_id)
        await transaction.posts.refresh(sorted(game_ids), host.now())


def _require_open(game: Game) -> None:
    if not game.open:
        raise Refused(f"Game {game.id} is already over.")


def _require_table(table: Table, actor: Actor, to: str) -> None:
    require_host(table.game, actor, to)
    table.require_playing()
    if table.game.kind != Kind.TABLE:
        raise Refused(f"Game {table.game.id} is a solo game, which has no clock.")
