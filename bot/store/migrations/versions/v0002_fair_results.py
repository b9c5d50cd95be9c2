"""Presence, agreement, removals, forfeits and shared cards.

It only adds, with defaults, so that a process of the last release can go on while this one starts.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_COLUMNS: tuple[tuple[str, str, type[sa.types.TypeEngine], object], ...] = (  # type: ignore[type-arg]
    ("games", "parent_id", sa.BigInteger, None),
    ("games", "round_opened_at", sa.BigInteger, "0"),
    ("games", "active_at", sa.BigInteger, "0"),
    ("games", "last_clock", sa.Text, ""),
    ("games", "proposal", sa.Text, "null"),
    ("seats", "seen_round", sa.Integer, "0"),
    ("seats", "hint_by_easy", sa.Boolean, sa.false()),
    ("seats", "reminded_early", sa.Boolean, sa.false()),
    ("seats", "removed", sa.Boolean, sa.false()),
    ("results", "forfeit", sa.Text, ""),
    ("results", "rated", sa.Boolean, sa.false()),
    ("results", "whole", sa.Boolean, sa.true()),
)

_ITS_SEAT = "FROM seats WHERE seats.game_id = results.game_id AND seats.number = results.seat"
_ITS_SCORES = """FROM results WHERE results.guild_id = bests.guild_id AND results.variant = bests.variant
    AND results.user_id = bests.user_id AND results.ranked"""

_FILLING = (
    # A round opened when its post was sent.
    """UPDATE games SET round_opened_at = coalesce(
        (SELECT max(sent_at) FROM posts WHERE queue = games.id AND posts.round = games.round AND sent_at > 0),
        created_at)""",
    """UPDATE games SET active_at = coalesce(
        (SELECT max(edited_at) FROM posts WHERE queue = games.id AND edited_at > 0), created_at)""",
    # Have the clock look once at each table in play, which plans its reminders and its last clock.
    "UPDATE games SET alarm_at = created_at WHERE kind = 'table' AND status = 'playing'",
    """UPDATE seats SET seen_round = (SELECT round FROM games WHERE id = game_id)
        WHERE draft <> '' OR done""",
    "UPDATE seats SET removed = excused",
    "INSERT INTO removals SELECT game_id, user_id FROM seats WHERE excused AND user_id IS NOT NULL",
    f"""UPDATE results SET
        forfeit = coalesce((SELECT CASE WHEN removed THEN 'removed' WHEN "left" THEN 'left'
            WHEN away THEN 'away' END {_ITS_SEAT}), ''),
        whole = NOT EXISTS (SELECT 1 {_ITS_SEAT} AND ("left" OR stand_ins <> '[]'))""",
    f"""UPDATE results SET rated = TRUE WHERE kind = 'table'
        AND EXISTS (SELECT 1 FROM games WHERE id = game_id AND NOT games.hints)
        AND EXISTS (SELECT 1 {_ITS_SEAT} AND level = '' AND NOT excused)
        AND 1 < (SELECT count(*) FROM seats WHERE seats.game_id = results.game_id AND level = ''
            AND NOT excused)
        AND EXISTS (SELECT 1 FROM seats WHERE seats.game_id = results.game_id AND level = ''
            AND NOT "left" AND NOT away)""",
    # A score with a stand-in's round in it is no best score. Ratings stay as they are.
    "UPDATE results SET ranked = FALSE WHERE NOT whole",
    f"DELETE FROM bests WHERE NOT EXISTS (SELECT 1 {_ITS_SCORES})",
    f"UPDATE bests SET total = (SELECT max(results.total) {_ITS_SCORES})",
)


def upgrade() -> None:
    for table, name, kind, default in _COLUMNS:
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))  # type: ignore[arg-type]
    for table, name in (("removals", "user_id"), ("cards", "channel_id")):
        op.create_table(
            table,
            sa.Column("game_id", sa.Integer(), autoincrement=False, nullable=False),
            sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=False),
            sa.ForeignKeyConstraint(["game_id"], ["games.id"], ondelete="CASCADE"),
            sa.PrimaryKeyConstraint("game_id", name),
        )
    for statement in _FILLING:
        op.execute(statement)
