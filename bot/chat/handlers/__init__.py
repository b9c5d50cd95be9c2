"""Slash commands and button taps. Importing a module here registers what it handles."""

from bot.chat.handlers import (  # noqa: F401
    admin,
    cup_organising,
    cup_playing,
    ending,
    game_menu,
    host_commands,
    joining,
    lessons,
    lobbies,
    moderating,
    panel_taps,
    past_games,
    personal,
    removing,
    same_dice,
    standings,
    starting,
    table,
    table_editing,
    time_questions,
    typed_moves,
)
from bot.chat.handlers.cup_options import rail_cup
from bot.chat.handlers.opening import challenge_menu
from bot.chat.handlers.routing import rail, rail_admin, route_tap

__all__ = ["challenge_menu", "rail", "rail_admin", "rail_cup", "route_tap"]
