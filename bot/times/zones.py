"""Time zones, as people name them.

The zone database is the `tzdata` package, and never the system's files, which may be years older.
The names come from that database (zones, countries, abbreviations), from CLDR through Babel (such as
"Eastern Time"), and from airportsdata (cities). Each other language has a small index of its own, from CLDR
and its catalogue. Gathering them is slow the first time, so look zones up off the event loop.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from threading import Condition
from zoneinfo import ZoneInfo

import airportsdata
from babel import Locale
from babel.core import get_global
from cachetools import cached

from bot.model.errors import Meaning, Unclear, Wanted
from bot.times import words
from bot.words.vocabulary import folded, other_languages, spellings, squeezed
from render.language import ENGLISH, Deferred, Language
from rules.errors import quote
from rules.phrases import Phrase, _, any_of, commas

_ENGLISH = Locale("en")
_MOST_OFFERED = 8
_OFFSET = re.compile(r"(?:utc|gmt)?_?([-−–+])_?([0-9]{1,2})(?:[:.h]?(00|30|45)|[.,](5|75))?")
_FRACTIONS = {"5": 30, "75": 45}

# Names whose meaning is fixed here, because the libraries give each another, several or none.
_PROMISED = {
    "America/New_York": "EST, EDT, Eastern, Miami",
    "America/Chicago": "CST, CDT, Central, Austin",
    "America/Denver": "MST, MDT, Mountain",
    "America/Los_Angeles": "PST, Pacific, Portland, Las Vegas",
    "Europe/London": "UK, Manchester, Birmingham, Glasgow",
    "Europe/Berlin": "CET, CEST, Frankfurt",
    "Europe/Rome": "Naples",
    "Europe/Madrid": "Barcelona",
    "Europe/Moscow": "Saint Petersburg",
    "Asia/Kolkata": "Delhi, Bengaluru, Hyderabad",
    "Asia/Shanghai": "China",
    "Australia/Sydney": "AEST, AEDT",
    "UTC": "GMT",
}

_WIDELY_USED = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City", "America/New_York"),
    *("America/Bogota", "America/Sao_Paulo", "UTC", "Europe/London", "Europe/Paris", "Europe/Athens"),
    *("Africa/Johannesburg", "Europe/Moscow", "Asia/Dubai", "Asia/Kolkata", "Asia/Bangkok", "Asia/Singapore"),
    *("Asia/Tokyo", "Australia/Brisbane", "Australia/Sydney", "Pacific/Auckland"),
)

Names = Iterator[tuple[str, str]]
"""Pairs of a name and a zone that it may mean."""


def read_zone(text: str, language: Language = ENGLISH) -> str:
    """The name under which a zone is stored, from any name for it, a suggestion, or its distance from UTC."""
    found = zones_called(text, language) or [
        *dict.fromkeys(zone for other in other_languages(language) for zone in zones_called(text, other))
    ]
    if not found:
        reason = _(
            "{text} is not a time zone that I know. Try your capital, Europe/Paris or UTC+2.",
            text=quote(text),
        )
        raise Unclear(reason, text, Wanted.ZONE, choices=zone_choices(language))
    if len(found) > 1:
        meanings = [Meaning(zone_label(zone), zone_in_words(zone)) for zone in found[:_MOST_OFFERED]]
        zones = any_of(meaning.label for meaning in meanings)
        reason = _("{text} has more than one time. Do you mean {zones}?", text=quote(text), zones=zones)
        raise Unclear(reason, text, Wanted.ZONE, meanings)
    return found[0]


def zone_choices(language: Language) -> list[Meaning]:
    """Zones to pick from: those where the language is most spoken, then others from west to east."""
    zones = dict.fromkeys([*_home_zones(language), *_WIDELY_USED])
    return [Meaning(zone_label(zone), zone) for zone in zones]


def zones_called(text: str, language: Language) -> list[str]:
    """The zones that a name may mean, in that language or in English. "London time" is London."""
    name = folded(text)
    around = {folded(word) for each in (language, ENGLISH) for word in each.say(words.LOCAL_TIME).split("|")}
    names = [
        name,
        *sorted(name.removesuffix(word) for word in around if name.endswith(word) and _is_apart(word, name)),
        *sorted(name.removeprefix(word) for word in around if name.startswith(f"{word} ")),
    ]
    return next(filter(None, (_meanings(each, language) for each in names)), [])


def _is_apart(ending: str, name: str) -> bool:
    """False for the "in" of Turin. An ending of several words, as in "Londoner Zeit", may be joined on."""
    return " " in ending or not ending.isascii() or name.endswith(f" {ending}")


def _meanings(text: str, language: Language) -> list[str]:
    """The person's own language comes first, since Roma is also a town in Australia."""
    typed = _key(text)
    if offset := _read_offset(typed):
        return [offset]
    return (
        _names_in(language).get(squeezed(typed))
        or _names().get(typed)
        or _names().get(typed.partition("_(")[0].replace(".", ""), [])
    )


