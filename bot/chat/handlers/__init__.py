"""Slash commands and button taps. Importing a module here registers what it handles."""

from bot.chat.handlers import (  # noqa: F401, I001 (this is the order of /rail's subcommands)
    starting,
    panel_taps,
    typed_moves,
    status,
    host_commands,
    ending,
    past_games,
    standings,
    personal,
    admin,
)
from bot.chat.handlers.routing import rail, rail_admin, route_tap

__all__ = ["rail", "rail_admin", "route_tap"]
