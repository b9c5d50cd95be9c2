"""Slash commands and button taps. Importing a module here registers what it handles."""

from bot.chat.handlers import (  # noqa: F401
    admin,
    ending,
    game_menu,
    host_commands,
    lessons,
    lobbies,
    more_time,
    panel_taps,
    past_games,
    personal,
    removing,
    same_dice,
    standings,
    starting,
    status,
    typed_moves,
)
from bot.chat.handlers.routing import rail, rail_admin, route_tap

__all__ = ["rail", "rail_admin", "route_tap"]
