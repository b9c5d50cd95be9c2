"""Small pieces of wording, and keeping people's text as text."""

import re
from collections.abc import Iterable

from bot.host.play.daily import date_of
from bot.store.models import Game, Kind, Seat
from render.describe import isolated
from render.language import ENGLISH
from rules import VARIANTS, Longest

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]<]")
_MENTION_OR_LINK = re.compile(r"(@|:(?=//)|\.(?=gg/))", re.IGNORECASE)
_COMMAND = re.compile(r"/rail(?:-admin)?(?: host)? [a-z]+(?:-me)?")
_BIG_TABLE, _SHORT_NAME = 12, 18


def plain(text: str) -> str:
    """Text that Discord shows as it is, with no formatting, mention or link."""
    return _MENTION_OR_LINK.sub("\\1\u200b", _MARKDOWN.sub(r"\\\g<0>", text))


def said(text: object) -> str:
    """A plain sentence from the host or the rules, with its commands set apart."""
    return _COMMAND.sub(r"`\g<0>`", plain(str(text)))


def clip(text: str, most: int) -> str:
    """Counts as Discord's clients do, in UTF-16 units."""
    units = text.encode("utf-16-le", "replace")
    return text if len(units) <= 2 * most else units[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def person(name: str) -> str:
    """Every name in a message goes through here."""
    return isolated(plain(name))


def name_of(seat: Seat, game: Game) -> str:
    return person(clip(seat.name, _SHORT_NAME) if len(game.seats) > _BIG_TABLE else seat.name)


def names(seats: Iterable[Seat], game: Game, most: int = 6) -> str:
    found = [name_of(seat, game) for seat in seats]
    return listed(found if len(found) <= most else [*found[: most - 1], f"{len(found) - most + 1} others"])


def listed(things: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def moment(seconds: int) -> str:
    """Shown in each reader's own zone."""
    return f"<t:{seconds}:R> (<t:{seconds}:f>)"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def variant_title(name: str) -> str:
    return VARIANTS[name].title if name in VARIANTS else "Unknown variant"


def game_title(game: Game) -> str:
    if game.kind == Kind.TUTORIAL:
        return "Tutorial"
    return dotted(f"Game {game.id}", daily_title(game) or variant_title(game.variant))


def daily_title(game: Game) -> str:
    return "" if game.day is None else f"Daily of {ENGLISH.date(date_of(game.day))}"


def longest_in_words(game: Game) -> str | None:
    return "longest routes may revisit a space" if game.longest == Longest.REVISIT else None


def place_sign(place: int) -> str:
    return "🥇🥈🥉"[place - 1] if place <= 3 else ordinal(place)