def zones_like(text: str, language: Language = ENGLISH) -> list[str]:
    """What the text may mean, then the zones of the names that it begins, then of those that contain it."""
    typed, names = _key(text), _names()
    if offset := _read_offset(typed):
        return [offset]
    if not typed:
        return [*dict.fromkeys([*_home_zones(language), *_PROMISED])]
    english = [(_remoteness(typed, key), names[key]) for key in names if typed in key]
    matches = _like_in(typed, language) + english or [
        match for other in other_languages(language) for match in _like_in(typed, other)
    ]
    return [*dict.fromkeys(zone for _, zones in sorted(matches, key=lambda pair: pair[0]) for zone in zones)]


def _like_in(typed: str, language: Language) -> list[tuple[tuple[int, ...], list[str]]]:
    start = squeezed(typed)
    return [
        ((key != start, not key.startswith(start), False, len(key)), zones)
        for key, zones in _names_in(language).items()
        if start and start in key
    ]


def _home_zones(language: Language) -> list[str]:
    """Those of the country where the language is most spoken."""
    if language.locale == ENGLISH.locale:
        return []
    likeliest = get_global("likely_subtags").get(language.locale, language.locale)
    return _names().get(_key(_ENGLISH.territories.get(likeliest.rpartition("_")[2], "")), [])


def _remoteness(typed: str, key: str) -> tuple[int, ...]:
    """A zone's own city or country is a better guess than any small town with an airport."""
    own = key in zone_label(_names()[key][0]).lower().replace(" ", "_")
    return key != typed, not key.startswith(typed), not own, len(key)


def zone_named(name: str) -> tzinfo:
    """The zone that is stored under this name. The database has none for a fraction of an hour from UTC."""
    if found := re.fullmatch(r"UTC([-+][0-9]+):([0-9]+)", name):
        distance = timedelta(hours=abs(int(found[1])), minutes=int(found[2]))
        return timezone(-distance if found[1].startswith("-") else distance)
    # One person's damaged setting must not stop their tables.
    return _loaded(name) if name in _all_zones() else UTC


@cache
def _all_zones() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


@lru_cache(maxsize=128)
def _loaded(name: str) -> ZoneInfo:
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def zone_in_words(name: str) -> str:
    return name.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")


def zone_label(name: str) -> Phrase:
    """Such as "Europe/Rome (Rom, Italien)". The city is there only if the language has its own word."""

    def label(language: Language) -> str:
        if not (code := _country_codes_of_zones().get(name)):
            return zone_in_words(name)
        locale = Locale.parse(language.locale)
        city, country = _city(name, locale), locale.territories.get(code, code)
        differs = locale != _ENGLISH and city != country and _key(city) != _key(name.rpartition("/")[2])
        return f"{name} ({language.say(commas((city if differs else None, country)))})"

    return Deferred(label)


def _city(zone: str, locale: Locale) -> str:
    return str(locale.time_zones.get(get_global("zone_aliases").get(zone, zone), {}).get("city", ""))


def _key(text: str) -> str:
    return "_".join(folded(text).strip("`. ").split())


def _read_offset(typed: str) -> str | None:
    if not (found := _OFFSET.fullmatch(typed)):
        return None
    ahead, hours, minutes = found[1] == "+", int(found[2]), int(found[3] or _FRACTIONS.get(found[4], 0))
    if hours * 60 + minutes > (14 if ahead else 12) * 60:
        return None
    if minutes:
        return f"UTC{'+' if ahead else '-'}{hours}:{minutes}"
    # Etc/GMT+2 is two hours behind UTC, the opposite of what anyone typing it means.
    return f"Etc/GMT{'-' if ahead else '+'}{hours}"


@cache
def _country_codes_of_zones() -> dict[str, str]:
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {zone: country for country, _, zone, *_ in rows}


