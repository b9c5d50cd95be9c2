"""The standings worked out afresh, from exported records and the seats, by the rules in docs/playing.md."""

from collections import Counter
from types import SimpleNamespace

from rules import Resign, read_record
from tests.monkey import stored

PARTS = ("exits", "highway", "railway", "centre", "expansion", "errors", "total")
ENOUGH_ROUNDS = 3
DAILY_CLOSES = 25 * 3600
"""Seconds after its day began."""


async def check_standings(monkey):
    server, games, wins, bests = monkey.server, Counter(), Counter(), {}
    in_play = {ladder.guild_id: ladder.season for ladder in stored.rows(server, "ladders")}
    for game in stored.games(server, "status NOT IN ('lobby', 'playing')"):
        found = {result.seat: result for result in stored.rows(server, "results", f"game_id = {game.id}")}
        expected = _results(game, await _export(monkey, game))
        assert found.keys() == expected.keys(), f"Game {game.id} has results for the wrong seats."
        for number, facts in expected.items():
            result = found[number]
            if game.day is not None and result.finished_at >= game.day * 86400 + DAILY_CLOSES:
                facts["ranked"] = False
            assert {name: getattr(result, name) for name in facts} == facts, f"Game {game.id}, seat {number}"
            monkey.world.tally["results checked"] += 1
            if not game.guild_id or not facts["user_id"] or result.voided:
                continue
            member = game.guild_id, facts["user_id"]
            counts = facts["rated"] and result.season == in_play[game.guild_id]
            games[member] += counts
            wins[member] += counts and facts["won"]
            if facts["ranked"] and not result.struck:
                best = (*member, game.variant)
                bests[best] = max(facts["total"], bests.get(best, facts["total"]))
    members = stored.rows(server, "members")
    assert {(m.guild_id, m.user_id): m.games for m in members if m.games} == +games
    assert {(m.guild_id, m.user_id): m.wins for m in members if m.wins} == +wins
    assert {(b.guild_id, b.user_id, b.variant): b.total for b in stored.rows(server, "bests")} == bests
    monkey.world.tally["rated results"] = games.total()


async def _export(monkey, game):
    if game.kind == "tutorial" or (game.status != "finished" and game.round < 2):
        return None
    world = monkey.world
    await world.wait(60)  # So that no limit on one person is reached.
    answer = await world.say(monkey.keeper_of(game), world.place_of(game), "rail export", game=game.id)
    assert answer.files, f"Game {game.id} cannot be exported."
    return read_record(answer.files[0])


def _results(game, record):
    """What should be stored, by seat."""
    if record is None:
        return {}
    finished, rounds = game.status == "finished", record.variant.rounds
    seats = [_judged(seat, record, index, finished) for index, seat in enumerate(game.seats)]
    counting = [
        s
        for s in seats
        if game.kind in ("table", "cup") and not (game.hints or s.level or s.excused or s.late)
    ]
    rated = sum(seat.own_rounds >= ENOUGH_ROUNDS for seat in counting) >= 2
    remaining = [seat for seat in counting if not seat.left]
    if rated and len(remaining) == 1:
        remaining[0].forfeits = False
    rated = rated and not all(seat.forfeits for seat in counting)
    # A game that was ended early has a result only where someone had forfeited a rated game.
    if not finished and not (rated and any(seat.forfeits for seat in counting)):
        return {}

    def order(seat):
        return (
            (seat.forfeits, -seat.score.total, seat.score.errors) if finished or seat.forfeits else (False,)
        )

    def facts(seat):
        place = 1 + sum(order(other) < order(seat) for other in seats)
        others = [other for other in seats if other is not seat]
        opposed = any(
            not (o.excused or o.late) and o.own_rounds >= (ENOUGH_ROUNDS if o.left else 1) for o in others
        )
        settled = finished or all(other.forfeits for other in others)
        return {part: getattr(seat.score, part) for part in PARTS} | {
            "user_id": seat.user_id,
            "guild_id": game.guild_id,
            "players": len(seats),
            "place": place,
            "won": place == 1 and not seat.forfeits and opposed and settled,
            "rated": rated and seat in counting and seat.own_rounds >= ENOUGH_ROUNDS,
            "whole": seat.own_rounds == rounds and game.kind != "same_dice" and not seat.late,
            "ranked": seat.own_rounds == rounds
            and game.kind != "same_dice"
            and not (seat.hints or seat.late),
        }

    return {seat.number: facts(seat) for seat in seats}


def _judged(seat, record, index, finished):
    turns = sum(Resign() not in moves for moves in record.turns[index])
    own_rounds = turns if seat.level else turns - len(seat.stand_ins)
    late = seat.joined_round > 1
    forfeits = bool(late or seat.left or seat.away or (finished and own_rounds < record.variant.rounds / 2))
    return SimpleNamespace(
        **vars(seat), score=record.score(index), own_rounds=own_rounds, forfeits=forfeits, late=late
    )
