"""Time zones, as people name them."""

import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from bot.host.actor import Refused
from rules.errors import quote
from rules.notation import tidy

# The zone database names one city for each zone, and often not the one that people think of.
_OTHER_NAMES = {
    "America/New_York": "EST, EDT, ET, Eastern, Boston, Washington, Philadelphia, Atlanta, Miami",
    "America/Chicago": "CST, CDT, CT, Central, Houston, Dallas, Austin, Minneapolis",
    "America/Denver": "MST, MDT, MT, Mountain, Salt Lake City",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, San Francisco, Seattle, San Diego, Portland, Las Vegas",
    "America/Toronto": "Ottawa",
    "America/Edmonton": "Calgary",
    "America/Sao_Paulo": "Rio de Janeiro, Brasilia",
    "Europe/London": "UK, BST, Manchester, Birmingham, Edinburgh, Glasgow",
    "Europe/Berlin": "CET, CEST, Munich, Hamburg, Frankfurt, Cologne",
    "Europe/Rome": "Milan, Naples",
    "Europe/Madrid": "Barcelona",
    "Europe/Zurich": "Geneva, Bern",
    "Europe/Moscow": "Saint Petersburg",
    "Europe/Istanbul": "Ankara",
    "Africa/Johannesburg": "Cape Town",
    "Asia/Kolkata": "India, Mumbai, Delhi, New Delhi, Bengaluru, Bangalore, Chennai, Hyderabad",
    "Asia/Shanghai": "China, Beijing, Shenzhen, Guangzhou",
    "Asia/Tokyo": "Japan, JST, Osaka",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Australia/Sydney": "AEST, AEDT",
    "Pacific/Auckland": "Wellington",
    "UTC": "GMT",
}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([-−+])_?([0-9]{1,2})(?::?00)?")


def _key(text: str) -> str:
    bare = (c for c in unicodedata.normalize("NFD", tidy(text).lower()) if not unicodedata.combining(c))
    return "_".join("".join(bare).split())


@cache
def _zones() -> dict[str, str]:
    """Each name that is understood, and its zone."""
    # Etc/GMT+2 is two hours behind UTC, the opposite of what anyone typing it means.
    names = [n for n in available_timezones() if n == "UTC" or re.match("(?!Etc|SystemV)[A-Z].*/", n)]
    cities = {_key(name.rpartition("/")[2]): name for name in sorted(names, key=lambda n: (-len(n), n))}
    others = {_key(other): name for name, known in _OTHER_NAMES.items() for other in known.split(", ")}
    return dict(sorted((cities | others).items())) | {_key(name): name for name in sorted(names)}


def zones_like(text: str) -> list[str]:
    typed = _key(text)
    matches = sorted(
        (key for key in _zones() if typed in key), key=lambda k: (k != typed, not k.startswith(typed))
    )
    return list(dict.fromkeys(_zones()[key] for key in matches))


def read_zone(text: str) -> str:
    """A zone's own name, from that name, a city, or whole hours from UTC."""
    typed = _key(text)
    if typed in _zones():
        return _zones()[typed]
    offset = _OFFSET.fullmatch(typed)
    if (
        offset
        and (name := f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}") in available_timezones()
    ):
        return name
    raise Refused(f"{quote(text)} is not a time zone that I know. Try your capital, Europe/Paris or UTC+2.")


def zone_in_words(name: str) -> str:
    return name.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")
