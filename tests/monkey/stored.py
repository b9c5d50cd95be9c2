"""Games as the database holds them, read with SQL and the public rules alone."""

import json
from types import SimpleNamespace

from rules import VARIANTS, Turn, read_moves

_LISTS = ("rolls", "turns", "stand_ins", "options", "clock", "news")


def rows(server, table, where="1"):
    names = [column[1] for column in server.sql(f"PRAGMA table_info({table})")]
    return [
        SimpleNamespace(
            **{
                name: json.loads(value) if name in _LISTS else value
                for name, value in zip(names, row, strict=True)
            }
        )
        for row in server.sql(f"SELECT * FROM {table} WHERE {where}")
    ]


def games(server, where="1"):
    found = rows(server, "games", where)
    seats = rows(server, "seats", f"game_id IN (SELECT id FROM games WHERE {where}) ORDER BY number")
    for seat in seats:
        seat.away = seat.missed >= 2
    for game in found:
        game.seats = [seat for seat in seats if seat.game_id == game.id]
        game.people = [seat for seat in game.seats if seat.user_id and not seat.left]
    return found


def open_games(server):
    return games(server, "status IN ('lobby', 'playing')")


def in_play(server, id):
    return next(iter(games(server, f"id = {id} AND status = 'playing'")), None)


def draft_of(game, seat):
    variant = VARIANTS[game.variant]
    board = variant.new_board()
    rolls = game.rolls[: len(seat.turns) + 1] if seat.catching_up else game.rolls
    for round, (roll, moves) in enumerate(zip(rolls, [*seat.turns, seat.draft], strict=True), 1):
        turn = Turn.open(variant, board, round, variant.read_roll(roll.split()))
        turn = turn.play_all(read_moves(moves) if moves else ())
        board = turn.board
    return turn
