"""A table's news, what each post shows, holidays, and the time that players give."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    added: list[tuple[str, str, Any, Any]] = [
        ("games", "news", sa.Text(), "[]"),
        ("games", "waiting_since", sa.BigInteger(), None),
        ("seats", "holiday_until", sa.BigInteger(), "0"),
        ("seats", "time_given", sa.Integer(), "0"),
        ("posts", "shown", sa.Text(), ""),
        ("posts", "spent", sa.Boolean(), sa.false()),
        ("people", "holidays", sa.Text(), "[]"),
        ("people", "quiet_since", sa.BigInteger(), "0"),
        ("people", "alarm_at", sa.BigInteger(), None),
    ]
    for table, name, type, default in added:
        op.add_column(table, sa.Column(name, type, nullable=default is None, server_default=default))
    op.create_index("people_by_alarm", "people", ["alarm_at"])
