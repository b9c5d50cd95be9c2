"""Suggestions for the options that take a time: paces, durations, starts, zones, quiet hours and holidays."""

import asyncio
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from babel.dates import format_timedelta

from bot.chat.reply import actor_of
from bot.chat.routing import MOST_CHOICES, Interaction, Suggestions, language_of, suggesting
from bot.chat.services import services_of
from bot.host import preferences
from bot.model.errors import Refused, Unclear
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.options import Start
from bot.times.durations import LONGEST, PRESETS, durations_meant, read_duration, read_pace
from bot.times.moments import read_start, start_to_type
from bot.times.quiet_hours import span_to_type, spans_meant
from bot.times.reading import unfinished
from bot.times.words import WHEN_FULL
from bot.times.zones import zone_in_words, zone_label, zones_like
from bot.words.durations import in_words
from bot.words.vocabulary import folded, squeezed
from render.language import Deferred, Language
from rules.phrases import Phrase, _

_QUIET_HOURS = ("22:00-07:00", "23:00-08:00", "00:00-09:00", "09:00-17:00", _("off"))
_HOLIDAYS = (*(in_words(days * DAY) for days in (2, 3, 7, 14)), _("off"))


def _from_now(seconds: int) -> Phrase:
    later = timedelta(seconds=seconds)
    return Deferred(lambda language: format_timedelta(later, add_direction=True, locale=language.locale))


_STARTS = (WHEN_FULL, *map(_from_now, (15 * MINUTE, HOUR, DAY)))


async def _offer(
    interaction: Interaction,
    typed: str,
    presets: Iterable[str],
    read: Callable[[Language], Iterable[str]],
    *,
    presets_first: bool = False,
) -> Suggestions:
    """What was typed, as it is understood; then the presets that begin the same way."""
    language = await language_of(interaction)

    def offer() -> Suggestions:
        start = squeezed(typed)
        begun = [
            text for text in presets if any(squeezed(t).startswith(start) for t in (text, language.say(text)))
        ]
        texts = ([*begun, *read(language)] if presets_first else [*read(language), *begun]) or presets
        return [(text, str(text)) for text in {folded(language.say(text)): text for text in texts}.values()]

    return await asyncio.to_thread(offer)


def _lengths(typed: str, read: Callable[[str, Language], int], language: Language) -> list[Phrase]:
    understood = [*durations_meant(typed, language)]
    if not unfinished(typed, language):
        with suppress(Refused):
            understood.insert(0, read(typed, language))
    return [*map(in_words, understood)]


@suggesting
async def paces(interaction: Interaction, typed: str) -> Suggestions:
    presets = [*map(in_words, (*PRESETS, LONGEST))]
    return await _offer(interaction, typed, presets, partial(_lengths, typed, read_pace))


@suggesting
async def durations(interaction: Interaction, typed: str) -> Suggestions:
    presets = [*map(in_words, PRESETS)]
    return await _offer(interaction, typed, presets, partial(_lengths, typed, read_duration))


@suggesting
async def holidays(interaction: Interaction, typed: str) -> Suggestions:
    """A date is offered as it was typed, since picking a suggestion is the easy way to go on."""
    words = typed.strip()
    meant = in_words(int(folded(words)) * DAY) if re.fullmatch("[1-9][0-9]?", folded(words)) else words[:100]
    return await _offer(
        interaction, typed, _HOLIDAYS, lambda language: filter(None, [meant]), presets_first=True
    )


@suggesting
async def starts(interaction: Interaction, typed: str) -> Suggestions:
    return await _starts(interaction, typed)


@suggesting
async def timed_starts(interaction: Interaction, typed: str) -> Suggestions:
    return [(shown, value) for shown, value in await _starts(interaction, typed) if value != WHEN_FULL]


async def _starts(interaction: Interaction, typed: str) -> Suggestions:
    games = services_of(interaction).games
    zone = await preferences.zone_of(games, actor_of(interaction))
    return await _offer(interaction, typed, _STARTS, partial(_start_understood, typed, zone, games.now()))


def _start_understood(typed: str, zone: str, now: int, language: Language) -> list[str]:
    """A time of day is spelt out in their own zone, so that they can check the day."""
    try:
        start = Start() if unfinished(typed, language) else read_start(typed, zone, now, language)
    except Unclear as unclear:
        meant = (read_start(meaning.text, zone, now) for meaning in unclear.meanings if zone)
        return [start_to_type(each, zone) for each in meant if each.at and not each.at % MINUTE]
    if start.at and (not zone or start.at % MINUTE):
        return [typed.strip()]
    return [*filter(None, [start_to_type(start, zone)])]


@suggesting
async def zones(interaction: Interaction, typed: str) -> Suggestions:
    found = await asyncio.to_thread(zones_like, typed, await language_of(interaction))
    return [(zone_label(zone), zone_in_words(zone)) for zone in found[:MOST_CHOICES]]


@suggesting
async def quiet_hours(interaction: Interaction, typed: str) -> Suggestions:
    def read(language: Language) -> Iterable[str]:
        return [] if unfinished(typed, language) else map(span_to_type, spans_meant(typed, language))

    return await _offer(interaction, typed, _QUIET_HOURS, read)
