"""Keeping a game's news short, however much happens at its table."""

from collections.abc import Collection
from dataclasses import replace

from bot.model.events import (
    CupPaused,
    CupResumed,
    Deserted,
    Ended,
    Event,
    Extended,
    Left,
    News,
    PaceChanged,
    Removed,
)
from bot.model.lobby_events import JoinedInPlay

LASTING = (JoinedInPlay, Left, Removed, PaceChanged, Ended, Deserted)
"""These are still told once their round has closed."""


def added(news: tuple[News, ...], item: News) -> tuple[News, ...]:
    """The news with one more item, which replaces its round's last on the same subject.

    One person's extensions add up.
    """
    last = next(
        (n for n in news if n.round == item.round and _subject(n.event) == _subject(item.event)), None
    )
    if last and isinstance(last.event, Extended) and isinstance(item.event, Extended):
        item = replace(item, event=replace(item.event, seconds=last.event.seconds + item.event.seconds))
    return (*(other for other in news if other is not last), item)


def _subject(event: Event) -> object:
    match event:
        case CupPaused() | CupResumed():
            return CupPaused
        case Extended():
            return Extended, event.by
    return type(event), getattr(event, "seat", None)


def carried_into(round: int, news: tuple[News, ...], unseen: Collection[News]) -> tuple[News, ...]:
    """The news that is kept as a round opens. What closed the last one moves to the new post."""
    return tuple(
        replace(item, round=round) if item in unseen else item
        for item in news
        if item in unseen or isinstance(item.event, LASTING)
    )
