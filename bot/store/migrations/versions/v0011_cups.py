"""Cups, their entrants and matches, and the cup that a game is a table of."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _columns(type: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name.rstrip("?"), type, nullable=name.endswith("?")) for name in names.split()]


def _keys(*names: str) -> list[sa.Column[int]]:
    cup = sa.ForeignKey("cups.id", ondelete="CASCADE")
    return [
        sa.Column("cup_id", sa.Integer(), cup, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Integer(), primary_key=True, autoincrement=False) for name in names),
    ]


def upgrade() -> None:
    op.create_table(
        "cups",
        sa.Column("id", sa.Integer(), primary_key=True),
        *_columns(sa.BigInteger(), "guild_id channel_id starts_at? alarm_at?"),
        *_columns(sa.Text(), "name format variant phase prize threads"),
        *_columns(sa.Integer(), "pace stages stage bracket_from champion?"),
        *_columns(sa.Boolean(), "paused makes_threads"),
        sqlite_autoincrement=True,
    )
    op.create_index("cups_by_alarm", "cups", ["alarm_at"])
    op.create_index("cups_by_server", "cups", ["guild_id"])
    op.create_table(
        "cup_entrants",
        *_keys("number"),
        *_columns(sa.BigInteger(), "user_id?"),
        *_columns(sa.Text(), "name out"),
        *_columns(sa.Integer(), "seed group"),
    )
    op.create_index("cup_entrants_by_user", "cup_entrants", ["user_id"])
    op.create_table(
        "cup_matches",
        *_keys("stage", "number"),
        *_columns(sa.Text(), "sides"),
        *_columns(sa.Integer(), "game_id?"),
        *_columns(sa.Boolean(), "corrected"),
    )
    op.add_column("games", sa.Column("cup_id", sa.Integer()))
    op.create_index("games_by_cup", "games", ["cup_id", "status"])
