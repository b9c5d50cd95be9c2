"""The tutorial and each expansion's lesson: starting one, and offering it to a newcomer."""

from contextlib import suppress

from discord import app_commands

from bot.chat import command_options as shared
from bot.chat.home.help import lessons_offer
from bot.chat.panel.showing import open_board
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.host.play import tutorial
from bot.model.errors import StoreError
from rules import BASE
from rules.phrases import _


@rail.command(name="tutorial", description=_("Learn the game in three minutes"))
@app_commands.describe(variant=_("An expansion to learn, if you know the base game"))
@app_commands.choices(variant=shared.VARIANT_CHOICES)
@answered
async def learn(reply: Reply, variant: str = BASE.name) -> None:
    await start_lesson(reply, variant)


@on_tap("tutorial")
async def start_tutorial(reply: Reply) -> None:
    await start_lesson(reply, BASE.name)


@on_tap("lesson")
async def start_lesson(reply: Reply, variant: str) -> None:
    await open_board(reply, await tutorial.start(reply.games, reply.actor, variant))


@on_tap("dismiss")
async def dismiss(reply: Reply) -> None:
    await reply.acknowledge()
    if reply.on_private:
        await reply.interaction.delete_original_response()


async def offer_lessons(reply: Reply, game_id: int) -> None:
    with suppress(StoreError):  # What was asked for is saved and answered, so this is no failure of it.
        if variants := await tutorial.claim_offers(reply.games, reply.actor, game_id):
            await reply.private(lessons_offer(variants))
