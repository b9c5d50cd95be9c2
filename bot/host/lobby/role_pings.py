"""Pinging a role about a lobby, if the server's admin has allowed that role."""

from dataclasses import replace

from bot.host.games import Games
from bot.host.play.locked_game import LockedGame
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, Status
from bot.model.lobby_events import RoleCalled
from bot.model.numbers import MINUTE
from bot.model.posts import PostKind
from bot.model.preferences import Role, Server
from bot.words.durations import in_words
from rules.phrases import _

MOST_ROLES = 25
ROLE_RESTS = 30 * MINUTE
"""Between two pings of one role, whoever asks."""


def may_call(game: AnyGame) -> bool:
    return game.status == Status.LOBBY and not game.options.invite and not game.setup.role_called


async def check(games: Games, guild_id: int, role_id: int) -> None:
    async with games.read() as transaction:
        _require_allowed(await transaction.servers.get(guild_id), role_id, games.now())


async def call(locked: LockedGame, role_id: int) -> None:
    game = locked.game
    if not game.guild_id or not may_call(game):
        raise Refused(_("A role can be pinged once, for a lobby that is open to all."))
    server = await locked.transaction.servers.lock(game.guild_id)
    _require_allowed(server, role_id, locked.now)
    server.roles = tuple(Role(role_id, locked.now) if role.id == role_id else role for role in server.roles)
    await locked.transaction.servers.save(server)
    game.setup = replace(game.setup, role_called=True)
    locked.owe(PostKind.NOTICE, event=RoleCalled(role_id))


def allow(server: Server, role_id: int) -> None:
    if all(role.id != role_id for role in server.roles):
        if len(server.roles) >= MOST_ROLES:
            raise Refused(_("At most {limit} roles can be listed. Remove one first.", limit=MOST_ROLES))
        server.roles += (Role(role_id),)


def _require_allowed(server: Server, role_id: int, now: int) -> None:
    role = next((role for role in server.roles if role.id == role_id), None)
    if not role:
        raise Refused(_("This server does not let a lobby ping that role."), Advice.ALLOW_A_ROLE)
    if 0 <= (rested := now - role.pinged_at) < ROLE_RESTS:
        wait = -((rested - ROLE_RESTS) // MINUTE) * MINUTE
        raise Refused(_("That role was pinged a short while ago. Try again in {time}.", time=in_words(wait)))
