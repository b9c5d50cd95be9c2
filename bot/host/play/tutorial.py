"""Starting the tutorial, and offering it once."""

from bot.host.actor import Actor
from bot.host.games import Host
from bot.host.play import lessons
from bot.host.play.lobby import Options, begin, set_table
from bot.store.models import Kind


async def start(host: Host, actor: Actor) -> int:
    """A lesson left half done is dropped, and begins again."""
    async with host.tables() as tables:
        for game in await tables.transaction.games.open_for(actor.user_id):
            if game.kind == Kind.TUTORIAL:
                await tables.transaction.games.delete(game.id)
        table = await set_table(tables, actor, Kind.TUTORIAL, Options(seats=1))
        table.game.deal = lessons.DEAL
        begin(table, actor)
        await tables.transaction.people.change(actor.user_id, offered_tutorial=True)
    return table.game.id


async def claim_offer(host: Host, actor: Actor) -> bool:
    """True once for each person."""
    async with host.store.write() as transaction:
        person, _ = await transaction.people.here(actor.user_id, actor.channel_id)
        if not person.offered_tutorial:
            await transaction.people.change(actor.user_id, offered_tutorial=True)
    return not person.offered_tutorial
