"""The processes that are running, which divide Discord's limit on requests between them."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "processes",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("weight", sa.Double(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
    )
