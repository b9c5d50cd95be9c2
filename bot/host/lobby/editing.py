"""A host's changes to a lobby. Once the game has started, its terms are fixed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.host.access import require_lobby, require_seat
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby import role_pings, terms
from bot.host.lobby.opening import check_host
from bot.host.lobby.starting import start_if_full
from bot.host.play.locked_game import LockedGame, ids
from bot.model.errors import Refused
from bot.model.game import AnyGame, GameView
from bot.model.options import Options
from rules.phrases import _


def require_room(game: AnyGame, options: Options) -> None:
    if options.seats < len(game.seats):
        raise Refused(
            _("{taken} seats are taken, so there cannot be fewer than that.", taken=len(game.seats))
        )


async def edit(games: Games, actor: Actor, game_id: int, changes: Mapping[str, Any]) -> GameView:
    """Sets some of a lobby's options, given by name."""
    async with games.lock(game_id) as locked:
        check_host(locked.game, actor)
        set_options(locked, replace(locked.game.options, **changes), actor.user_id)
        await start_if_full(locked, actor.user_id)
    return locked.game.view()


def set_options(locked: LockedGame, options: Options, by: int) -> None:
    game = locked.game
    require_room(game, options)
    if options.title != game.options.title:
        game.setup = replace(game.setup, titled_by=by if options.title else None)
    if options.invite:  # Those who are seated when it closes its doors may leave and come back.
        game.setup = replace(
            game.setup, invited=tuple(dict.fromkeys((*game.setup.invited, *ids(game.people))))
        )
    terms.change_options(locked, options, by)


async def call_role(games: Games, actor: Actor, game_id: int, role_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        check_host(locked.game, actor)
        await role_pings.call(locked, role_id)
    return locked.game.view()


async def accept_terms(games: Games, actor: Actor, game_id: int, edition: int) -> GameView:
    """Accepts a lobby's new terms, unless they have changed again since that `edition`."""
    async with games.lock(game_id) as locked:
        seat = require_seat(locked.game, actor)
        require_lobby(locked.game)
        if edition == locked.game.setup.edition:
            seat.terms = None
            locked.refresh_posts()
            await start_if_full(locked, actor.user_id)
    return locked.game.view()
