"""No statement that the bot runs may read the whole of a table that grows."""

import re
import sqlite3
from contextlib import closing, contextmanager

from sqlalchemy import Engine, event

from bot.store.schema import metadata

# Only the clock reads these whole. They have a row for each shard, server or bar.
SMALL = {"shards", "servers", "bars"}


@contextmanager
def recording():
    """Gives a dict that gathers each distinct statement, with one set of its values."""
    statements = {}

    def note(_connection, _cursor, statement, values, _context, many):
        if re.match("SELECT|UPDATE|DELETE|INSERT", statement):
            statements.setdefault(statement, values[0] if many else values)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield statements
    finally:
        event.remove(Engine, "before_cursor_execute", note)


def check_plans(path, statements):
    growing, scans = {*metadata.tables} - SMALL, []
    with closing(sqlite3.connect(path)) as database:
        for statement, values in statements.items():
            for *_ids, step in database.execute(f"EXPLAIN QUERY PLAN {statement}", values):
                if (scan := re.match(r"SCAN (?:TABLE )?(\w+)", step)) and scan[1] in growing:
                    scans.append(f"{step} in {statement}")
    assert len(statements) > 50
    assert not scans, "\n\n".join(scans)
