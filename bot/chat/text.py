"""Putting phrases together in Discord's markup, and keeping people's text as text."""

import re
from collections.abc import Callable, Iterable

from bot.model.game import GameView, Seat
from bot.model.numbers import date_of
from render.describe import isolated
from render.language import Deferred
from render.lettering import drawable
from rules import VARIANTS, Longest
from rules.phrases import Phrase, _, _n, all_of, joined

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]<]")
_MENTION_OR_LINK = re.compile(r"@|:(?=//)|\.(?=[^\s./]+\.?[/\\])")
"""Discord links its own addresses even without https://, such as discord.gg/x and discord.com/invite/x."""
_BIG_TABLE, _SHORT_NAME, _MOST_NAMED = 12, 18, 6
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def once_said(change: Callable[[str], str], words: str) -> Phrase:
    """Change a phrase's text, in whichever language it is said."""
    return Deferred(lambda language: change(language.say(words)))


def unlinked(text: str) -> str:
    """The text with a zero-width space in each mention and link, so that Discord acts on none."""
    return _MENTION_OR_LINK.sub("\\g<0>\u200b", text)


def plain(words: str) -> Phrase:
    """Text that Discord shows as it is, with no formatting, mention or link."""
    return once_said(lambda text: _MARKDOWN.sub(r"\\\g<0>", unlinked(text)), words)


def clip(text: str, most: int) -> str:
    """Shortens a text to `most` UTF-16 units, which is how Discord's clients count."""
    units = text.encode("utf-16-le", "replace")
    return text if len(units) <= 2 * most else units[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def person(name: str) -> Phrase:
    """A name as plain text, kept apart from the direction of the text around it."""
    return once_said(isolated, plain(name))


def name_of(seat: Seat, game: GameView) -> Phrase:
    name, crowded = game.name_of(seat), len(game.seats) > _BIG_TABLE
    short = clip(name, _SHORT_NAME) if crowded and seat.user_id else name
    return numbered(short, seat.number) if game.round and not drawable(name, "") else person(short)


def numbered(name: str, seat: int) -> Phrase:
    """A name with its seat's number, by which a picture calls someone whose name it cannot draw."""
    return _("{name} ({player})", name=person(name), player=_("Player {seat}", seat=seat))


def names(seats: Iterable[Seat], game: GameView) -> Phrase:
    found = [name_of(seat, game) for seat in seats]
    if len(found) > _MOST_NAMED:
        found[_MOST_NAMED - 1 :] = [_n("{count} other", "{count} others", len(found) - _MOST_NAMED + 1)]
    return all_of(found)


def spaced(*parts: object) -> Phrase:
    """Joins with spaces. Like those below, it leaves out None and empty text."""
    return joined(" ", parts)


def lines(*parts: object) -> Phrase:
    return joined("\n", parts)


def paragraphs(*parts: object) -> Phrase:
    return joined("\n\n", parts)


def dotted(*parts: object) -> Phrase:
    return joined(" · ", parts)


def bold(words: object) -> Phrase:
    return joined("", ("**", words, "**"))


def small(words: str) -> str:
    return words and spaced("-#", words)


def relative(time: int | None) -> str:
    """Such as "in 3 hours", in each reader's own language."""
    return f"<t:{time}:R>"


def date_and_time(time: int | None) -> str:
    return f"<t:{time}:f>"


def channel_link(channel_id: int) -> str:
    return f"<#{channel_id}>"


def ordinal(number: int) -> Phrase:
    return Deferred(lambda language: language.ordinal(number))


def place_sign(place: int) -> str:
    return MEDALS.get(place) or ordinal(place)


def day_in_words(day: int) -> Phrase:
    return Deferred(lambda language: language.date(date_of(day)))


def variant_title(name: str) -> str:
    return VARIANTS[name].title if name in VARIANTS else _("Unknown variant")


def game_name(game_id: int) -> Phrase:
    return _("Game {game}", game=game_id)


def game_title(game: GameView) -> Phrase:
    if game.traits.guided:
        return _("Tutorial")
    if game.traits.one_turn:
        return _("Practice")
    return dotted(
        game_name(game.id),
        daily_title(game) or variant_title(game.variant),
        _("Same dice") if game.traits.dice_known else None,
    )


def daily_title(game: GameView) -> str:
    return "" if game.day is None else _("Daily of {date}", date=day_in_words(game.day))


def revisits(game: GameView) -> bool:
    return game.longest == Longest.REVISIT


def placed(place: int, name: str, points: int) -> Phrase:
    return dotted(spaced(place_sign(place), person(name)), bold(points))
