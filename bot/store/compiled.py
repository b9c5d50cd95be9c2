"""Statements that SQLAlchemy compiles once and the driver runs, for a fraction of the usual cost."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Dialect, Select, TypeDecorator
from sqlalchemy.sql.compiler import SQLCompiler

_Processor = Callable[[Any], Any]


class Compiled(NamedTuple):
    sql: str
    defaults: Mapping[str, Any]
    binds: Sequence[tuple[str, _Processor]]
    results: Sequence[tuple[int, _Processor]]

    def parameters(self, given: Mapping[str, Any]) -> dict[str, Any]:
        values = {**self.defaults, **given}
        for name, process in self.binds:
            values[name] = process(values[name])
        return values

    def rows(self, fetched: Sequence[Sequence[Any]]) -> Sequence[Sequence[Any]]:
        if not self.results:
            return fetched
        rows = [*map(list, fetched)]
        for row in rows:
            for index, process in self.results:
                row[index] = process(row[index])
        return rows


@lru_cache(maxsize=256)
def compiled(dialect: Dialect, statement: Any, names: tuple[str, ...]) -> Compiled:
    """`names` are those of the values that it will be given."""
    compiler: SQLCompiler = statement.compile(dialect=dialect, column_keys=list(names))
    defaults = compiler.construct_params(dict.fromkeys(names))
    assert defaults is not None
    binds = [
        (name, compiler.binds[name].type.dialect_impl(dialect).bind_processor(dialect)) for name in defaults
    ]
    results = [
        (index, column.type.dialect_impl(dialect).result_processor(dialect, None))
        for index, column in enumerate(statement.selected_columns if isinstance(statement, Select) else ())
        if isinstance(column.type, Boolean | TypeDecorator)  # Both drivers give numbers and text as they are.
    ]
    return Compiled(
        str(compiler),
        defaults,
        [(name, process) for name, process in binds if process],
        [(index, process) for index, process in results if process],
    )
