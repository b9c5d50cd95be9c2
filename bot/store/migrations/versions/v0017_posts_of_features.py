"""One form for the posts that belong to no game: a topic, a subject, and where the post is."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_KINDS = {"daily": "announcement", "season": "announcement", "cup": "noticeboard", "crown": "noticeboard"}
_SUBJECTS = {"daily": "day", "season": "season"}


def upgrade() -> None:
    connection = op.get_bind()
    posts = sa.table("posts", *map(sa.column, ("id", "kind", "queue")), sa.column("detail", sa.JSON))
    query = sa.select(posts.c.id, posts.c.kind, posts.c.queue, sa.cast(posts.c.detail, sa.Text))
    for id, topic, owner, text in connection.execute(query.where(posts.c.kind.in_([*_KINDS]))).all():
        with suppress(ValueError, TypeError, KeyError, AttributeError):  # The bot drops a damaged post.
            old = json.loads(text)
            detail = {
                "event": "feature_post",
                "topic": topic,
                "subject": old[_SUBJECTS[topic]] if topic in _SUBJECTS else owner,
                "guild_id": old.get("guild_id", owner),
                "channel_id": old["channel_id"],
            }
            connection.execute(
                posts.update().where(posts.c.id == id).values(kind=_KINDS[topic], detail=detail)
            )
