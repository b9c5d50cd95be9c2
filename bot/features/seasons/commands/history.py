"""A person's finished games, page by page."""

from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.features.seasons.logic import history as logic
from bot.features.seasons.screens import history as screens
from rules.phrases import _


@rail.command(name="history", description=_("Page through your finished games"))
@answered
async def history(reply: Reply) -> None:
    await history_page(reply, 0)


@on_tap("history")
async def history_page(reply: Reply, page: int) -> None:
    await reply.in_place(screens.history(await logic.history(reply.games, reply.actor, page)))
