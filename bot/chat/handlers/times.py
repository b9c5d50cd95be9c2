"""Suggestions for the options that take a time: paces, durations, zones and quiet hours."""

from bot.chat.handlers.routing import Interaction, Suggestions, suggesting
from bot.host.actor import Refused
from bot.host.pace import PRESETS, in_words, read_duration, read_pace
from bot.host.zones import zones_like

_QUIET_HOURS = ("22:00-07:00", "23:00-08:00", "00:00-09:00", "09:00-17:00", "off")


def _times(typed: str, presets: tuple[int | None, ...]) -> Suggestions:
    """What was typed, as it is understood; then the presets that begin the same way."""
    words = [text for text in map(in_words, presets) if text.startswith(typed.strip().lower())]
    try:
        words.insert(0, in_words(read_pace(typed) if None in presets else read_duration(typed)))
    except Refused:
        words = words or [*map(in_words, presets)]
    return [(text, text) for text in dict.fromkeys(words)]


@suggesting
async def paces(_: Interaction, typed: str) -> Suggestions:
    return _times(typed, (*PRESETS, None))


@suggesting
async def durations(_: Interaction, typed: str) -> Suggestions:
    return _times(typed, PRESETS)


@suggesting
async def zones(_: Interaction, typed: str) -> Suggestions:
    return [(zone, zone) for zone in zones_like(typed)]


@suggesting
async def quiet_hours(_: Interaction, typed: str) -> Suggestions:
    return [(hours, hours) for hours in _QUIET_HOURS if hours.startswith(typed.strip().lower())]
