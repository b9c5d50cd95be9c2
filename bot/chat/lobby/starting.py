"""A lobby's computers and its Start button, and rematches."""

from bot.chat.allowances import Allowance
from bot.chat.lobby import post as screens
from bot.chat.lobby import prompts
from bot.chat.lobby.opening import unless_unposted
from bot.chat.lobby.post import LEVELS
from bot.chat.panel.showing import open_board
from bot.chat.permissions import check_place_for_solo, require_posting_here
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.chat.text import channel_link
from bot.host.lobby import editing, opening, rematches, terms
from bot.model.game import GameView, Status
from bot.model.levels import Level
from bot.model.options import Start
from rules.phrases import _


@on_tap("computer")
async def choose_computer(reply: Reply, game: int) -> None:
    found = await reply.watch(game)
    opening.check_computer(found, reply.actor)
    await reply.private(screens.computer_levels(found))


@on_tap("level")
async def add_computer(reply: Reply, game: int, level: Level, seat: int) -> None:
    fuller = await opening.add_computer(reply.games, reply.actor, game, level, seat_number=seat)
    seated = _(
        "The {level} computer has a seat in game {game}.",
        level=LEVELS[level],
        game=game,
    )
    await reply.in_place(prompts.started(fuller, seated) if fuller.round else seated)


@on_tap("start")
async def start(reply: Reply, game: int) -> None:
    found, user_id = await reply.watch(game), reply.actor.user_id
    opening.check_host(found, reply.actor)
    if expecting := terms.too_early(found, reply.games.now(), but=user_id):
        await reply.private(prompts.starting_early(found, expecting))
    elif unready := terms.unready(found, but=user_id):
        await reply.private(prompts.starting_without(found, unready))
    else:
        await _show_started(reply, await opening.start(reply.games, reply.actor, game))


async def _show_started(reply: Reply, game: GameView) -> None:
    if game.seat_of(reply.actor.user_id):
        await open_board(reply, game.id, after_post=True)
    else:
        await reply.private(_("Game {game} has started.", game=game.id))


@on_tap("start-without")
async def start_without(reply: Reply, game: int, edition: int) -> None:
    await reply.in_place(
        prompts.started(await opening.start(reply.games, reply.actor, game, without=edition))
    )


@on_tap("start-sooner")
async def start_sooner(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.PINGS):
        await editing.edit(reply.games, reply.actor, game, {"start": Start()})
    await reply.in_place(
        _(
            "I have asked them. The lobby of game {game} shows who has yet to accept: press **Start** "
            "when you are ready.",
            game=game,
        )
    )


@on_tap("rematch")
async def rematch(reply: Reply, game: int) -> None:
    table = (await reply.watch(game)).traits.shared
    (require_posting_here if table else check_place_for_solo)(reply)
    opens, pings = await rematches.what_it_would_do(reply.games, reply.actor, game)
    with reply.spending(Allowance.GAMES if opens else None, Allowance.PINGS if pings else None):
        again = await rematches.rematch(reply.games, reply.actor, game)
    if again.status == Status.LOBBY:
        seated = _(
            "You have a seat in the rematch: game {game}, in {channel}.",
            game=again.id,
            channel=channel_link(again.channel_id),
        )
        await reply.private(await unless_unposted(reply, again, seated))
    else:
        await open_board(reply, again.id, after_post=True)
