"""Leaving a game, ending it, and removing a player from it."""

from bot.host.actor import Actor, Refused, clean_name
from bot.host.games import Host
from bot.host.lookup import require_host, require_open, require_seat, require_watcher
from bot.host.play import agreement
from bot.host.play.changes import apply_change, vacate
from bot.host.replay import is_damaged, public
from bot.model.events import Ended, Left, Removed
from bot.store.models import Game, Seat, Status
from rules.errors import quote


async def leave(host: Host, actor: Actor, game_id: int, *, only_lobby: bool = False) -> Game:
    async with host.table(game_id) as table:
        seat = check_leave(table.game, actor)
        if only_lobby and table.game.status != Status.LOBBY:
            raise Refused(f"Game {game_id} has started. To leave it all the same, use /rail leave.")
        vacate(table, seat, Left(seat.number))
    return public(table.game)


def check_leave(game: Game, actor: Actor) -> Seat:
    seat = require_seat(game, actor)
    require_open(game)
    require_still_seated(game, seat)
    return seat


def require_still_seated(game: Game, seat: Seat) -> None:
    if seat.left:
        raise Refused(
            f"You were removed from game {game.id}." if seat.removed else f"You have left game {game.id}."
        )


def own_seat_number(game: Game, actor: Actor) -> int | None:
    """None for a moderator who is not playing."""
    return seat.number if (seat := game.seat_of(actor.user_id)) else None


def seat_key(seat: Seat) -> str:
    """Names a seat in a button. A number alone would not do, since a lobby's seats are numbered afresh."""
    return str(seat.user_id or f"{seat.level}{seat.number}")


def check_remove(game: Game, actor: Actor, player: str) -> Seat:
    """`player` is a seat's name, its number, a mention or its key."""
    require_host(game, actor, "remove a player")
    require_open(game)
    seat = _seat_called(game, player)
    if seat.user_id == actor.user_id:
        raise Refused("To go yourself, use /rail leave.")
    return seat


def check_remove_key(game: Game, actor: Actor, key: str) -> Seat:
    require_host(game, actor, "remove a player")
    if all(seat.left or seat_key(seat) != key for seat in game.seats):
        raise Refused(f"That player is no longer in game {game.id}.")
    return check_remove(game, actor, key)


async def remove(host: Host, actor: Actor, game_id: int, key: str) -> tuple[Game, bool]:
    """The second says whether it is done, or else waits for agreement."""
    async with host.table(game_id) as table:
        seat = check_remove_key(table.game, actor, key)
        done = await agreement.request(table, actor, Removed(seat.number, own_seat_number(table.game, actor)))
    return public(table.game), done


def _seat_called(game: Game, text: str) -> Seat:
    typed = clean_name(text, 100).casefold()
    seats = [seat for seat in game.seats if not seat.left]
    by_seat = [
        seat
        for seat in seats
        if typed in (f"seat {seat.number}", f"seat {seat.number}: {seat.name.casefold()}")
        or typed.strip("<@!>") == seat_key(seat)
    ]
    by_name = [seat for seat in seats if seat.name.casefold() in (typed, typed.removeprefix("@"))]
    found = by_seat or by_name or [seat for seat in seats if typed == str(seat.number)]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"Several players in game {game.id} are called {quote(text)}. Pick one from the list.")
    raise Refused(f"Nobody in game {game.id} is called {quote(text)}. Pick a player from the list.")


async def check_end(host: Host, actor: Actor, game_id: int) -> tuple[Game, list[Seat]]:
    """The game, and those who would have to agree."""
    game = await host.load(game_id)
    damaged = _check_end(game, actor)
    game = public(game)
    return game, [] if damaged else agreement.must_agree(game, actor, Ended(None))


def _check_end(game: Game, actor: Actor) -> bool:
    """True for a damaged game, which any of its players may end, with nobody's agreement."""
    require_watcher(game, actor)
    damaged = game.open and is_damaged(game)
    if not (damaged and game.seat_of(actor.user_id)):
        require_host(game, actor, "end it")
    require_open(game)
    return damaged


async def end(host: Host, actor: Actor, game_id: int) -> Game:
    """The game is still open afterwards if the other players have been asked to agree."""
    async with host.table(game_id, even_if_damaged=True) as table:
        change = Ended(own_seat_number(table.game, actor))
        if _check_end(table.game, actor):
            await apply_change(table, change, present=actor.user_id)
        else:
            await agreement.request(table, actor, change)
    return public(table.game)


async def replace_departed_host(host: Host, actor: Actor, game_id: int, departed: int) -> None:
    """The host has left the server, so the player who found that out takes over."""
    async with host.table(game_id) as table:
        game = table.game
        old, new = game.seat_of(departed), game.seat_of(actor.user_id)
        if game.host_id != departed or not game.open or not old or not new or new.left:
            return
        table.make_host(new)
        if game.status == Status.LOBBY:
            vacate(table, old, Left(old.number))
        else:
            table.note_presence(new)
            old.away = old.seen_round != game.round
            table.move_on()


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
