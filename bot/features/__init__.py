"""The features. Each is one folder, which the core knows only through `bot.chat.feature.Feature`."""

from importlib import import_module

from bot.chat.feature import Feature

NAMES = (
    "cups",
    "coach",
    "deals",
    "seasons",
)
"""The folders whose `feature.FEATURE` the bot runs. Buttons under a result come in this order."""


def load_features() -> tuple[Feature, ...]:
    """Imports each feature, which also registers its buttons and its commands under `/rail`."""
    return tuple(import_module(f"bot.features.{name}.feature").FEATURE for name in NAMES)
