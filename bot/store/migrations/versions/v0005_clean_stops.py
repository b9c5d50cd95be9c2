"""A mark that a process leaves on its shards when it stops cleanly."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("shards", sa.Column("stopped", sa.Boolean(), nullable=False, server_default=sa.false()))
