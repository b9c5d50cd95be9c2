"""A table's setup and set start, seats taken late, refusing challenges, and roles that may be pinged."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("games", sa.Column("setup", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("games", sa.Column("starts_at", sa.BigInteger()))
    op.add_column("seats", sa.Column("terms", sa.Text(), nullable=False, server_default="null"))
    op.add_column("seats", sa.Column("joined_round", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("catching_up", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("people", sa.Column("challenges", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("people", sa.Column("declined_until", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("servers", sa.Column("roles", sa.Text(), nullable=False, server_default="[]"))
