"""Ending a game and removing a player: asking first, and the table's agreement."""

from contextlib import suppress

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers.departed_host import replace_host_if_gone
from bot.chat.handlers.host_commands import rail_host
from bot.chat.handlers.options import GameNumber, ShortText, game_option, game_typed, meant
from bot.chat.handlers.routing import Interaction, Suggestions, answered, on_tap, rail, suggesting
from bot.chat.reply import Reply, actor_of
from bot.chat.screens import questions
from bot.chat.screens.proposals import asked_for
from bot.chat.services import services_of
from bot.chat.text import name_of, names, once_said
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.host.play import agreement, leaving
from bot.model.errors import Refused
from bot.model.events import Removed
from bot.model.game import GameView
from render.describe import isolated
from rules.phrases import _


@rail.command(name="end", description=_("Stop a game for everyone (host or moderator)"))
@game_option(Purpose.END)
@answered
async def end(reply: Reply, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.END)
    await replace_host_if_gone(reply, game_id)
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


@suggesting
async def players(interaction: Interaction, typed: str) -> Suggestions:
    games, actor = services_of(interaction).games, actor_of(interaction)
    game_id = await lookup.which_game(games, actor, game_typed(interaction), Purpose.TABLE)
    game = await lookup.watch(games, actor, game_id)
    labels = [
        _("Seat {seat}: {player}", seat=seat.number, player=once_said(isolated, game.name_of(seat)))
        for seat in game.seats
        if not seat.left and seat.user_id != actor.user_id
    ]
    return [(label, str(label)) for label in labels if typed.casefold() in label.casefold()]


@rail_host.command(name="remove", description=_("Take a player or a computer out of a game"))
@app_commands.describe(player=_("Who"))
@app_commands.autocomplete(player=players)
@game_option(Purpose.TABLE)
@answered
async def remove(reply: Reply, player: ShortText, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.TABLE)
    await replace_host_if_gone(reply, game_id)
    others = [] if game else await lookup.other_games(reply.games, reply.actor, Purpose.TABLE, game_id)
    await _ask_to_remove(reply, game_id, player, others)


@on_tap("ask-remove")
async def ask_to_remove(reply: Reply, game: int, key: str) -> None:
    await _ask_to_remove(reply, game, key, [])


async def _ask_to_remove(reply: Reply, game_id: int, player: str, others: list[GameView]) -> None:
    game = await lookup.watch(reply.games, reply.actor, game_id)
    seat, also = leaving.check_remove(game, reply.actor, player), []
    for other in others:
        with suppress(Refused):
            also.append(
                (other, leaving.check_remove(other, reply.actor, str(seat.user_id or game.name_of(seat))))
            )
    voters = agreement.must_agree(game, reply.actor, Removed(seat.number, None))
    await reply.in_place(questions.removing(game, seat, voters, also))


@on_tap("remove")
async def remove_confirmed(reply: Reply, game: int, key: str) -> None:
    found = await lookup.watch(reply.games, reply.actor, game)
    seat = leaving.check_remove_key(found, reply.actor, key)
    voters = agreement.must_agree(found, reply.actor, Removed(seat.number, None))
    with reply.spending(Allowance.PINGS if voters else None):
        after, done = await leaving.remove(reply.games, reply.actor, game, key)
    await reply.in_place(
        _("You removed {player} from game {game}.", player=name_of(seat, found), game=game)
        if done
        else asked_for(after)
    )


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
