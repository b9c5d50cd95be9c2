"""Seasons, voided games, struck scores, bars and the moderators' log."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def _columns(type: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name.rstrip("?"), type, nullable=name.endswith("?")) for name in names.split()]


def _key(name: str, type: Any = sa.BigInteger) -> sa.Column[int]:
    return sa.Column(name, type, primary_key=True, autoincrement=False)


def upgrade() -> None:
    for name in ("season", "sequence"):
        op.add_column("results", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column("results", sa.Column("alias", sa.BigInteger()))
    for table, name in (("results", "voided"), ("results", "struck"), ("entries", "struck")):
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE results SET season = 1 WHERE rated AND guild_id IS NOT NULL")
    op.create_index(
        "results_as_rated", "results", ["season", "guild_id", "sequence", "finished_at", "game_id"]
    )
    op.create_table(
        "ladders",
        _key("guild_id"),
        *_columns(sa.Integer(), "season rated_games months revision"),
        *_columns(sa.BigInteger(), "ends_at? channel_id? alarm_at?"),
        *_columns(sa.Text(), "stale"),
    )
    op.create_index("ladders_by_alarm", "ladders", ["alarm_at"])
    op.create_table(
        "past_ratings",
        _key("guild_id"),
        _key("season", sa.Integer),
        _key("user_id"),
        *_columns(sa.Double(), "mu sigma"),
        *_columns(sa.Integer(), "games wins"),
    )
    # These cannot be derived: 1.0.0 rated some games that it kept no result of.
    op.execute(
        """INSERT INTO past_ratings (guild_id, season, user_id, mu, sigma, games, wins)
        SELECT guild_id, 0, user_id, mu, sigma, games, wins FROM members WHERE games > 0"""
    )
    op.create_table("bars", _key("guild_id"), _key("user_id"), *_columns(sa.Boolean(), "pending"))
    op.create_table(
        "moderation_log",
        _key("guild_id"),
        _key("number", sa.Integer),
        *_columns(sa.BigInteger(), "at moderator_id? player_id?"),
        *_columns(sa.Text(), "deed reason"),
        *_columns(sa.Integer(), "subject"),
    )
