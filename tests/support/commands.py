"""The bot's top-level commands, with every feature's registered."""

from bot.chat.commands import challenge_menu, rail, rail_admin
from bot.features import load_features
from bot.features.cups.commands.options import rail_cup

__all__ = ["FEATURES", "challenge_menu", "rail", "rail_admin", "rail_cup"]

FEATURES = load_features()
