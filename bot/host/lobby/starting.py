"""Starting a game: by its host, when its lobby is full, or at a set time."""

from dataclasses import replace

from bot.host.lobby import terms
from bot.host.play.changes import leave_lobby
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import open_first_round
from bot.model.clock import Clock
from bot.model.game import Status
from bot.model.lobby_events import StartedWithout, StartMissed
from bot.model.numbers import MINUTE
from bot.model.options import Start
from bot.model.posts import PostKind

OVERDUE = 15 * MINUTE
"""After an outage this long, or a quarter of the pace if that is more, nobody expects the set start."""


async def start_game(locked: LockedGame, present: int | None) -> None:
    """Opens round 1. Whoever has yet to accept a change gives up their seat, at no cost."""
    game = locked.game
    unready = terms.unready(game, but=present)
    for seat in unready:
        leave_lobby(locked, seat)
    for number, seat in enumerate(game.seats, 1):
        seat.number, seat.terms = number, None
    if game.traits.clocked:
        game.host_id, game.clock = (
            None,
            Clock(game.options.pace, stopped_at=locked.now if game.trouble else None),
        )
    await open_first_round(locked, present=present)
    if game.traits.clocked:
        await locked.look_up_holidays(game.people)
    if unready:
        locked.owe(PostKind.ALERT, ids(unready), StartedWithout())


async def start_if_full(locked: LockedGame, present: int) -> None:
    game = locked.game
    waiting = game.status == Status.LOBBY and game.options.start.when_full
    if waiting and len(game.seats) >= max(2, game.options.seats) and not terms.unready(game):
        await start_game(locked, present)


async def start_if_due(locked: LockedGame, now: int) -> None:
    """Starts a lobby at its set time. A start that cannot be kept is left to the host."""
    game, at = locked.game, locked.game.options.start.at
    if game.status != Status.LOBBY or not at or at > now:
        return
    outage, unready = now - at > max(OVERDUE, game.pace // 4), terms.unready(game)
    if not outage and len(game.seats) - len(unready) > 1 and len(game.people) > len(unready):
        await start_game(locked, None)
        return
    terms.change_options(locked, replace(game.options, start=Start()), game.host_id)
    locked.owe(PostKind.ALERT, (game.host_id,) if game.host_id else (), StartMissed(outage))