@cache
def _countries() -> dict[str, str]:
    """Each zone that people live in, and its country."""
    return {zone: _ENGLISH.territories.get(code, code) for zone, code in _country_codes_of_zones().items()}


@cache
def _names_in(language: Language) -> dict[str, list[str]]:
    """A name means what its English does. Of two sources that know it, the later is believed."""
    if language.locale == ENGLISH.locale:
        return {}
    locale, english = Locale.parse(language.locale), dict[str, str]()
    for shared, names in locale.meta_zones.items():
        if known_as := [*_ENGLISH.meta_zones.get(shared, {}).get("long", {}).values()]:
            for length in ("long", "short"):
                english |= dict.fromkeys(names.get(length, {}).values(), known_as[0])
    places = [(_city(zone, locale), zone) for zone in _countries()] + [
        (locale.territories.get(code, ""), _countries()[zone])
        for zone, code in _country_codes_of_zones().items()
    ]
    for name, meant in places:
        if name:
            english |= {name: meant, locale.zone_formats["region"] % name: meant}
    english |= (place.partition("=")[::2] for place in language.say(words.PLACES).split("|"))
    return {
        squeezed(form): zones
        for name, meant in english.items()
        if (zones := _names().get(_key(meant)))
        for form in spellings(name)
    }


@cached({}, condition=Condition())
def _names() -> dict[str, list[str]]:
    """Each name, and its zones that keep different times. The zones with the most airports come first."""
    zones = _all_zones()
    cities = [
        (port["city"], port["tz"]) for port in airportsdata.load("IATA").values() if port["tz"] in zones
    ]
    airports = Counter(zone for _, zone in cities)
    summer_and_winter = [datetime(datetime.now(UTC).year, month, 15, tzinfo=UTC) for month in (1, 7)]
    clocks = {
        zone: [day.astimezone(_loaded(zone)) for day in summer_and_winter]
        for zone in {*airports, *_countries()}
    }

    def meanings(names: Iterable[tuple[str, str]], most: int | None = None) -> dict[str, list[str]]:
        found: dict[str, dict[object, str]] = defaultdict(dict)
        for name, zone in sorted(names, key=lambda pair: (-airports[pair[1]], pair[1])):
            found[_key(name)].setdefault(tuple(day.utcoffset() for day in clocks[zone]), zone)
        return {key: [*by_time.values()][:most] for key, by_time in found.items() if key}

    abbreviations = [
        (name, zone)
        for zone in _countries()
        for day in clocks[zone]
        if (name := day.tzname() or "").isalpha()
    ]
    # Of two sources that know a name, the later is believed.
    names = (
        # A country's code only ever asks, since LA and IL are seldom Laos and Israel.
        {code: found for code, found in meanings(_country_codes()).items() if len(found) > 1}
        | meanings(cities)
        | meanings(abbreviations)
        | {_key(zone): [zone] for zone in zones if zone in ("EET", "MET", "WET")}
        | meanings(_spoken_names(), most=1)
        | meanings((country, zone) for zone, country in _countries().items())
        | {_key(name): [zone] for name, zone in _own_names(zones)}
    )
    return dict(sorted(names.items()))


def _country_codes() -> Names:
    """Such as US and USA."""
    for alias, (code, *others) in get_global("territory_aliases").items():
        if alias.isalpha() and not others:
            country = _ENGLISH.territories.get(code)
            yield from product((alias, code), (zone for zone, its in _countries().items() if its == country))


def _spoken_names() -> Names:
    """Such as Eastern Time, Eastern Standard Time, Eastern and ET."""
    for zone in _countries():
        known_as = get_global("zone_aliases").get(zone, zone)
        shared = _ENGLISH.meta_zones.get(get_global("meta_zones").get(known_as), {})
        for name in shared.get("long", {}).values():
            yield name, zone
            yield re.sub("( Standard)? Time$", "", name), zone
        for name in shared.get("short", {}).values():
            yield name, zone
        for name in _ENGLISH.time_zones.get(known_as, {}).get("long", {}).values():
            yield name, zone


def _own_names(zones: Iterable[str]) -> Names:
    regional = [zone for zone in zones if zone == "UTC" or re.match("(?!Etc|SystemV)[A-Z].*/", zone)]
    for zone in sorted(regional, key=lambda zone: (-len(zone), zone)):
        yield zone, zone
        yield zone.rpartition("/")[2], zone
    for zone, names in _PROMISED.items():
        yield from ((name, zone) for name in names.split(", "))
