"""Following a game, leaving it, and ending it."""

from bot.chat.buttons import DANGER, Button, tap
from bot.chat.handlers.options import GameNumber, game_option, meant
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.screens import lobby, results, rounds
from bot.chat.screens import status as screens
from bot.chat.text import game_title
from bot.host import controls, finding
from bot.host.finding import Purpose
from bot.host.ranking import forfeits, rated
from bot.store.models import Game, Kind, Status


def asking(question: str, yes: str, id: str) -> Message:
    return Message(question, [[Button("Cancel", tap("cancel")), Button(yes, id, DANGER)]])


@on_tap("cancel")
async def cancel(reply: Reply) -> None:
    await reply.in_place("Nothing was changed.")


def overview(game: Game) -> Message:
    if not game.round:
        return lobby.lobby(game)
    if game.status == Status.FINISHED:
        return results.results(game)
    message = rounds.round_post(game, game.round)
    message.content = screens.trouble_line(game)
    return message


@rail.command(name="status", description="See how a game stands, and who is still drawing")
@game_option(Purpose.WATCH)
@answered
async def status(reply: Reply, game: GameNumber | None = None) -> None:
    found = await finding.watch(reply.host, reply.actor, await meant(reply, game, Purpose.WATCH))
    if found.open:
        await controls.check_posts(reply.host, found.id)
    await reply.private(await reply.paint(overview, found))


@rail.command(name="games", description="List your games, and where it is your turn")
@answered
async def games(reply: Reply) -> None:
    await reply.private(
        screens.my_games(await finding.my_games(reply.host, reply.actor), reply.actor.user_id)
    )


@rail.command(name="leave", description="Give up your seat")
@game_option(Purpose.LEAVE)
@answered
async def leave(reply: Reply, game: GameNumber | None = None) -> None:
    found = await finding.watch(reply.host, reply.actor, await meant(reply, game, Purpose.LEAVE))
    controls.check_leave(found, reply.actor)
    if found.status == Status.LOBBY:
        await reply.once()
        await controls.leave(reply.host, reply.actor, found.id, only_lobby=True)
        await reply.private(f"You have left game {found.id}.")
        return
    cost = " It counts as a loss." * (rated(found) and len(found.people) > 1) + _daily_cost(found)
    question = f"Leave **{game_title(found)}**? You cannot come back to it.{cost}"
    await reply.private(asking(question, "Leave the game", tap("leave", found.id)))


@on_tap("leave")
async def leave_confirmed(reply: Reply, game: int) -> None:
    await reply.once()
    await controls.leave(reply.host, reply.actor, game)
    await reply.in_place(f"You have left game {game}.")


@rail.command(name="end", description="Stop a game for everyone (host or moderator)")
@game_option(Purpose.WATCH)
@answered
async def end(reply: Reply, game: GameNumber | None = None) -> None:
    found = await finding.watch(reply.host, reply.actor, await meant(reply, game, Purpose.WATCH))
    controls.check_end(found, reply.actor)
    forfeited = rated(found) and any(forfeits(seat) and not seat.excused for seat in found.seats)
    cost = " Whoever left or is away is still rated as losing." * forfeited + _daily_cost(found)
    question = f"End **{game_title(found)}** now, with no result? It cannot be resumed.{cost}"
    await reply.private(asking(question, "End the game", tap("end", found.id)))


@on_tap("end")
async def end_confirmed(reply: Reply, game: int) -> None:
    await reply.once()
    await controls.end(reply.host, reply.actor, game)
    await reply.in_place(f"Game {game} is ended.")


def _daily_cost(game: Game) -> str:
    return " There is no second attempt at a daily." * (game.kind == Kind.DAILY)
