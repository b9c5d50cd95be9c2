"""The core's commands and buttons. Importing a module here registers what it handles."""

from discord import app_commands

from bot.chat.home import admin, personal  # noqa: F401
from bot.chat.lobby import editing, host_commands, joining, starting  # noqa: F401
from bot.chat.lobby.opening import challenge_menu
from bot.chat.panel import lessons, menu_taps, taps, typed_moves  # noqa: F401
from bot.chat.routing import rail, rail_admin
from bot.chat.table import commands, ending, past_games, removing, solo  # noqa: F401
from bot.chat.times import answers  # noqa: F401

COMMANDS: tuple[app_commands.Group | app_commands.ContextMenu, ...] = (rail, rail_admin, challenge_menu)
