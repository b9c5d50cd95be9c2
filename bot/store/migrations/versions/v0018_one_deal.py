"""One table of deals for the daily and the same dice, and contests' cards as posts in the outbox."""

import json
from contextlib import suppress
from hashlib import sha256
from itertools import groupby
from secrets import token_hex
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_DAMAGED = (ValueError, TypeError, AttributeError)
_CARDS_KEPT_CURRENT = 5
_DISCORD_EPOCH = 1_420_070_400
_CODE_TO_BASE_32 = str.maketrans("ABCDEFGHJKMNPQRSTVWXYZ", "ABCDEFGHIJKLMNOPQRSTUV", "-")


def upgrade() -> None:
    op.create_table(
        "deals",
        sa.Column("key", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("variant", "longest", "rolls")),
        *(sa.Column(name, sa.Integer()) for name in ("day", "expert")),
    )
    op.create_index("one_deal_a_day", "deals", ["day"], unique=True)
    _move_deals()
    op.execute(
        """INSERT INTO first_attempts (user_id, dice, game_id)
        SELECT host_id, deals.key, games.id FROM games JOIN deals ON deals.day = games.day
        WHERE host_id IS NOT NULL ON CONFLICT DO NOTHING"""
    )
    # A day's marks were salted with its number.
    op.execute(
        """INSERT INTO marks (subject, salt, mark)
        SELECT 'played ' || deals.key, CAST(spent.day AS TEXT), mark
        FROM spent JOIN deals ON deals.day = spent.day"""
    )
    _move_cards()
    for table in ("dailies", "spent"):
        op.drop_table(table)
    for name in ("variant", "longest", "deal"):
        op.execute(f"ALTER TABLE dice_codes DROP COLUMN {name}")
    op.execute("ALTER TABLE dice_cards DROP COLUMN language")


def _move_deals() -> None:
    """Copies the dailies first, so that a contest on a daily's dice shares its dated deal."""
    connection = op.get_bind()
    add = sa.text(
        "INSERT INTO deals VALUES (:key, 'base', 'classic', :rolls, :day, :expert) ON CONFLICT DO NOTHING"
    )
    for day, rolls, expert in connection.exec_driver_sql("SELECT day, deal, expert FROM dailies").all():
        with suppress(*_DAMAGED):  # A day whose dice cannot be read is rolled again. Its games keep theirs.
            key = sha256("\n".join(("base", "classic", *json.loads(rolls))).encode()).hexdigest()[:32]
            connection.execute(add, {"key": key, "rolls": rolls, "day": day, "expert": expert})
    op.execute(
        """INSERT INTO deals (key, variant, longest, rolls)
        SELECT dice, variant, longest, deal FROM dice_codes WHERE true ON CONFLICT DO NOTHING"""
    )


def _move_cards() -> None:
    """Gives the outbox each contest's newest cards, as posts that have been sent."""
    cards = op.get_bind().exec_driver_sql(
        """SELECT c.code, place_id, channel_id, message_id, language
        FROM dice_cards c JOIN dice_codes ON dice_codes.code = c.code
        WHERE message_id IS NOT NULL ORDER BY c.code, message_id"""
    )
    rows = []
    for _code, of_one in groupby(cards.all(), key=lambda card: card.code):
        for card in [*of_one][-_CARDS_KEPT_CURRENT:]:
            with suppress(*_DAMAGED):
                rows.append(_post(*card))
    if rows:
        columns = (sa.column(name, sa.JSON if name == "detail" else None) for name in rows[0])
        op.bulk_insert(sa.table("posts", *columns), rows)


def _post(code: str, place_id: int, channel_id: int, message_id: int, language: str) -> dict[str, Any]:
    number = int(code.translate(_CODE_TO_BASE_32), 32)
    return dict.fromkeys(("leased_until", "edited_at", "round", "version", "attempts"), 0) | {
        "owner": "contest",
        "queue": number,
        "kind": "noticeboard",
        "nonce": token_hex(12),
        "shown": "",
        "users": "[]",
        "direct": False,
        "spent": False,
        "message_id": message_id,
        "sent_at": (message_id >> 22) // 1000 + _DISCORD_EPOCH,
        "detail": {
            "event": "feature_post",
            "topic": "contest",
            "subject": number,
            "guild_id": None if place_id == channel_id else place_id,
            "channel_id": channel_id,
            "resent_if_deleted": False,
            "language": language,
        },
    }
