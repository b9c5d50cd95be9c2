"""Pausing a game, changing its pace and ending it, which take every player who is not away."""

from dataclasses import replace

from bot.host.access import referees, require_say
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play.changes import apply_change, apply_if_agreed
from bot.host.play.clock_controls import require_running
from bot.host.play.locked_game import LockedGame, ids
from bot.model.clock import LONGEST_PAUSE
from bot.model.errors import Refused
from bot.model.events import Change, PaceChanged, Paused, ProposalDeclined, Proposed
from bot.model.game import AnyGame, GameView, Proposal, Seat, Status
from bot.model.posts import PostKind
from bot.store.models import StoredSeat
from bot.words.durations import in_words
from rules.phrases import _


def must_agree(game: AnyGame, actor: Actor) -> list[Seat]:
    """Those whose agreement this person needs for a change."""
    if game.status != Status.PLAYING or referees(game, actor):
        return []
    return [seat for seat in game.voters if seat.user_id != actor.user_id]


async def propose_pause(games: Games, actor: Actor, game_id: int, until: int) -> GameView:
    async with games.lock(game_id) as locked:
        seat = await require_say(locked.transaction, locked.game, actor)
        require_running(locked)
        if not locked.now < until <= locked.now + LONGEST_PAUSE:
            raise Refused(_("A pause ends within {time} from now.", time=in_words(LONGEST_PAUSE)))
        await propose(locked, seat, Paused(until, None))
    return locked.game.view()


async def propose_pace(games: Games, actor: Actor, game_id: int, pace: int) -> GameView:
    async with games.lock(game_id) as locked:
        seat = await require_say(locked.transaction, locked.game, actor)
        require_running(locked)
        await propose(locked, seat, PaceChanged(pace, None))
    return locked.game.view()


async def propose(locked: LockedGame, seat: StoredSeat | None, change: Change) -> None:
    """Asks the other players, or makes the change at once if there is nobody to ask.

    A moderator, who has no `seat`, needs nobody. Proposing what someone else has proposed agrees to it.
    """
    game, last = locked.game, locked.game.proposal
    if seat is None:
        locked.close_proposal()
        await apply_change(locked, change, present=None)
        return
    if last and last.open and last.asked.change == change and seat.number != last.asked.by:
        await _agree(locked, seat, last)
        return
    if last and last.open:
        raise Refused(_("Game {game} has a proposal that is waiting for answers.", game=game.id))
    if _was_declined(game, seat):
        raise Refused(_("Your proposal was declined in this round. You can make another in the next."))
    asked = Proposed(last.asked.number + 1 if last else 1, seat.number, replace(change, by=seat.number))
    game.proposal = Proposal(asked)
    locked.refresh_posts()
    if game.undecided:
        locked.owe(PostKind.PROPOSAL, ids(game.undecided), asked)
    await apply_if_agreed(locked, present=seat.user_id)


def _was_declined(game: AnyGame, seat: Seat) -> bool:
    told = (item.event for item in game.news if item.round == game.round)
    return any(isinstance(event, ProposalDeclined) and event.seat == seat.number for event in told)


async def answer(games: Games, actor: Actor, game_id: int, number: int, *, agrees: bool) -> GameView:
    """Agrees to a proposal, or declines it. Whoever made it can take it back by declining."""
    async with games.lock(game_id) as locked:
        game, proposal = locked.game, locked.game.proposal
        seat = await require_say(locked.transaction, game, actor)
        if not proposal or not proposal.open or proposal.asked.number != number:
            raise Refused(_("That request is no longer open, so nothing was changed."))
        if not seat:
            raise Refused(_("Only those still playing game {game} have a say.", game=game_id))
        own = seat.number == proposal.asked.by
        if agrees and own:
            raise Refused(_("You asked for this, so it is the other players who must agree."))
        if agrees:
            await _agree(locked, seat, proposal)
        else:
            locked.close_proposal()
            if not own:
                locked.announce(ProposalDeclined(proposal.asked.by, seat.number))
    return game.view()


async def _agree(locked: LockedGame, seat: StoredSeat, proposal: Proposal) -> None:
    locked.game.proposal = replace(proposal, agreed=tuple({*proposal.agreed, seat.number}))
    locked.refresh_posts()
    await apply_if_agreed(locked, present=seat.user_id)
