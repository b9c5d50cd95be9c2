"""One clock and one set of options for each game, and no host once a game has started.

No deadline comes sooner. A game whose clock was paused, or that had none, gets 14 days from now.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0016"
down_revision = "0015"

Row = dict[str, Any]

_DAY, _FORTNIGHT, _PAGE = 86400, 14 * 86400, 2000
_DAMAGED = (ValueError, TypeError, KeyError, AttributeError)
_RETIRED_EVENTS = ("host", "kept_open", "stalled", "last_clock")
_RETIRED_COLUMNS = {
    "games": "longest hold last_clock clock_from round_opened_at waiting_since starts_at most_seats pace "
    "time_left hints",
    "seats": "grace_until time_given away excused",
    "people": "quiet_since",
}


def upgrade() -> None:
    for name in ("options", "clock"):
        op.add_column("games", sa.Column(name, sa.Text(), nullable=False, server_default="null"))
    op.add_column("games", sa.Column("closing", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("seats", sa.Column("extensions", sa.Integer(), nullable=False, server_default="0"))
    now = context.config.attributes["now"]
    for page in _pages_of_games():
        _update("games", [_converted(game, now) for game in page])
    _convert_posts(now)
    # From here on, being away is having missed two rounds. Nobody is away from a table that sleeps.
    op.execute("UPDATE seats SET missed = 2 WHERE away AND missed < 2")
    op.execute("UPDATE seats SET missed = 0 WHERE game_id IN (SELECT id FROM games WHERE hold = 'asleep')")
    op.execute(
        "UPDATE seats SET missed = 0 WHERE missed > 0 AND NOT away "
        "AND (missed > 1 OR seen_round = (SELECT round FROM games WHERE id = game_id))"
    )
    op.execute(f"UPDATE servers SET pace = {_FORTNIGHT} WHERE pace IS NULL")
    for table, names in _RETIRED_COLUMNS.items():
        for name in names.split():
            op.execute(f"ALTER TABLE {table} DROP COLUMN {name}")


def _rows(query: str, **values: object) -> list[Row]:
    return [dict(row) for row in op.get_bind().execute(sa.text(query), values).mappings()]


def _update(table: str, rows: Sequence[Row]) -> None:
    if rows:
        changes = ", ".join(f"{name} = :{name}" for name in rows[0] if name != "id")
        op.get_bind().execute(sa.text(f"UPDATE {table} SET {changes} WHERE id = :id"), rows)


def _pages_of_games() -> Iterator[list[Row]]:
    after = 0
    while page := _rows(f"SELECT * FROM games WHERE id > :after ORDER BY id LIMIT {_PAGE}", after=after):
        yield page
        after = page[-1]["id"]


def _converted(game: Row, now: int) -> Row:
    """A damaged game is left with no options, which keeps it damaged."""
    kept = ("id", "setup", "news", "proposal", "host_id", "deadline", "alarm_at")
    new = {name: game[name] for name in kept} | {"options": "null", "clock": "null"}
    new["closing"] = game["hold"] == "closing"
    with suppress(*_DAMAGED):
        setup = json.loads(game["setup"])
        options, clock, news = _options(game, setup), None, json.loads(game["news"])
        news = [item | {"event": event} for item in news if (event := _event(item["event"], game["kind"]))]
        if game["status"] == "lobby" and game["deadline"]:
            clock = {"pace": 3 * _DAY, "deadline": game["deadline"], "opened_at": game["clock_from"]}
            _convert_terms(game, options)
        elif game["status"] == "playing" and game["kind"] in ("table", "cup"):
            clock = _clock(game, now)
            if _had_no_deadline(game):
                news.append({"round": game["round"], "event": {"event": "clock_given"}})
            running = not (clock["asleep"] or clock["stopped_at"] or new["closing"])
            new |= {"deadline": clock["deadline"] if running else None, "alarm_at": now}
        if game["kind"] == "table" and game["round"]:
            new["host_id"] = None
        setup["challenge"] = setup.get("admission") == "challenge"
        proposal = json.loads(game["proposal"])
        if proposal and proposal["asked"]["change"]["event"] == "removed":
            proposal["asked"]["change"], proposal["open"] = {"event": "ended", "by": None}, False
        converted = {"options": options, "clock": clock, "news": news, "setup": setup, "proposal": proposal}
        new |= {name: json.dumps(value) for name, value in converted.items()}
    return new


def _options(game: Row, setup: Row) -> Row:
    """Takes the options out of the setup, and adds those that had columns."""
    return {
        "variant": game["variant"],
        "pace": game["pace"] or _FORTNIGHT,
        "seats": game["most_seats"],
        "title": setup.pop("title", ""),
        "start": {"at": game["starts_at"], "when_full": setup.pop("starts_when_full", False)},
        "thread": setup.pop("own_thread", False),
        "longest": game["longest"],
        "hints": bool(game["hints"]),
        "invite": setup.get("admission", "open") != "open",
        "latecomers": setup.pop("late_joins", False),
        "holidays": setup.pop("holidays", True),
    }


def _convert_terms(game: Row, options: Row) -> None:
    """Whoever had yet to accept a change still has."""
    change = sa.text("UPDATE seats SET terms = :terms WHERE game_id = :game AND number = :number")
    for seat in _rows("SELECT number, terms FROM seats WHERE game_id = :game", game=game["id"]):
        if old := json.loads(seat["terms"]):
            terms = options | {"title": "", "variant": old["variant"], "holidays": old["holidays"]}
            terms |= {"pace": old["pace"] or _FORTNIGHT, "start": options["start"] | {"at": old["starts_at"]}}
            op.get_bind().execute(change, seat | {"game": game["id"], "terms": json.dumps(terms)})


def _had_no_deadline(game: Row) -> bool:
    no_clock = game["pace"] is None and game["hold"] != "asleep"
    return bool(game["kind"] == "table" and (no_clock or game["hold"] == "paused"))


def _clock(game: Row, now: int) -> Row:
    pace = game["pace"] or _FORTNIGHT
    seats = _rows("SELECT grace_until, holiday_until FROM seats WHERE game_id = :game", game=game["id"])
    deadline = game["deadline"] or now + (game["time_left"] or 0)
    if game["waiting_since"]:
        deadline = max(now, *(seat["holiday_until"] for seat in seats)) + max(pace, game["time_left"] or 0)
    if _had_no_deadline(game):
        deadline = max(deadline, now + _FORTNIGHT)
    stopped = game["hold"] == "paused" if game["kind"] == "cup" else game["trouble"]
    return {
        "pace": pace,
        "deadline": max(deadline, *(seat["grace_until"] for seat in seats)),
        "opened_at": game["clock_from"] if game["deadline"] and not _had_no_deadline(game) else now,
        "asleep": game["hold"] == "asleep",
        "stopped_at": now if stopped else None,
    }


def _event(event: Row, kind: str) -> Row | None:
    """An event in today's form, or None if it is of something that no longer happens."""
    name = event["event"]
    if name in _RETIRED_EVENTS or (name in ("paused", "resumed") and kind != "cup"):
        return None
    if name == "proposed" and event["change"]["event"] == "removed":
        return None
    if name == "pace":
        return event | {"seconds": event["seconds"] or _FORTNIGHT, "by": event.get("by") or None}
    return event if name != "extended" or event.get("by", 0) != 0 else None


def _convert_posts(now: int) -> None:
    """Has the bot edit every open game's posts, and delete those that tell of what no longer happens."""
    query = (
        "SELECT p.id, CAST(detail AS TEXT) AS detail, g.kind FROM posts p "
        "JOIN games g ON owner = 'game' AND queue = g.id"
    )
    posts = sa.table(
        "posts", *map(sa.column, ("id", "kind", "spent", "due_at")), sa.column("detail", sa.JSON)
    )
    for post in _rows(query):
        with suppress(*_DAMAGED):
            old = json.loads(post["detail"])
            if (new := _event(old, post["kind"])) != old:
                values = (
                    {"detail": new} if new else {"detail": {}, "kind": "ping", "spent": True, "due_at": now}
                )
                op.get_bind().execute(posts.update().where(posts.c.id == post["id"]).values(values))
    op.execute("DELETE FROM posts WHERE spent AND message_id IS NULL AND tried_at IS NULL")
    op.execute(
        f"UPDATE posts SET due_at = {now}, version = version + 1 WHERE due_at IS NULL AND owner = 'game' "
        "AND queue IN (SELECT id FROM games WHERE status IN ('lobby', 'playing'))"
    )
