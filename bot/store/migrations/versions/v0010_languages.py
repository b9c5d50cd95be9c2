"""The languages of people, servers and challenges' cards."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "languages",
        sa.Column("owner", sa.Text(), primary_key=True),
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("chosen", sa.Text(), nullable=False),
        sa.Column("in_discord", sa.Text(), nullable=False),
    )
    op.add_column("dice_cards", sa.Column("language", sa.Text(), nullable=False, server_default="en"))
