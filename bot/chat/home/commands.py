"""`/railroad`, and the buttons that lead between the home card's pages."""

from functools import partial
from typing import Any

from discord import app_commands

from bot.chat.command_sync import FOR_USERS_TOO
from bot.chat.feature import Section
from bot.chat.home import card
from bot.chat.home.game_lists import is_my_turn, my_games
from bot.chat.home.hooks import home_buttons
from bot.chat.panel.showing import open_board
from bot.chat.permissions import manages_server, sees_game
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.host import lookup, preferences
from bot.host.lobby import search
from rules.phrases import _


@on_tap("home")
async def home(reply: Reply) -> None:
    actor = reply.actor
    games, person = await lookup.my_games(reply.games, actor), await preferences.person(reply.games, actor)
    in_a_server = bool(actor.guild_id) and not actor.bot_absent
    sees = partial(sees_game, reply.interaction)
    viewer = card.Viewer(
        waiting=sum(is_my_turn(game, actor.user_id) for game in games),
        has_games=bool(games),
        can_join=in_a_server and bool(await search.tables_to_join(reply.games, actor, sees)),
        is_new=not person.offered_tutorial,
        in_a_server=in_a_server,
        is_admin=in_a_server and manages_server(reply.interaction),
    )
    message = card.own_card(
        viewer, await home_buttons(reply.services.features, reply.games, actor, Section.HOME)
    )
    has_files = reply.interaction.message and reply.interaction.message.attachments
    await (reply.private if has_files else reply.in_place)(message)


railroad: app_commands.Command[Any, ..., None] = app_commands.command(
    name="railroad", description=_("Play Railroad Ink: start here"), extras={FOR_USERS_TOO: True}
)(answered(home))


@on_tap("learn")
async def learn(reply: Reply) -> None:
    buttons = await home_buttons(reply.services.features, reply.games, reply.actor, Section.LEARN)
    await reply.in_place(card.learn_page(buttons))


@on_tap("me")
async def me(reply: Reply) -> None:
    buttons = await home_buttons(reply.services.features, reply.games, reply.actor, Section.ME)
    await reply.in_place(card.me_page(buttons))


@on_tap("continue")
async def resume(reply: Reply) -> None:
    """Opens the board if just one game waits, and otherwise lists the games."""
    games = await lookup.my_games(reply.games, reply.actor)
    waiting = [game for game in games if is_my_turn(game, reply.actor.user_id)]
    if len(waiting) == 1:
        await open_board(reply, waiting[0].id)
    else:
        await reply.in_place(my_games(games, reply.actor.user_id))


@on_tap("my-games")
async def list_games(reply: Reply) -> None:
    await reply.in_place(my_games(await lookup.my_games(reply.games, reply.actor), reply.actor.user_id))


rail.command(name="games", description=_("List your games, and where it is your turn"))(answered(list_games))
