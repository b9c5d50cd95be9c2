"""Removing someone, by `/rail host remove` or a moderator's button."""

from contextlib import suppress

from discord import app_commands

from bot.chat import forms, questions
from bot.chat.command_options import GameNumber, ShortText, game_option, game_typed, meant
from bot.chat.lobby.host_commands import rail_host
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import Interaction, Suggestions, answered, language_of, on_tap, suggesting
from bot.chat.services import services_of
from bot.chat.table import controls
from bot.chat.text import name_of, once_said
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.host.play import removal
from bot.model.errors import Refused
from bot.model.game import GameView
from bot.words.vocabulary import folded
from render.describe import isolated
from rules.phrases import _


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
    say = (await language_of(interaction)).say
    return [(label, str(label)) for label in labels if folded(typed) in folded(f"{say(label)} {label}")]


@rail_host.command(
    name="remove", description=_("Take someone out of your lobby, or as a moderator out of a game")
)
@app_commands.describe(player=_("Who"))
@app_commands.autocomplete(player=players)
@game_option(Purpose.TABLE)
@answered
async def remove(reply: Reply, player: ShortText, game: GameNumber | None = None) -> None:
    game_id = await meant(reply, game, Purpose.TABLE)
    others = [] if game else await lookup.other_games(reply.games, reply.actor, Purpose.TABLE, game_id)
    await _ask_to_remove(reply, game_id, player, others)


@on_tap("ask-remove")
async def ask_to_remove(reply: Reply, game: int, key: str) -> None:
    await _ask_to_remove(reply, game, key, [])


@on_tap("whom-to-remove")
async def whom_to_remove(reply: Reply, game: int) -> None:
    found = await reply.watch(game)
    removal.require_remover(found, reply.actor)
    await reply.in_place(controls.whom_to_remove(found))


@on_tap("pick-to-remove")
async def pick_to_remove(reply: Reply, game: int, first: int) -> None:
    await _ask_to_remove(reply, game, "".join(forms.selected(reply.interaction)), [])


async def _ask_to_remove(reply: Reply, game_id: int, player: str, others: list[GameView]) -> None:
    game = await reply.watch(game_id)
    seat, also = removal.check_remove(game, reply.actor, player), []
    for other in others:
        with suppress(Refused):
            also.append(
                (other, removal.check_remove(other, reply.actor, str(seat.user_id or game.name_of(seat))))
            )
    await reply.in_place(questions.removing(game, seat, also))


@on_tap("remove")
async def remove_confirmed(reply: Reply, game: int, key: str) -> None:
    found = await reply.watch(game)
    seat = removal.check_remove_key(found, reply.actor, key)
    await removal.remove(reply.games, reply.actor, game, key)
    await reply.in_place(_("You removed {player} from game {game}.", player=name_of(seat, found), game=game))
