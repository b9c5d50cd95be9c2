"""Taking a seat, giving it up, and answering a challenge or an invitation."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat.command_options import GameNumber
from bot.chat.game_status import game_label
from bot.chat.lobby import prompts as screens
from bot.chat.lobby.post import terms_in_brief
from bot.chat.panel.lessons import offer_lessons
from bot.chat.panel.showing import open_board, wait_for_posts
from bot.chat.permissions import sees_game
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import Interaction, Suggestions, answered, on_tap, rail, suggesting
from bot.chat.services import services_of
from bot.chat.text import channel_link, lines
from bot.host import lookup
from bot.host.delivery import outbox
from bot.host.lobby import editing, invitations, opening, search
from bot.host.play import leaving
from bot.model.errors import Advice, Refused, RoundsMissed
from bot.model.game import GameView
from rules.phrases import _


@suggesting
async def _tables(interaction: Interaction, typed: str) -> Suggestions:
    games, sees = services_of(interaction).games, partial(sees_game, interaction)
    found = await search.tables_to_join(games, actor_of(interaction), sees)
    return [(game_label(game), game.id) for game in found if str(game.id).startswith(typed.strip())]


@rail.command(name="join", description=_("Take a seat here, or see the server's open lobbies"))
@app_commands.describe(game=_("Which game (default: the newest lobby here)"))
@app_commands.autocomplete(game=_tables)
@answered
async def join(reply: Reply, game: GameNumber | None = None) -> None:
    if game is None:
        choice = await search.choose(reply.games, reply.actor, partial(sees_game, reply.interaction))
        if isinstance(choice, list):
            await reply.private(screens.open_tables(choice))
            return
        game = choice
    await enter(reply, game)


@on_tap("open-tables")
async def list_tables(reply: Reply) -> None:
    found = await search.tables_to_join(reply.games, reply.actor, partial(sees_game, reply.interaction))
    if not found:
        raise Refused(_("No lobby that you can join is open in this server."), Advice.OPEN_A_TABLE)
    await reply.private(screens.open_tables(found))


@on_tap("enter")
async def enter(reply: Reply, game: int) -> None:
    if joined := await _sit_down(reply, game):
        await reply.private(_seated(reply, joined))
    await offer_lessons(reply, game)


@on_tap("join")
async def join_by_tap(reply: Reply, game: int) -> None:
    if joined := await _sit_down(reply, game):
        await _let_the_lobby_show(reply, game, _seated(reply, joined))
    await offer_lessons(reply, game)


@on_tap("catch-up")
async def catch_up(reply: Reply, game: int) -> None:
    if joined := await _sit_down(reply, game, catch_up=True):
        await reply.private(_seated(reply, joined))


async def _sit_down(reply: Reply, game_id: int, *, catch_up: bool = False) -> GameView | None:
    """Takes a seat. Returns the game if it is still a lobby, and otherwise answers and returns None."""
    game = (await reply.games.load(game_id)).view()
    visitor = (
        replace(reply.actor, channel_id=game.channel_id)
        if sees_game(reply.interaction, game)
        else reply.actor
    )
    try:
        game = await opening.join(reply.games, visitor, game_id, catch_up=catch_up)
    except RoundsMissed:
        await reply.games.take_request()
        await reply.private(screens.catching_up(await lookup.watch(reply.games, visitor, game_id)))
        return None
    if game.round:
        await open_board(reply, game_id, after_post=True)
    return None if game.round else game


def _seated(reply: Reply, game: GameView) -> str:
    """Confirms a seat. It gives the terms, since the post that they tapped may have been behind."""
    seated = _("You have a seat in game {game}.", game=game.id)
    if game.channel_id != reply.actor.channel_id:
        where = channel_link(game.channel_id)
        seated = _("You have a seat in game {game}, in {channel}.", game=game.id, channel=where)
    return lines(seated, terms_in_brief(game))


@on_tap("stand")
async def leave_lobby(reply: Reply, game: int) -> None:
    await leaving.leave(reply.games, reply.actor, game, only_lobby=True)
    await _let_the_lobby_show(reply, game, _("You have left game {game}.", game=game))


@on_tap("stand-down")
async def leave_from_a_notice(reply: Reply, game: int) -> None:
    await leaving.leave(reply.games, reply.actor, game, only_lobby=True)
    await reply.in_place(_("You have left game {game}.", game=game))


async def _let_the_lobby_show(reply: Reply, game_id: int, otherwise: str) -> None:
    """Lets the lobby's edited post be the answer. If that edit has to wait, says privately what happened."""
    if (await wait_for_posts(reply, game_id)).trouble or await outbox.is_behind(reply.games, game_id):
        await reply.private(otherwise)
    else:
        await reply.acknowledge()


@on_tap("still-in")
async def still_in(reply: Reply, game: int, edition: int) -> None:
    found = await editing.accept_terms(reply.games, reply.actor, game, edition)
    if found.round:
        await open_board(reply, game, after_post=True)
    elif found.setup.edition != edition:
        await reply.in_place(screens.changed_again(found))
    else:
        await reply.in_place(_seated(reply, found))


@on_tap("turn-down")
async def decline(reply: Reply, game: int) -> None:
    await reply.private(screens.declined(await invitations.decline(reply.games, reply.actor, game)))
