"""The people who have asked to be reminded of the daily, and an index for the week's dailies."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "daily_reminders",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("time_of_day", "last_day", "unanswered")
        ),
        sa.Column("alarm_at", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger()),
    )
    op.create_index("daily_reminders_by_alarm", "daily_reminders", ["alarm_at"])
    op.create_index("results_by_day_and_user", "results", ["day", "user_id"])
