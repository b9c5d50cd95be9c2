"""Puts what only release 1.0.0 stored into today's form: its rematches, its notices and its ratings."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

Skill = tuple[float, float, int, int]
"""Mu, sigma, games and wins."""

_DAMAGED = (ValueError, TypeError, KeyError, AttributeError)
_NEWS = ("woken", "left", "removed", "deserted", "ended", "pace")
_EARLY = "season = 1 AND sequence = 0"
"""The results that were rated before seasons were kept."""


def upgrade() -> None:
    _invite_rematch_guests()
    _turn_notices_into_news()
    for (guild,) in _rows(f"SELECT DISTINCT guild_id FROM results WHERE {_EARLY} AND voided"):
        with suppress(*_DAMAGED):
            _fold_voids_into_balance(guild)
    op.execute(f"UPDATE results SET season = 0 WHERE {_EARLY}")


def _rows(query: str, **values: object) -> Sequence[Any]:
    return op.get_bind().execute(sa.text(query), values).all()


def _run(statement: str, **values: object) -> None:
    op.get_bind().execute(sa.text(statement), values)


def _invite_rematch_guests() -> None:
    """Lists as guests those whom a lobby pings. It stays open to all."""
    pings = _rows(
        """SELECT g.id, setup, users FROM games g JOIN posts p ON owner = 'game' AND queue = g.id
        WHERE status = 'lobby' AND p.kind IN ('lobby', 'ping') AND users != '[]' ORDER BY g.id, p.id"""
    )
    for (game, text), posts in groupby(pings, key=lambda row: row[:2]):
        with suppress(*_DAMAGED):
            if not (setup := json.loads(text)).get("invited"):
                guests = dict.fromkeys(int(user) for post in posts for user in json.loads(post.users))
                setup["invited"] = [*guests]
                _run("UPDATE games SET setup = :setup WHERE id = :game", setup=json.dumps(setup), game=game)


def _turn_notices_into_news() -> None:
    """Moves each owed notice into its game's news. The post becomes an alert, sent only if it pings."""
    notices = _rows(
        "SELECT id, queue, round, CAST(detail AS TEXT) FROM posts WHERE kind = 'notice' ORDER BY id"
    )
    for id, game, round, text in notices:
        with suppress(*_DAMAGED):  # The bot drops a damaged post.
            if (event := json.loads(text))["event"] == "role_called":
                continue
            _run("UPDATE posts SET kind = 'alert' WHERE id = :id", id=id)
            if event["event"] in _NEWS:
                ((news,),) = _rows("SELECT news FROM games WHERE id = :game", game=game)
                news = json.dumps([*json.loads(news), {"round": round, "event": event}])
                _run("UPDATE games SET news = :news WHERE id = :game", news=news, game=game)


def _fold_voids_into_balance(guild: int) -> None:
    """Makes the opening balance what the server's voids of early games had made it.

    Those games are rated with the voids and without. Whoever comes out the same keeps their balance.
    """
    seats = _rows(
        f"""SELECT game_id, coalesce(user_id, alias) AS person, place, forfeit, voided FROM results
        WHERE {_EARLY} AND guild_id = :guild ORDER BY finished_at, game_id, seat""",
        guild=guild,
    )
    games = [[*of_one] for _game, of_one in groupby(seats, key=lambda seat: seat.game_id)]
    counted = _rated(game for game in games if not game[0].voided)
    for person, skill in _rated(games).items():
        if person and skill != counted[person]:
            key = {"guild": guild, "person": person}
            _run(
                "DELETE FROM past_ratings WHERE guild_id = :guild AND season = 0 AND user_id = :person", **key
            )
            mu, sigma, played, wins = counted[person]
            if played:
                _run(
                    """INSERT INTO past_ratings (guild_id, season, user_id, mu, sigma, games, wins)
                    VALUES (:guild, 0, :person, :mu, :sigma, :played, :wins)""",
                    **key,
                    mu=mu,
                    sigma=sigma,
                    played=played,
                    wins=wins,
                )


def _rated(games: Iterable[list[Any]]) -> defaultdict[int | None, Skill]:
    """Rates games as 1.0.0 did: those who forfeited shared last place, and the best of the people won."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    skills = defaultdict[int | None, Skill](lambda: (model.mu, model.sigma, 0, 0))
    for seats in (game for game in games if len(game) > 1):
        last = 1 + max(seat.place for seat in seats)
        places = [float(last if seat.forfeit else seat.place) for seat in seats]
        before = [skills[seat.person] for seat in seats]
        after = model.rate([[model.rating(*skill[:2])] for skill in before], ranks=places)
        for seat, place, old, (new,) in zip(seats, places, before, after, strict=True):
            if seat.person:
                skills[seat.person] = new.mu, new.sigma, old[2] + 1, old[3] + (place == min(places))
    return skills
