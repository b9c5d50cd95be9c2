"""Time for a player to come back, after a long pause or a sleep that someone else has ended."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("seats", sa.Column("grace_until", sa.BigInteger(), nullable=False, server_default="0"))
