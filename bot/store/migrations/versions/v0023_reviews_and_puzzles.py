"""Stored reviews, the queue of those still to make, puzzles, and uploaded records."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0020"


def _key(name: str, type: Any, *more: Any) -> sa.Column[Any]:
    return sa.Column(name, type, *more, primary_key=True, autoincrement=False)


def _columns(type: Any, names: str, *, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, type, nullable=nullable) for name in names.split()]


def _game() -> sa.ForeignKey:
    return sa.ForeignKey("games.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "reviews",
        _key("game_id", sa.Integer, _game()),
        _key("seat", sa.Integer),
        *_columns(sa.Text, "review"),
    )
    op.create_table(
        "review_queue",
        _key("game_id", sa.Integer, _game()),
        _key("seat", sa.Integer),
        *_columns(sa.BigInteger, "due_at"),
    )
    op.create_index("review_queue_by_due", "review_queue", ["due_at"])
    op.create_table(
        "puzzles",
        _key("user_id", sa.BigInteger),
        _key("key", sa.Text),
        sa.Column("game_id", sa.Integer, _game()),
        *_columns(sa.Integer, "seat attempt_id", nullable=True),
        *_columns(sa.Text, "position verdict"),
        *_columns(sa.Text, "upload", nullable=True),
        *_columns(sa.Double, "first_lost", nullable=True),
        *_columns(sa.BigInteger, "used_at"),
        *_columns(sa.BigInteger, "due_at", nullable=True),
        *_columns(sa.Boolean, "failed"),
    )
    op.create_index("puzzles_by_game", "puzzles", ["game_id"])
    op.create_table(
        "uploads",
        _key("user_id", sa.BigInteger),
        _key("key", sa.Text),
        *_columns(sa.Text, "record reviews"),
        *_columns(sa.BigInteger, "added_at"),
    )
    op.create_index("uploads_by_age", "uploads", ["added_at"])
