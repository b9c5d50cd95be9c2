"""The standings worked out afresh, from exported records and the seats, by the rules in docs/table.md."""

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
    if game.kind in ("tutorial", "practice") or (game.status != "finished" and game.round < 2):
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
    seats = [
        _judged(seat, record, index, finished) for index, seat in enumerate(game.seats) if not seat.removed
    ]
    people = [
        s
        for s in seats
        if game.kind in ("table", "cup") and not (game.options["hints"] or s.level or s.guest)
    ]
    rated = [seat for seat in people if seat.own_rounds >= ENOUGH_ROUNDS]
    rated = rated if len(rated) > 1 else []
    # A game that was ended early has a result only if someone who would be rated had left.
    if not finished and not any(seat.left for seat in rated):
        return {}

    def order(seat):
        by_score = (-seat.score.total, seat.score.errors) if finished or seat.forfeits else ()
        return seat.guest, seat.forfeits, *by_score

    def facts(seat):
        place = 1 + sum(order(other) < order(seat) for other in seats)
        others = [other for other in seats if other is not seat]
        opposed = any(other.own_rounds and not other.guest for other in others)
        settled = finished or all(other.forfeits for other in others)
        return {part: getattr(seat.score, part) for part in PARTS} | {
            "user_id": seat.user_id,
            "guild_id": game.guild_id,
            "players": sum(not other.guest for other in seats),
            "place": place,
            "won": place == 1 and not seat.forfeits and opposed and settled,
            "rated": seat in rated,
            "whole": seat.own_rounds == rounds and game.kind != "same_dice" and not seat.guest,
            "ranked": seat.own_rounds == rounds
            and game.kind != "same_dice"
            and not (seat.hints or seat.guest),
        }

    return {seat.number: facts(seat) for seat in seats}


def _judged(seat, record, index, finished):
    turns = sum(Resign() not in moves for moves in record.turns[index])
    own_rounds = turns if seat.level else turns - len(seat.stand_ins)
    late = seat.joined_round > 1
    forfeits = bool(late or seat.left or (finished and own_rounds < record.variant.rounds / 2))
    return SimpleNamespace(
        **vars(seat), score=record.score(index), own_rounds=own_rounds, forfeits=forfeits, guest=late
    )
