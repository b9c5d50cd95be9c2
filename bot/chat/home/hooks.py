"""Asking the features for their buttons on the home card."""

from collections.abc import Sequence

from bot.chat.buttons import Button
from bot.chat.feature import Feature, Section
from bot.chat.shortcuts import CUPS
from bot.host.actor import Actor
from bot.host.games import Games


async def home_buttons(
    features: Sequence[Feature], games: Games, actor: Actor, section: Section
) -> list[Button]:
    """The features' buttons for one page. Cups comes and goes, so it is put last."""
    found = [button for feature in features for button in await feature.home_buttons(games, actor, section)]
    return sorted(found, key=lambda button: button == CUPS)
