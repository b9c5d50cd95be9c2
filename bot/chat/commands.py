"""The core's commands and buttons. Importing a module here registers what it handles."""

from bot.chat.home import admin, personal  # noqa: F401
from bot.chat.home.commands import railroad
from bot.chat.lobby import editing, host_commands, joining, matchmaking, starting, table_card  # noqa: F401
from bot.chat.lobby.opening import challenge_menu
from bot.chat.panel import lessons, menu_taps, taps, typed_moves  # noqa: F401
from bot.chat.routing import rail, rail_admin
from bot.chat.table import commands, ending, past_games, removing, solo  # noqa: F401
from bot.chat.times import answers  # noqa: F401

COMMANDS = (railroad, rail, rail_admin, challenge_menu)
