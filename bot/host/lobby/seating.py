"""Who may take a seat, in a lobby or once its game is in play, and how the host hears of it."""

from dataclasses import replace

from bot.host.access import require_lobby, require_still_seated, require_watcher
from bot.host.actor import Actor
from bot.host.lobby.admission import admits, has_free_seat, takes_latecomers
from bot.host.lobby.limits import check_not_barred, check_person
from bot.host.lobby.starting import start_if_full
from bot.host.play.locked_game import LockedGame
from bot.model.errors import Advice, Refused, RoundsMissed
from bot.model.game import AnyGame, Status
from bot.model.levels import Level
from bot.model.lobby_events import GuestsJoined, JoinedInPlay
from bot.model.numbers import MINUTE
from bot.model.options import MOST_SEATS
from bot.model.posts import PostKind
from bot.store import marks
from bot.store.models import StoredSeat
from rules.phrases import _

HOST_LOOKS_ON = MINUTE
"""For this long after opening a lobby, its host needs no ping to see who joins."""
TELL_HOST_EVERY = 5 * MINUTE


def next_seat(game: AnyGame) -> int:
    return 1 + max((seat.number for seat in game.seats), default=0)


async def take_seat(locked: LockedGame, actor: Actor, *, catch_up: bool = False) -> None:
    """Seats a person. After round 1 it raises RoundsMissed, unless they have agreed to `catch_up`."""
    game = locked.game
    require_watcher(game, actor)
    await check_not_barred(locked.transaction, actor, game.guild_id)
    if not takes_latecomers(game):
        require_lobby(game)
    if await locked.transaction.removals.includes(game.id, actor.user_id):
        raise Refused(_("You were removed from this table, so you cannot join game {game}.", game=game.id))
    if game.round and await locked.transaction.marks.has(marks.left(game.id), actor.user_id):
        raise Refused(_("You have left game {game}.", game=game.id))
    _require_welcome(game, actor)
    require_free_seat(game)
    await check_person(locked.transaction, actor, locked.now)
    if game.round > 1 and not catch_up:
        raise RoundsMissed(
            _("Game {game} is in round {round}.", game=game.id, round=game.round),
            Advice.JOIN_LATE,
            game_id=game.id,
        )
    seat = await seat_person(locked, actor)
    if game.round:
        await _join_in_play(locked, seat)
        return
    await start_if_full(locked, actor.user_id)
    if game.status == Status.LOBBY:
        _tell_host(locked)


def _require_welcome(game: AnyGame, actor: Actor) -> None:
    if seat := game.seat_of(actor.user_id):
        require_still_seated(game, seat)
        if game.setup.challenge and not game.round:
            raise Refused(_("You sent this challenge, so it is your opponent who must accept it."))
        raise Refused(_("You already have a seat in game {game}.", game=game.id))
    if not admits(game, actor.user_id):
        raise not_invited(game)


def not_invited(game: AnyGame) -> Refused:
    if game.setup.challenge and not game.round:
        return Refused(_("That challenge is for someone else."), Advice.CHALLENGE_SOMEONE)
    return Refused(_("Game {game} is by invitation only.", game=game.id), Advice.OPEN_A_TABLE)


async def _join_in_play(locked: LockedGame, seat: StoredSeat) -> None:
    game = locked.game
    seat.joined_round, seat.seen_round, seat.catching_up = game.round, game.round, game.round > 1
    await locked.look_up_holidays([seat])
    locked.announce(JoinedInPlay(seat.number))


def _tell_host(locked: LockedGame) -> None:
    """Pings the host about a join. Joins that come close together are told as one."""
    game, told_at = locked.game, locked.game.setup.host_told_at
    if told_at > locked.now or not game.host_id:
        return
    due = max(locked.now, game.created_at + HOST_LOOKS_ON, told_at + TELL_HOST_EVERY)
    game.setup = replace(game.setup, host_told_at=due)
    locked.owe(PostKind.ALERT, (game.host_id,), GuestsJoined(due))
    locked.owed[-1].due_at = due


async def seat_person(locked: LockedGame, actor: Actor) -> StoredSeat:
    game = locked.game
    game.seats.append(StoredSeat(next_seat(game), _distinct(actor.name, game), actor.user_id))
    for channel_id in filter(None, (game.channel_id, game.parent_id)):
        await locked.transaction.people.note_opened(actor.user_id, channel_id, game.id)
    locked.refresh_posts()
    return game.seats[-1]


def seat_computer(locked: LockedGame, level: Level) -> None:
    game = locked.game
    game.seats.append(StoredSeat(next_seat(game), level=level))
    locked.refresh_posts()


def _distinct(name: str, game: AnyGame) -> str:
    names = (f"{name[:27].rstrip()} ({n})" if n > 1 else name for n in range(1, MOST_SEATS + 2))
    return next(name for name in names if all(game.name_of(seat) != name for seat in game.seats))


def require_free_seat(game: AnyGame) -> None:
    if not has_free_seat(game):
        taken = _("All {seats} seats of game {game} are taken.", seats=game.options.seats, game=game.id)
        raise Refused(
            taken,
            Advice.MORE_SEATS if game.options.seats < MOST_SEATS and not game.round else Advice.OPEN_A_TABLE,
            game_id=game.id,
        )
