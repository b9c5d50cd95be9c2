"""Marks for people who were forgotten, indexes for every tap's query, and open seasons rated afresh."""

import json
from collections.abc import Iterator
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_INDEXES = (
    ("removals_by_user", "removals", "user_id"),
    ("members_by_user", "members", "user_id"),
    ("bests_by_user", "bests", "user_id"),
    ("entries_by_user", "entries", "user_id"),
    ("past_ratings_by_user", "past_ratings", "user_id"),
    ("log_by_moderator", "moderation_log", "moderator_id"),
    ("log_by_player", "moderation_log", "player_id"),
    ("log_by_subject", "moderation_log", "subject"),
    ("dailies_by_deal", "dailies", "deal"),
    ("named_by_game", "named", "game_id"),
)


def upgrade() -> None:
    op.create_table(
        "marks",
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("salt", sa.Text(), primary_key=True),
        sa.Column("mark", sa.Integer(), primary_key=True, autoincrement=False),
    )
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    named = op.create_table(
        "named",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("game_id", sa.Integer(), game, primary_key=True, autoincrement=False),
    )
    op.bulk_insert(named, [{"user_id": user, "game_id": id} for user, id in set(_named()) if user])
    for name, table, column in _INDEXES:
        op.create_index(name, table, [column])
    _rate_open_seasons_afresh()


def _named() -> Iterator[tuple[int | None, int]]:
    """Each person and game that a table's setup or a ping links. A damaged value links nobody."""
    run = op.get_bind().exec_driver_sql
    for id, text in run("SELECT id, setup FROM games WHERE kind = 'table'"):
        with suppress(ValueError, TypeError, AttributeError):
            setup = json.loads(text)
            yield from ((int(user or 0), id) for user in (*setup.get("invited", ()), setup.get("titled_by")))
    for id, text in run("SELECT g.id, users FROM posts JOIN games g ON owner = 'game' AND queue = g.id"):
        with suppress(ValueError, TypeError):
            yield from ((int(user), id) for user in json.loads(text))


def _rate_open_seasons_afresh() -> None:
    """Has the bot derive each open season again, without the seats of forgotten people who never played."""
    op.execute(
        """UPDATE results SET rated = false, season = 0, sequence = 0, alias = NULL
        WHERE user_id IS NULL AND sequence > 0
        AND season = (SELECT season FROM ladders WHERE ladders.guild_id = results.guild_id)
        AND EXISTS (
            SELECT 1 FROM seats
            WHERE seats.game_id = results.game_id AND number = seat AND turns = '["resign"]'
        )"""
    )
    mark = sa.text("UPDATE ladders SET stale = :stale, alarm_at = 0 WHERE guild_id = :guild")
    connection = op.get_bind()
    for guild, season, text in connection.exec_driver_sql(
        "SELECT guild_id, season, stale FROM ladders"
    ).all():
        stale = {season}
        with suppress(ValueError, TypeError):
            stale |= {*json.loads(text)}
        connection.execute(mark, {"guild": guild, "stale": json.dumps([*stale])})
