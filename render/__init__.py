"""Turns game state into pictures and plain descriptions. Several threads may call it at once.

Only `board_png` is public. The rest serves the bot, and may change.
"""

from render.animation import replay
from render.chart import loss_chart, score_chart
from render.daily import daily_card
from render.describe import describe_board, describe_turn
from render.emoji import emoji_name, emoji_tiles, glyph, tile_emoji
from render.final import final_board
from render.library import board_png
from render.picture import Picture, Sheet
from render.private import panel, warm_up
from render.public import round_sheets

__all__ = [
    "Picture",
    "Sheet",
    "board_png",
    "daily_card",
    "describe_board",
    "describe_turn",
    "emoji_name",
    "emoji_tiles",
    "final_board",
    "glyph",
    "loss_chart",
    "panel",
    "replay",
    "round_sheets",
    "score_chart",
    "tile_emoji",
    "warm_up",
]
