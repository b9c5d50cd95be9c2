"""Challenges on the same dice, and each person's first attempt."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _code() -> sa.Column[str]:
    return sa.Column(
        "code", sa.Text(), sa.ForeignKey("dice_codes.code", ondelete="CASCADE"), primary_key=True
    )


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "dice_codes",
        sa.Column("code", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("dice", "variant", "longest", "deal")),
        sa.Column("place_id", sa.BigInteger(), nullable=False),
    )
    op.create_index("one_code_a_place", "dice_codes", ["dice", "place_id"], unique=True)
    op.create_table(
        "dice_entrants",
        _code(),
        _id("user_id"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("entered_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("dice_entrants_by_user", "dice_entrants", ["user_id"])
    op.create_table(
        "dice_cards",
        _code(),
        _id("channel_id"),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("posted_at", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "first_attempts",
        _id("user_id"),
        sa.Column("dice", sa.Text(), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    )
    op.create_index("first_attempts_by_game", "first_attempts", ["game_id"])
