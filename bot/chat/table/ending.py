"""Leaving a game or ending it: asking first, and the table's agreement."""

from bot.chat import questions
from bot.chat.allowances import Allowance
from bot.chat.command_options import GameNumber, game_option, meant
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.chat.table.proposals import asked_for
from bot.chat.text import names
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.host.play import agreement, leaving
from bot.model.game import Status
from rules.phrases import _


@rail.command(name="end", description=_("Stop a game for everyone, if its players agree"))
@game_option(Purpose.END)
@answered
async def end(reply: Reply, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.END)
    others = [] if game else await lookup.other_games(reply.games, reply.actor, Purpose.END, game_id)
    await reply.private(questions.ending(*await leaving.check_end(reply.games, reply.actor, game_id), others))


@on_tap("ask-end")
async def ask_to_end(reply: Reply, game: int) -> None:
    await reply.in_place(questions.ending(*await leaving.check_end(reply.games, reply.actor, game), []))


@on_tap("end")
async def end_confirmed(reply: Reply, game: int) -> None:
    _game, voters = await leaving.check_end(reply.games, reply.actor, game)
    with reply.spending(Allowance.PINGS if voters else None):
        after = await leaving.end(reply.games, reply.actor, game)
    await reply.in_place(asked_for(after) if after.open else _("Game {game} is ended.", game=game))


@on_tap("agree")
async def agree(reply: Reply, game: int, number: int) -> None:
    after = await agreement.answer(reply.games, reply.actor, game, number, agrees=True)
    waiting = names(after.undecided, after)
    await reply.private(
        _("You have agreed. Waiting for {players}.", players=waiting)
        if waiting
        else _("Everyone has agreed, and it is done.")
    )


@on_tap("decline")
async def decline(reply: Reply, game: int, number: int) -> None:
    await agreement.answer(reply.games, reply.actor, game, number, agrees=False)
    await reply.private(_("The request is closed, and game {game} goes on as it is.", game=game))


@on_tap("cancel")
async def cancel(reply: Reply) -> None:
    await reply.in_place(_("Nothing was changed."))


@rail.command(name="leave", description=_("Give up your seat"))
@game_option(Purpose.LEAVE)
@answered
async def leave(reply: Reply, game: GameNumber | None = None) -> None:
    found = await reply.watch(await meant(reply, game, Purpose.LEAVE))
    leaving.check_leave(found, reply.actor)
    others = [] if game else await lookup.other_games(reply.games, reply.actor, Purpose.LEAVE, found.id)
    # A lobby can be joined again, unless leaving closes it or hands it to another host.
    if found.status == Status.LOBBY and not (others and found.host_id == reply.actor.user_id):
        await leave_lobby_confirmed(reply, found.id)
    else:
        await reply.private(questions.leaving(found, reply.actor.user_id, others))


@on_tap("ask-leave")
async def ask_to_leave(reply: Reply, game: int) -> None:
    found = await reply.watch(game)
    leaving.check_leave(found, reply.actor)
    await reply.in_place(questions.leaving(found, reply.actor.user_id, []))


@on_tap("ask-leave-here")
async def ask_to_leave_here(reply: Reply) -> None:
    await ask_to_leave(reply, await meant(reply, None, Purpose.LEAVE))


@on_tap("leave")
async def leave_confirmed(reply: Reply, game: int) -> None:
    await leaving.leave(reply.games, reply.actor, game)
    await reply.in_place(_("You have left game {game}.", game=game))


@on_tap("leave-lobby")
async def leave_lobby_confirmed(reply: Reply, game: int) -> None:
    await leaving.leave(reply.games, reply.actor, game, only_lobby=True)
    await reply.in_place(_("You have left game {game}.", game=game))
