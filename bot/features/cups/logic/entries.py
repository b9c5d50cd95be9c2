"""Signing up for a cup, and withdrawing."""

from dataclasses import replace

from bot.features.cups.logic.finding import require_watcher
from bot.features.cups.logic.locked_cup import LockedCup, is_damaged, lock_cup
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import MOST_PLAYERS, Cup, Entrant, Out, Phase
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.limits import check_not_barred, check_person
from bot.host.play.changes import vacate
from bot.model.errors import Advice, Refused
from bot.store import marks
from rules.phrases import _


def require_open(cup: Cup) -> None:
    if not cup.open:
        raise Refused(_("{cup} is over.", cup=cup.name))


async def join(games: Games, actor: Actor, cup_id: int) -> Cup:
    """Signs someone up. Once the cup has started, it only brings back someone who missed a game."""
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        require_watcher(cup, actor)
        require_open(cup)
        await check_not_barred(locked.transaction, actor, cup.guild_id)
        if entrant := cup.entrant_of(actor.user_id):
            _check_return(cup, entrant)
            cup.entrants[entrant.number] = replace(entrant, out=Out.NONE)
        elif cup.phase != Phase.SIGN_UP:
            raise Refused(_("{cup} has started, so sign-ups are closed.", cup=cup.name))
        elif await locked.transaction.marks.has(marks.disqualified(cup.id), actor.user_id):
            raise Refused(_("You were disqualified from {cup}.", cup=cup.name))
        elif len(cup.active) >= MOST_PLAYERS:
            raise Refused(_("{cup} is full, with {limit} players.", cup=cup.name, limit=MOST_PLAYERS))
        else:
            await check_person(locked.transaction, actor, locked.now)
            number = max(cup.entrants, default=0) + 1
            cup.entrants[number] = Entrant(number, actor.user_id, _distinct(actor.name, cup))
        locked.refresh_posts()
    return cup


def _distinct(name: str, cup: Cup) -> str:
    taken = {entrant.name for entrant in cup.entrants.values()}
    names = (f"{name[:26].rstrip()} ({n})" if n > 1 else name for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _check_return(cup: Cup, entrant: Entrant) -> None:
    _require_not_gone(cup, entrant)
    if cup.is_eliminated(entrant.number):
        raise Refused(_("You have been knocked out of {cup}.", cup=cup.name))
    if not entrant.out:
        raise Refused(_("You are already in {cup}.", cup=cup.name))


def _require_not_gone(cup: Cup, entrant: Entrant) -> None:
    if entrant.out == Out.DISQUALIFIED:
        raise Refused(_("You were disqualified from {cup}.", cup=cup.name))
    if entrant.out == Out.WITHDRAWN:
        raise Refused(_("You have withdrawn from {cup}.", cup=cup.name))


def check_leave(cup: Cup, actor: Actor) -> Entrant:
    require_watcher(cup, actor)
    require_open(cup)
    if not (entrant := cup.entrant_of(actor.user_id)):
        raise Refused(_("You are not in {cup}.", cup=cup.name))
    _require_not_gone(cup, entrant)
    return entrant


async def leave(games: Games, actor: Actor, cup_id: int, *, only_sign_up: bool) -> Cup:
    async with lock_cup(games, cup_id) as locked:
        entrant = check_leave(locked.cup, actor)
        if only_sign_up and locked.cup.phase != Phase.SIGN_UP:
            raise Refused(_("{cup} has started.", cup=locked.cup.name), Advice.SEE_CUPS)
        await take_out(locked, entrant, Out.WITHDRAWN)
    return locked.cup


async def take_out(locked: LockedCup, entrant: Entrant, why: Out) -> None:
    """Takes someone out of a cup. They forfeit any game in play, and their earlier results stand."""
    cup = locked.cup
    locked.refresh_posts()
    if cup.phase == Phase.SIGN_UP and why == Out.WITHDRAWN:
        del cup.entrants[entrant.number]
        return
    cup.entrants[entrant.number] = replace(entrant, out=why)
    match = cup.match_of(entrant.number, cup.stage)
    for table in await locked.tables([match.game_id] if match and match.game_id else []):
        if (seat := table.game.seat_of(entrant.user_id)) and not seat.left:
            seat.removed = why == Out.DISQUALIFIED
            await vacate(table, seat)


async def forget(games: Games, user_id: int) -> None:
    """Withdraw them from each open cup, and take their name off every one. A disqualification stays."""
    async with games.read() as transaction:
        cup_ids = await transaction.queries(CupQueries).entered_by(user_id)
    for cup_id in cup_ids:
        async with lock_cup(games, cup_id, even_if_damaged=True) as locked:
            cup = locked.cup
            if not (entrant := cup.entrant_of(user_id)):
                continue
            if cup.open and not (entrant.gone or is_damaged(cup) or cup.is_eliminated(entrant.number)):
                await take_out(locked, entrant, Out.WITHDRAWN)
            if kept := cup.entrants.get(entrant.number):
                cup.entrants[kept.number] = replace(kept, user_id=None, name="")
            # Only an open sign-up could let them back in as someone new.
            if entrant.out == Out.DISQUALIFIED and cup.phase == Phase.SIGN_UP:
                await locked.transaction.marks.add(marks.disqualified(cup.id), user_id)
            locked.refresh_posts()
