"""What each side of a cup's match rests on, and whom a closed season leaves out."""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_SEATS = sa.text(
    """SELECT seats.number, seats.turns, seats.stand_ins, results.forfeit FROM seats
    LEFT JOIN results ON results.game_id = seats.game_id AND results.seat = seats.number
    WHERE seats.game_id = :game"""
)
_SAVE = sa.text(
    "UPDATE cup_matches SET sides = :sides WHERE cup_id = :cup AND stage = :stage AND number = :n"
)


def upgrade() -> None:
    op.create_table(
        "unlisted",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("season", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
    )
    op.create_index("unlisted_by_user", "unlisted", ["user_id"])
    connection = op.get_bind()
    for match in connection.execute(sa.text("SELECT * FROM cup_matches")).all():
        seats = {seat.number: seat for seat in connection.execute(_SEATS, {"game": match.game_id})}
        with suppress(ValueError, TypeError, KeyError):  # A damaged match stays as it is.
            sides = json.dumps(_explained(json.loads(match.sides), seats, bool(match.corrected)))
            key = {"cup": match.cup_id, "stage": match.stage, "n": match.number}
            connection.execute(_SAVE, {"sides": sides, **key})


def _explained(sides: list[dict[str, Any]], seats: dict[int, Any], corrected: bool) -> list[dict[str, Any]]:
    """Add `scoreless`, `idle` and `ruled`. A corrected result that the scores do not give was ruled."""
    if not all(side["outcome"] for side in sides):
        return sides
    for number, side in enumerate(sides, 1):
        seat = seats.get(number)
        side["scoreless"] = not side["score"] and not (seat and seat.forfeit == "")
        side["idle"] = bool(seat and len(json.loads(seat.turns)) <= len(json.loads(seat.stand_ins)))
    if corrected and len(sides) == 2 and sides[0]["outcome"] != "scored":
        one, other = ((not side["scoreless"], side["score"], -side["errors"]) for side in sides)
        by_scores = [one > other, other > one]
        drawn = any(side["outcome"] == "draw" for side in sides)
        ruled = one != other if drawn else by_scores != [side["outcome"] == "win" for side in sides]
        sides[0]["ruled"] = sides[1]["ruled"] = ruled
    return sides
