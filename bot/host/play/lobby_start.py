"""Starting a game: by its host, when its lobby is full, or at a set time."""

from dataclasses import replace

from bot.host.play import terms
from bot.host.play.changes import vacate
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import open_round
from bot.host.replay import variant_of
from bot.model.events import Left
from bot.model.game import Status
from bot.model.lobby_events import StartedWithout, StartMissed
from bot.model.numbers import DAY, MINUTE
from bot.model.posts import PostKind
from bot.model.table_setup import Admission
from rules.game import Game as Rounds

OVERDUE = 15 * MINUTE
"""After an outage this long, or a quarter of the pace if that is more, nobody expects the set start."""


def start_game(locked: LockedGame, present: int | None) -> None:
    """Whoever has yet to accept a change gives up their seat, at no cost."""
    game = locked.game
    unready = terms.unready(game, but=present)
    for seat in unready:
        vacate(locked, seat, Left(seat.number))
    for number, seat in enumerate(game.seats, 1):
        seat.number, seat.terms = number, None
    if terms.is_challenge(game):
        game.setup = replace(game.setup, admission=Admission.INVITED)
    game.status, game.active_at, game.starts_at = Status.PLAYING, locked.now, None
    open_round(locked, Rounds.start(variant_of(game), len(game.seats)), present=present)
    if unready:
        locked.owe(PostKind.ALERT, ids(unready), StartedWithout())


def start_if_full(locked: LockedGame, present: int) -> None:
    game = locked.game
    waiting = game.status == Status.LOBBY and game.setup.starts_when_full
    if waiting and len(game.seats) >= max(2, game.most_seats) and not terms.unready(game):
        start_game(locked, present)


def set_start(locked: LockedGame, at: int | None, *, when_full: bool = False) -> None:
    game = locked.game
    game.starts_at, game.setup = at, replace(game.setup, starts_when_full=when_full)
    if at:
        game.deadline = max(game.deadline or 0, at + DAY)


def start_if_due(locked: LockedGame, now: int) -> None:
    """A start that cannot be kept is left to the host."""
    game = locked.game
    if game.status != Status.LOBBY or not game.starts_at or game.starts_at > now:
        return
    outage = game.pace is not None and now - game.starts_at > max(OVERDUE, game.pace // 4)
    unready = terms.unready(game)
    if not outage and len(game.seats) - len(unready) > 1 and len(game.people) > len(unready):
        start_game(locked, None)
        return
    with terms.changing(locked, game.host_id):
        set_start(locked, None)
    locked.owe(
        PostKind.ALERT, ids(seat for seat in game.people if seat.user_id == game.host_id), StartMissed(outage)
    )
