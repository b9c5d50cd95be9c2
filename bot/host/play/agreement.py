"""Changes that a host could gain by, which wait for the other players to agree."""

from dataclasses import replace

from bot.host.actor import Actor, Refused
from bot.host.games import Host
from bot.host.lookup import referees, require_seat
from bot.host.play.changes import apply_change, shortens
from bot.host.play.locked_game import Table, ids
from bot.host.replay import public
from bot.model.events import Change, PaceChanged, Proposed, Removed
from bot.store.models import Game, PostKind, Proposal, Seat, Status


def must_agree(game: Game, actor: Actor, change: Change) -> list[Seat]:
    """Whose agreement this person needs for a change. Someone who is to be removed has a say too."""
    if game.status != Status.PLAYING or referees(game, actor):
        return []
    match change:
        case PaceChanged() if not shortens(game.pace, change.seconds):
            return []
        case Removed() if (seat := game.seat_numbered(change.seat)) and is_absent(seat, game):
            return []
    return [seat for seat in game.people if not seat.away and seat.user_id != actor.user_id]


def is_absent(seat: Seat, game: Game) -> bool:
    """They missed the last round, and have not been back since."""
    return seat.away or (seat.missed > 0 and seat.seen_round != game.round)


def undecided(game: Game) -> list[Seat]:
    """Those whom the open proposal still waits for."""
    if not game.proposal or not game.proposal.open:
        return []
    decided = (game.proposal.asked.by, *game.proposal.agreed)
    return [seat for seat in game.people if not seat.away and seat.number not in decided]


async def request(table: Table, actor: Actor, change: Change) -> bool:
    """Make a change now if nobody's agreement is needed, and say so. Otherwise ask the table."""
    game, last = table.game, table.game.proposal
    if not (voters := must_agree(game, actor, change)):
        await apply_change(table, change, present=actor.user_id)
        return True
    seat = game.seat_of(actor.user_id)
    if not seat or seat.left:
        raise Refused(f"You had a seat in game {game.id}, so that is for its players or another moderator.")
    if last and last.round == game.round and last.asked.change == change:
        if last.open:
            raise Refused(f"The players of game {game.id} have been asked that, and have yet to answer.")
        if last.declined_by:
            raise Refused(
                f"That was declined in this round of game {game.id}. You can ask again in the next."
            )
    table.note_presence(seat)
    asked = Proposed(last.asked.number + 1 if last else 1, seat.number, change)
    game.proposal = Proposal(asked, game.round)
    table.refresh_posts()
    table.owe(PostKind.PROPOSAL, ids(voters), asked)
    return False


async def answer(host: Host, actor: Actor, game_id: int, number: int, *, agrees: bool) -> Game:
    """Whoever asked can take it back by declining."""
    async with host.table(game_id) as table:
        game, proposal = table.game, table.game.proposal
        seat = require_seat(game, actor)
        if not proposal or not proposal.open or proposal.asked.number != number:
            raise Refused("That request is no longer open, so nothing was changed.")
        if seat.left:
            raise Refused(f"Only those still playing game {game_id} have a say.")
        if agrees and seat.number == proposal.asked.by:
            raise Refused("You asked for this, so it is the other players who must agree.")
        table.refresh_posts()
        if not agrees:
            declined_by = None if seat.number == proposal.asked.by else seat.number
            game.proposal = replace(proposal, open=False, declined_by=declined_by)
            return public(game)
        game.proposal = replace(proposal, agreed=tuple({*proposal.agreed, seat.number}))
        if not undecided(game):
            game.proposal = replace(game.proposal, open=False, carried=True)
            await apply_change(table, proposal.asked.change, present=actor.user_id, agreed=True)
    return public(game)
