"""Starting the tutorial, and offering it once."""

from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play import lessons
from bot.host.play.lobby import Options, begin, new_game
from bot.model.kinds import Kind


async def start(games: Games, actor: Actor) -> int:
    """A lesson left half done is dropped, and begins again."""
    async with games.change() as changes:
        for game in await changes.transaction.games.open_for(actor.user_id):
            if game.traits.guided:
                await changes.transaction.games.delete(game.id)
        locked = await new_game(changes, actor, Kind.TUTORIAL, Options(seats=1))
        locked.game.deal = lessons.DEAL
        begin(locked, actor)
        await changes.transaction.people.change(actor.user_id, offered_tutorial=True)
    return locked.game.id


async def claim_offer(games: Games, actor: Actor) -> bool:
    """True once for each person."""
    async with games.write() as transaction:
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
        if not person.offered_tutorial:
            await transaction.people.change(actor.user_id, offered_tutorial=True)
    return not person.offered_tutorial
