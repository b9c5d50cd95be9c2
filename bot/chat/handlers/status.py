"""How a game stands, and which games are open."""

from bot.chat.allowances import Allowance
from bot.chat.handlers.boards import wait_for_posts
from bot.chat.handlers.departed_host import with_a_host
from bot.chat.handlers.options import GameNumber, game_option, meant
from bot.chat.handlers.routing import answered, rail
from bot.chat.reply import Reply
from bot.chat.screens.game_lists import my_games
from bot.chat.screens.posts import overview
from bot.host import lookup
from bot.host.delivery import outbox
from bot.host.lookup import Purpose
from rules.phrases import _


@rail.command(name="status", description=_("See how a game stands, and who is still drawing"))
@game_option(Purpose.WATCH)
@answered
async def status(reply: Reply, game: GameNumber | None = None) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await reply.watch(await meant(reply, game, Purpose.WATCH))
    if found.open:
        await outbox.check_posts(reply.games, found.id)
        await with_a_host(reply, found.id)
        found = await wait_for_posts(reply, found.id)
    await reply.private(await reply.paint(overview, found))


@rail.command(name="games", description=_("List your games, and where it is your turn"))
@answered
async def games(reply: Reply) -> None:
    await reply.private(my_games(await lookup.my_games(reply.games, reply.actor), reply.actor.user_id))
