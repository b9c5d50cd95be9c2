"""Starting a lesson, and offering each once."""

from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.opening import new_game
from bot.host.lobby.starting import start_game
from bot.model.errors import Refused
from bot.model.kinds import Kind
from bot.model.options import Options
from rules import BASE, VARIANTS, Variant
from rules.phrases import _


async def start(games: Games, actor: Actor, variant: str = BASE.name) -> int:
    """Starts a lesson, and returns its game. One that was left half done is dropped."""
    if variant not in VARIANTS or not (lesson := VARIANTS[variant].lesson):
        raise Refused(_("There is no lesson for that variant."))
    async with games.change() as changes:
        for game in await changes.transaction.games.open_for(actor.user_id):
            if game.traits.guided:
                await changes.transaction.games.delete(game.id)
        locked = await new_game(changes, actor, Kind.TUTORIAL, Options(variant=variant, seats=1))
        locked.game.deal = lesson.rolls
        await start_game(locked, actor.user_id)
        if variant == BASE.name:
            await changes.transaction.people.change(actor.user_id, offered_tutorial=True)
    return locked.game.id


async def claim_offers(games: Games, actor: Actor, game_id: int) -> list[Variant]:
    """The lessons to offer someone who has just sat down: the tutorial once, and each variant's once."""
    async with games.write() as transaction:
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
        if not person.offered_tutorial:
            await transaction.people.change(actor.user_id, offered_tutorial=True)
        game = await transaction.games.get(game_id)
        variant = VARIANTS.get(game.variant, BASE) if game else BASE
        new = variant is not BASE and await transaction.games.count_of(actor.user_id, variant.name) == 1
    return [v for v, wanted in ((BASE, not person.offered_tutorial), (variant, new)) if wanted and v.lesson]
