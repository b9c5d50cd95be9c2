"""Which cup a command means, and who may see it: its players, its channel, and the server's organisers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.features.cups.logic.accounts import accounts
from bot.features.cups.logic.locked_cup import no_such_cup, require_sound
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Cup, Phase
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.replay import is_damaged, rounds_played, variant_of
from bot.model.errors import Advice, Refused
from bot.model.game import GameView
from bot.model.posts import Owner
from bot.model.preferences import Notify
from bot.store.database import Transaction
from bot.times.quiet_hours import quiet_until
from rules.phrases import _

LOOKED_AT = 50
POST_CHECKED_AFTER = 30
"""Seconds, so that a crowd which asks for the standings causes one edit."""


def _is_here(cup: Cup, actor: Actor) -> bool:
    return cup.channel_id in (actor.channel_id, actor.parent_id)


def require_watcher(cup: Cup, actor: Actor) -> None:
    concerned = _is_here(cup, actor) or actor.organises or cup.entrant_of(actor.user_id)
    if cup.guild_id != actor.guild_id or not concerned:
        raise no_such_cup(cup.id)


async def watch(games: Games, actor: Actor, cup_id: int, *, even_if_damaged: bool = False) -> Cup:
    async with games.read() as transaction:
        cup = await transaction.queries(CupQueries).get(cup_id)
    if not cup:
        raise no_such_cup(cup_id)
    require_watcher(cup, actor)
    if not even_if_damaged:
        require_sound(cup)
    return cup


async def channel_of(games: Games, cup_id: int) -> int | None:
    async with games.read(one_statement=True) as transaction:
        cup = await transaction.queries(CupQueries).get(cup_id, brief=True)
    return cup.channel_id if cup else None


async def server_has_cups(games: Games, guild_id: int) -> bool:
    async with games.read(one_statement=True) as transaction:
        return await transaction.queries(CupQueries).any_on(guild_id)


async def cups_to_offer(
    games: Games, actor: Actor, sees_channel: Callable[[int], bool] = lambda channel_id: False
) -> list[Cup]:
    """The server's cups that this person may see, without their entrants and matches."""
    async with games.read() as transaction:
        found = await transaction.queries(CupQueries).latest_on(actor.guild_id or 0, LOOKED_AT)
        mine = await transaction.queries(CupQueries).entered_by(actor.user_id)
    return [
        cup
        for cup in found
        if _is_here(cup, actor) or actor.organises or cup.id in mine or sees_channel(cup.channel_id)
    ]


async def which_cup(
    games: Games,
    actor: Actor,
    named: int | None,
    suited: Sequence[Phase] = (),
    *,
    ask: bool = True,
    entered: bool | None = None,
) -> int:
    """The cup named, or else the likeliest.

    `entered` says whether to prefer a cup that they are in, or one that they are not.
    With `ask`, two open cups that are equally likely are a question.
    """
    if named is not None:
        return named
    if not (found := await cups_to_offer(games, actor)):
        raise Refused(_("There is no cup in this channel."), Advice.SEE_CUPS)
    async with games.read() as transaction:
        mine = await transaction.queries(CupQueries).entered_by(actor.user_id)

    def unlikeliness(cup: Cup) -> tuple[bool, ...]:
        return (
            not cup.open,
            bool(suited) and cup.phase not in suited,
            not _is_here(cup, actor),
            entered == (cup.id not in mine),
        )

    best, *others = sorted(found, key=unlikeliness)
    if ask and best.open and others and unlikeliness(others[0]) == unlikeliness(best):
        raise Refused(
            _(
                "That could mean cup {one} or cup {other}. Name one with the cup option.",
                one=best.id,
                other=others[0].id,
            )
        )
    return best.id


@dataclass(frozen=True, slots=True)
class Showing:
    """What a cup's posts show."""

    cup: Cup
    best_game: GameView | None = None
    """The game with the champion's best board."""
    pings: tuple[int, ...] = ()


async def showing(games: Games, cup_id: int) -> Showing:
    async with games.read() as transaction:
        cup = await transaction.queries(CupQueries).get(cup_id) or Cup(id=cup_id, damaged=("id",))
        if cup.champion is None or cup.damaged:
            return Showing(cup)
        game, user_id = await _best_game(transaction, cup, cup.champion), cup.entrants[cup.champion].user_id
        people = await transaction.people.among([user_id] if user_id else [])
    awake = (
        id for id, who in people.items() if who.notify != Notify.OFF and not quiet_until(who, games.now())
    )
    return Showing(cup, game, tuple(awake))


async def _best_game(transaction: Transaction, cup: Cup, player: int) -> GameView | None:
    """Find their best game among those that they drew wholly themselves, and that count as they scored."""
    scores = [
        (part.score, account.game_id, seat)
        for account in accounts(cup)
        for seat, part in enumerate(account.parts, 1)
        if part.entrant.number == player and part.score is not None and account.game_id
    ]
    for score, game_id, seat in sorted(scores, key=lambda each: -each[0]):
        if not (game := await transaction.games.get(game_id)) or is_damaged(game):
            continue
        as_scored = any((result.seat, result.total) == (seat, score) for result in game.results)
        if as_scored and rounds_played(game.seats[seat - 1]) == variant_of(game).rounds:
            return game.view()
    return None


async def check_post(games: Games, cup_id: int) -> None:
    """Have its post edited, which sends it again if it was deleted or refused."""
    async with games.write() as transaction:
        await transaction.posts.refresh_of([Owner.cup(cup_id)], games.now() + POST_CHECKED_AFTER)
