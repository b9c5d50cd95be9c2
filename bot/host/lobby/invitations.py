"""Challenging one person, inviting several, and declining either."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.host.access import require_open, require_watcher
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lobby import editing
from bot.host.lobby.admission import awaited_guests
from bot.host.lobby.opening import check_host, new_lobby
from bot.host.lobby.seating import not_invited
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import stop
from bot.model.errors import Advice, Damaged, Refused
from bot.model.game import AnyGame, GameView, Status
from bot.model.lobby_events import Declined, InvitationDeclined, Invited
from bot.model.numbers import DAY
from bot.model.options import Options, Start
from bot.model.posts import PostKind
from bot.model.preferences import Person
from bot.model.table_setup import Setup
from bot.store.database import Transaction
from rules.phrases import _

LEFT_ALONE_FOR = DAY
MOST_PICKED = 25


class Opponent(NamedTuple):
    user_id: int
    name: str


async def check_challenge(games: Games, actor: Actor, opponent: Opponent) -> None:
    async with games.read() as transaction:
        await _check_challenge(transaction, actor, opponent, games.now())


async def challenge(games: Games, actor: Actor, opponent: Opponent, options: Options) -> GameView:
    async with games.change() as changes:
        await _check_challenge(changes.transaction, actor, opponent, changes.now)
        setup = Setup(titled_by=actor.user_id if options.title else None, invited=(opponent.user_id,))
        locked = await new_challenge(changes, actor, options, setup, setup.invited)
    return locked.game.view()


async def new_challenge(
    changes: GameChanges, actor: Actor, options: Options, setup: Setup, pinged: tuple[int, ...]
) -> LockedGame:
    """A lobby for two, which starts as soon as the one who is invited accepts."""
    duel = replace(options, seats=2, invite=True, latecomers=False, start=Start(when_full=True))
    return await new_lobby(changes, actor, duel, replace(setup, challenge=True), pinged)


async def _check_challenge(transaction: Transaction, actor: Actor, opponent: Opponent, now: int) -> None:
    user_id, name = opponent
    if user_id == actor.user_id:
        raise Refused(_("You cannot challenge yourself."), Advice.SOLO_INSTEAD)
    person = (await transaction.people.among([user_id]))[user_id]
    # Who is barred is the moderators' business.
    if not person.challenges or user_id in await transaction.servers.barred(actor.guild_id or 0):
        raise Refused(_("{player} takes no challenges.", player=name), Advice.OPEN_A_TABLE)
    if person.declined_until > now:
        raise Refused(
            _("{player} has declined a game, and is not asked again for a day.", player=name),
            Advice.OPEN_A_TABLE,
        )
    if sent := await _pending(transaction, actor.guild_id, actor.user_id, user_id):
        raise Refused(_("{player} has yet to answer your challenge, game {game}.", player=name, game=sent))
    if had := await _pending(transaction, actor.guild_id, user_id, actor.user_id):
        raise Refused(_("{player} has already challenged you.", player=name), Advice.ACCEPT, game_id=had)


def _unanswered(game: AnyGame) -> bool:
    """True for a challenge that has been neither accepted nor declined."""
    return game.setup.challenge and game.status == Status.LOBBY


async def _pending(transaction: Transaction, guild_id: int | None, by: int, to: int) -> int | None:
    found = (game for game in await transaction.games.open_for(by) if game.guild_id == guild_id)
    return next((game.id for game in found if _unanswered(game) and to in game.setup.invited), None)


async def decline(games: Games, actor: Actor, game_id: int) -> int:
    """Declines a challenge or an invitation. Returns the time until which they are not asked again."""
    async with games.lock(game_id) as locked:
        game = locked.game
        require_watcher(game, actor)
        require_open(game)
        if game.seat_of(actor.user_id):
            if _unanswered(game):
                raise Refused(_("You sent this challenge. Withdraw takes it back."))
            raise Refused(
                _("You already have a seat in game {game}.", game=game_id),
                Advice.LEAVE_ALL_THE_SAME,
                game_id=game_id,
            )
        if actor.user_id not in game.setup.invited:
            if _unanswered(game):
                raise not_invited(game)
            raise Refused(_("You have no invitation to game {game}.", game=game_id))
        if _unanswered(game):
            game.setup = replace(game.setup, declined=True)
            stop(locked, Status.ENDED)
            locked.owe(PostKind.ALERT, ids(game.people), Declined())
        else:
            _strike_off(locked, actor.user_id)
            if game.host_id:
                game.setup = replace(game.setup, declined_by=(*game.setup.declined_by, actor.user_id))
                locked.owe(PostKind.ALERT, (game.host_id,), InvitationDeclined())
        await locked.transaction.people.change(actor.user_id, declined_until=locked.now + LEFT_ALONE_FOR)
    return locked.now + LEFT_ALONE_FOR


async def take_challenges(games: Games, actor: Actor, wanted: bool) -> Person:
    async with games.write() as transaction:
        await transaction.people.change(actor.user_id, challenges=wanted, declined_until=0)
        return (await transaction.people.among([actor.user_id]))[actor.user_id]


async def invite(
    games: Games, actor: Actor, game_id: int, picked: Sequence[int]
) -> tuple[GameView, list[int]]:
    """`picked` replaces the awaited guests that a select can show. Also gives those who could not be pinged.

    The first to be picked make the table one by invitation only.
    """
    async with games.lock(game_id) as locked:
        game, old = locked.game, locked.game.setup.invited
        check_host(game, actor)
        new = await newly_invited(locked, picked)
        dropped = set(awaited_guests(game)[:MOST_PICKED]) - set(picked)
        game.setup = replace(game.setup, invited=(*(user for user in old if user not in dropped), *new))
        if new and not old:
            editing.set_options(locked, replace(game.options, invite=True), actor.user_id)
        if pinged := await willing(locked.transaction, game.guild_id, new, locked.now):
            locked.owe(PostKind.ALERT, pinged, Invited())
        locked.refresh_posts()
    return game.view(), [user for user in new if user not in pinged]


async def newly_invited(locked: LockedGame, picked: Sequence[int]) -> list[int]:
    game = locked.game
    new = [user for user in picked if user not in game.setup.invited and not game.seat_of(user)]
    for user in new:
        if await locked.transaction.removals.includes(game.id, user):
            raise Refused(_("Someone who was removed from this table cannot be invited back to it."))
    return new


async def willing(
    transaction: Transaction, guild_id: int | None, users: Sequence[int], now: int
) -> tuple[int, ...]:
    """The users whom an invitation may ping: those who take challenges, and are not barred."""
    barred = await transaction.servers.barred(guild_id or 0)
    users = [user for user in users if user not in barred]
    people = await transaction.people.among(users)
    return tuple(user for user in users if people[user].challenges and people[user].declined_until <= now)


async def forget(games: Games, user_id: int) -> None:
    """Take a person off every list of guests, and drop the titles that they wrote."""
    async with games.read() as transaction:
        game_ids = await transaction.games.setups_that_name(user_id)
    for game_id in game_ids:
        with suppress(Damaged, Refused):
            async with games.lock(game_id, even_if_damaged=True) as locked:
                game = locked.game
                if _unanswered(game) and user_id in game.setup.invited:
                    stop(locked, Status.ENDED)
                if game.setup.titled_by == user_id:
                    game.setup, game.options = (
                        replace(game.setup, titled_by=None),
                        replace(game.options, title=""),
                    )
                _strike_off(locked, user_id)


async def withdraw_all(games: Games, guild_id: int, user_id: int) -> None:
    """Withdraws the invitations and challenges that someone has in one server."""
    async with games.read() as transaction:
        game_ids = await transaction.games.open_that_invite(guild_id, user_id)
    for game_id in game_ids:
        with suppress(Damaged, Refused):
            async with games.lock(game_id) as locked:
                game = locked.game
                if _unanswered(game) and user_id in game.setup.invited:
                    stop(locked, Status.ENDED)
                else:
                    _strike_off(locked, user_id)


def _strike_off(locked: LockedGame, user_id: int) -> None:
    setup = locked.game.setup
    invited, declined_by = (
        tuple(u for u in users if u != user_id) for users in (setup.invited, setup.declined_by)
    )
    locked.game.setup = replace(setup, invited=invited, declined_by=declined_by)
    locked.refresh_posts()
