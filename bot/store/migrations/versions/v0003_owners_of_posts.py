"""A post says what kind of thing it belongs to. A server's used to have a negative queue."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("posts", sa.Column("owner", sa.Text(), nullable=False, server_default="game"))
    op.execute("UPDATE posts SET owner = 'server', queue = -queue WHERE queue < 0")
