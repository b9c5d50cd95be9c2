"""What each result did to its player's rating, and who on a leaderboard is still in its server."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("results", sa.Column("rating", sa.Integer()))
    op.add_column("results", sa.Column("rating_change", sa.Integer()))
    for table in ("members", "entries"):
        op.add_column(table, sa.Column("checked_at", sa.BigInteger(), nullable=False, server_default="0"))
        op.add_column(table, sa.Column("gone", sa.Boolean(), nullable=False, server_default=sa.false()))
