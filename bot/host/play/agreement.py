"""Changes that a host could gain by, which wait for the other players to agree."""

from dataclasses import replace

from bot.host.access import referees, require_seat
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play.changes import apply_change
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.terms import shortens
from bot.host.results.ranking import contenders
from bot.model.errors import Refused
from bot.model.events import Change, PaceChanged, Proposed, Removed
from bot.model.game import AnyGame, GameView, Proposal, Seat, Status
from bot.model.posts import PostKind
from rules.phrases import _


def must_agree(game: AnyGame, actor: Actor, change: Change) -> list[Seat]:
    """Whose agreement this person needs for a change. Someone who is to be removed has a say too."""
    if game.status != Status.PLAYING or referees(game, actor):
        return []
    match change:
        case PaceChanged() if not shortens(game.pace, change.seconds):
            return []
        case Removed() if (seat := game.seat_numbered(change.seat)) and _has_no_say(seat, game):
            return []
    return [seat for seat in game.voters if seat.user_id != actor.user_id]


def _has_no_say(seat: Seat, game: AnyGame) -> bool:
    """Someone who has just walked in on round 1 can be turned away, as they could have been in the lobby."""
    return game.is_absent(seat) or seat.late or seat.joined_round == game.round


async def request(locked: LockedGame, actor: Actor, change: Change) -> bool:
    """Make a change now if nobody's agreement is needed, and say so. Otherwise ask the table."""
    game, last = locked.game, locked.game.proposal
    if not (voters := must_agree(game, actor, change)):
        _protect_computer(game, actor, change)
        await apply_change(locked, change, present=actor.user_id)
        return True
    seat = game.seat_of(actor.user_id)
    if not seat or seat.left:
        raise Refused(
            _("You had a seat in game {game}, so that is for its players or another moderator.", game=game.id)
        )
    if seat.late:
        raise Refused(_("You joined game {game} late, so that is for its other players.", game=game.id))
    if last and last.round == game.round and last.asked.change == change:
        if last.open:
            raise Refused(
                _("The players of game {game} have been asked that, and have yet to answer.", game=game.id)
            )
        if last.declined_by:
            raise Refused(
                _(
                    "That was declined in this round of game {game}. You can ask again in the next.",
                    game=game.id,
                )
            )
    locked.note_presence(seat)
    asked = Proposed(last.asked.number + 1 if last else 1, seat.number, change)
    game.proposal = Proposal(asked, game.round)
    locked.refresh_posts()
    locked.owe(PostKind.PROPOSAL, ids(voters), asked)
    return False


def _protect_computer(game: AnyGame, actor: Actor, change: Change) -> None:
    """With nobody left to object, a host could otherwise remove the computer that is beating them."""
    seat = game.seat_numbered(change.seat) if isinstance(change, Removed) else None
    if seat and seat.level and game.round and len(contenders(game)) > 1 and not referees(game, actor):
        raise Refused(
            _(
                "No other player is there to agree, so the computer keeps its seat in game {game}.",
                game=game.id,
            )
        )


async def answer(games: Games, actor: Actor, game_id: int, number: int, *, agrees: bool) -> GameView:
    """Whoever asked can take it back by declining."""
    async with games.lock(game_id) as locked:
        game, proposal = locked.game, locked.game.proposal
        seat = require_seat(game, actor)
        if not proposal or not proposal.open or proposal.asked.number != number:
            raise Refused(_("That request is no longer open, so nothing was changed."))
        if seat.left:
            raise Refused(_("Only those still playing game {game} have a say.", game=game_id))
        if seat.late:
            raise Refused(_("You joined game {game} late, so that is for its other players.", game=game_id))
        if agrees and seat.number == proposal.asked.by:
            raise Refused(_("You asked for this, so it is the other players who must agree."))
        locked.note_presence(seat)
        locked.refresh_posts()
        if not agrees:
            declined_by = None if seat.number == proposal.asked.by else seat.number
            game.proposal = replace(proposal, open=False, declined_by=declined_by)
            return game.view()
        game.proposal = replace(proposal, agreed=tuple({*proposal.agreed, seat.number}))
        if not game.undecided:
            game.proposal = replace(game.proposal, open=False, carried=True)
            await apply_change(locked, proposal.asked.change, present=actor.user_id, agreed=True)
    return game.view()
