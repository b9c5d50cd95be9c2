"""Turning the daily's reminder on and off."""

from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.features.deals.logic import reminders
from bot.features.deals.screens import reminders as screens


@on_tap("remind-daily")
async def start(reply: Reply) -> None:
    await reply.private(screens.started(await reminders.start(reply.games, reply.actor)))


@on_tap("stop-reminders")
async def stop(reply: Reply) -> None:
    await reminders.stop(reply.games, reply.actor.user_id)
    await reply.private(screens.stopped())
