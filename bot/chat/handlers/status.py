"""Following a game, and leaving it."""

from bot.chat.allowances import Allowance
from bot.chat.handlers.boards import wait_for_posts
from bot.chat.handlers.departed_host import replace_host_if_gone
from bot.chat.handlers.options import GameNumber, game_option, meant
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.reply import Reply
from bot.chat.screens import questions
from bot.chat.screens import status as screens
from bot.chat.screens.posts import overview
from bot.host import lookup
from bot.host.delivery import outbox
from bot.host.lookup import Purpose
from bot.host.play import leaving
from bot.model.game import Status
from rules.phrases import _


@on_tap("cancel")
async def cancel(reply: Reply) -> None:
    await reply.in_place(_("Nothing was changed."))


@rail.command(name="status", description=_("See how a game stands, and who is still drawing"))
@game_option(Purpose.WATCH)
@answered
async def status(reply: Reply, game: GameNumber | None = None) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await lookup.watch(reply.games, reply.actor, await meant(reply, game, Purpose.WATCH))
    if found.open:
        await outbox.check_posts(reply.games, found.id)
        await replace_host_if_gone(reply, found.id)
        found = await wait_for_posts(reply, found.id)
    await reply.private(await reply.paint(overview, found))


@rail.command(name="games", description=_("List your games, and where it is your turn"))
@answered
async def games(reply: Reply) -> None:
    await reply.private(
        screens.my_games(await lookup.my_games(reply.games, reply.actor), reply.actor.user_id)
    )


@rail.command(name="leave", description=_("Give up your seat"))
@game_option(Purpose.LEAVE)
@answered
async def leave(reply: Reply, game: GameNumber | None = None) -> None:
    found = await lookup.watch(reply.games, reply.actor, await meant(reply, game, Purpose.LEAVE))
    leaving.check_leave(found, reply.actor)
    others = [] if game else await lookup.other_games(reply.games, reply.actor, Purpose.LEAVE, found.id)
    # A lobby can be joined again, unless leaving closes it or hands it to another host.
    if found.status == Status.LOBBY and not (others and found.host_id == reply.actor.user_id):
        await leave_lobby_confirmed(reply, found.id)
    else:
        await reply.private(questions.leaving(found, others))


@on_tap("ask-leave")
async def ask_to_leave(reply: Reply, game: int) -> None:
    found = await lookup.watch(reply.games, reply.actor, game)
    leaving.check_leave(found, reply.actor)
    await reply.in_place(questions.leaving(found, []))


@on_tap("leave")
async def leave_confirmed(reply: Reply, game: int) -> None:
    await leaving.leave(reply.games, reply.actor, game)
    await reply.in_place(_("You have left game {game}.", game=game))


@on_tap("leave-lobby")
async def leave_lobby_confirmed(reply: Reply, game: int) -> None:
    await leaving.leave(reply.games, reply.actor, game, only_lobby=True)
    await reply.in_place(_("You have left game {game}.", game=game))
