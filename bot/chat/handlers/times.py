"""Suggestions for the options that take a time: paces, durations, starts, zones, quiet hours and holidays."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress

from bot.chat.handlers.routing import MOST_CHOICES, Interaction, Suggestions, suggesting
from bot.chat.reply import actor_of
from bot.chat.services import services_of
from bot.host import preferences
from bot.host.times.durations import PRESETS, durations_meant, read_duration, read_pace
from bot.host.times.moments import WHEN_FULL, read_start, start_to_type
from bot.host.times.quiet_hours import span_to_type, spans_meant
from bot.host.times.zones import zone_in_words, zone_label, zones_like
from bot.model.errors import Refused
from bot.model.numbers import DAY, MINUTE
from bot.words.durations import in_words
from rules.phrases import _

_QUIET_HOURS = ("22:00-07:00", "23:00-08:00", "00:00-09:00", "09:00-17:00", _("off"))
_HOLIDAYS = (*(in_words(days * DAY) for days in (2, 3, 7, 14)), _("off"))
_STARTS = (WHEN_FULL, "in 15 minutes", "in 1 hour", "in 1 day")


def _times(typed: str, presets: tuple[int | None, ...]) -> Suggestions:
    """What was typed, as it is understood; then the presets that begin the same way."""
    understood: list[int | None] = [*durations_meant(typed)]
    with suppress(Refused):
        understood.insert(0, read_pace(typed) if None in presets else read_duration(typed))
    offered = [*map(in_words, presets)]
    return _as_they_are([*map(in_words, understood), *_beginning(offered, typed)] or offered)


def _beginning(texts: Iterable[str], typed: str) -> list[str]:
    return [text for text in texts if text.startswith(typed.strip().lower())]


def _as_they_are(texts: Iterable[str]) -> Suggestions:
    return [(text, str(text)) for text in dict.fromkeys(texts)]


@suggesting
async def paces(interaction: Interaction, typed: str) -> Suggestions:
    return _times(typed, (*PRESETS, None))


@suggesting
async def durations(interaction: Interaction, typed: str) -> Suggestions:
    return _times(typed, PRESETS)


@suggesting
async def holidays(interaction: Interaction, typed: str) -> Suggestions:
    """A date is offered as it was typed, since picking a suggestion is the easy way to go on."""
    words = typed.strip()
    meant = in_words(int(words) * DAY) if re.fullmatch("[1-9][0-9]?", words) else words[:100]
    return _as_they_are(filter(None, (*_beginning(_HOLIDAYS, typed), meant)))


@suggesting
async def starts(interaction: Interaction, typed: str) -> Suggestions:
    return await _starts(interaction, typed)


@suggesting
async def timed_starts(interaction: Interaction, typed: str) -> Suggestions:
    return [(shown, value) for shown, value in await _starts(interaction, typed) if value != WHEN_FULL]


async def _starts(interaction: Interaction, typed: str) -> Suggestions:
    games = services_of(interaction).games
    zone = await preferences.zone_of(games, actor_of(interaction))
    understood = await asyncio.to_thread(_start_understood, typed, zone, games.now())
    return _as_they_are([*understood, *_beginning(_STARTS, typed)] or _STARTS)


def _start_understood(typed: str, zone: str, now: int) -> list[str]:
    """A time of day is spelt out in their own zone, so that they can check the day."""
    try:
        start = read_start(typed, zone, now)
    except Refused:
        return []
    if start.at and (not zone or start.at % MINUTE):
        return [typed.strip()]
    return [*filter(None, [start_to_type(start, zone)])]


@suggesting
async def zones(interaction: Interaction, typed: str) -> Suggestions:
    found = await asyncio.to_thread(zones_like, typed)
    return [(zone_label(zone), zone_in_words(zone)) for zone in found[:MOST_CHOICES]]


@suggesting
async def quiet_hours(interaction: Interaction, typed: str) -> Suggestions:
    return _as_they_are(
        [*map(span_to_type, spans_meant(typed)), *_beginning(_QUIET_HOURS, typed)] or _QUIET_HOURS
    )
