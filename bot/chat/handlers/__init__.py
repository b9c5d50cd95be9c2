"""Slash commands and button taps. Importing a module here registers what it handles."""

# The order is the order of /rail's subcommands.
from bot.chat.handlers import starting, drawing, typed, tables, hosting, ending, looking_back, personal, admin  # noqa: F401, I001
from bot.chat.handlers.routing import rail, rail_admin, route_tap

__all__ = ["rail", "rail_admin", "route_tap"]
