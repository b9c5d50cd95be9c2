"""From a row to its model, even when a column holds what it should not.

SQLite keeps any value in any column, so a bad disk or a careless edit can leave anything there.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Column, Dialect, Text, type_coerce

from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.posts import Post, PostKind
from bot.store.schema import Json

Model = TypeVar("Model")

_ANY_DIALECT = Dialect()

# What a column that cannot be read is taken to hold, if not its default. Such a game can still be ended.
_SUBSTITUTES: dict[str, Any] = {
    **dict.fromkeys(("guild_id", "host_id", "user_id", "day"), None),
    **dict.fromkeys(("name", "variant", "longest"), "?"),
    **dict.fromkeys(("channel_id", "rules_version", "finished_at", "number", "seat"), 0),
    **dict.fromkeys(("hints", "exits", "highway", "railway", "centre", "expansion", "errors", "total"), 0),
    **dict.fromkeys(("players", "place", "mu", "sigma"), 1),
    **dict.fromkeys(("won", "ranked"), False),
    "options": Options(variant="?"),
    "status": Status.PLAYING,
    "kind": Kind.MULTIPLAYER,
}


@cache
def _adapter(model: type) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def checked(model: type[Model], row: Mapping[Any, Any]) -> tuple[Model, tuple[str, ...]]:
    """The model, and the names of the columns that could not be read."""
    adapter, values = _adapter(model), dict(row)  # type: ignore[arg-type]
    try:
        return adapter.validate_python(values), ()
    except ValidationError as error:
        damaged = tuple(dict.fromkeys(str(fault["loc"][0]) for fault in error.errors()))
    known = _SUBSTITUTES | {"kind": PostKind.PING} if issubclass(model, Post) else _SUBSTITUTES
    sound = {name: value for name, value in values.items() if name not in damaged}
    return adapter.validate_python(sound | {name: known[name] for name in damaged if name in known}), damaged


def read(model: type[Model], row: Mapping[Any, Any]) -> Model:
    return checked(model, row)[0]


class RowReader(Generic[Model]):
    """Reads rows into models, and caches that, since most are read at every tap and seldom differ."""

    def __init__(self, model: type[Model], columns: Iterable[Column[Any]], *, kept: int) -> None:
        self._model, stored = model, list(columns)
        # SQLAlchemy's names are a subclass of str, which is several times slower as a keyword.
        self.names = [sys.intern(str(column.name)) for column in stored]
        self._json = {str(column.name): column.type for column in stored if isinstance(column.type, Json)}
        self.columns = [
            type_coerce(column, Text).label(column.name) if isinstance(column.type, Json) else column
            for column in stored
        ]
        """What to select."""
        self._values = lru_cache(kept)(self._read)

    def checked(self, row: Sequence[Any]) -> tuple[Model, tuple[str, ...]]:
        values, damaged = self._values(tuple(row))
        return self._model(**values), damaged

    def _read(self, row: tuple[Any, ...]) -> tuple[dict[str, Any], tuple[str, ...]]:
        """A row's checked values, and its damaged columns. Models share them, and never change one."""
        parsed = dict(zip(self.names, row, strict=True))
        for name, kind in self._json.items():
            parsed[name] = kind.process_result_value(parsed[name], _ANY_DIALECT)
        model, damaged = checked(self._model, parsed)
        return {name: getattr(model, name) for name in self.names}, damaged
