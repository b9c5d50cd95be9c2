"""Random legal play, and boards written as text."""

from random import Random

from rules import BASE, Board, Draw, Longest, Record, Space, Turn, read_moves
from rules.notation import read_tile


def finish_at_random(turn, source, extras=0.15):
    """A whole legal turn, with a special or an expansion's optional move now and then."""
    while turn.unfinished() or source.random() < extras:
        moves = turn.legal_moves()
        needed = [move for move in moves if move.kind in ("die", "meteor")]
        if not moves:
            break
        turn = turn.play(source.choice(needed if needed and source.random() > extras else moves))
    return turn


def random_turns(variant, seed, rounds=None):
    source, board, turns = Random(seed), variant.new_board(), []
    for round in range(1, (rounds or variant.rounds) + 1):
        turns.append(finish_at_random(Turn.open(variant, board, round, variant.roll(source)), source))
        board = turns[-1].board
    return turns


def random_record(variant, seed, rounds=None, name="Ada", longest=Longest.CLASSIC):
    turns = random_turns(variant, seed, rounds)
    return Record(variant, longest, (name,), tuple(t.roll for t in turns), (tuple(t.moves for t in turns),))


def board_of(moves, start=None):
    """Tiles put down unchecked."""
    board = start or Board()
    for move in read_moves(moves):
        assert isinstance(move, Draw)
        board = board.with_tile(move.space, move.tile)
    return board


def filled(tile, but="", start=None):
    """A board with this tile on every empty space except those named."""
    board = start or Board()
    for space in board.empty():
        if space not in map(Space.named, but.split()):
            board = board.with_tile(space, read_tile(tile))
    return board


def turn_of(dice, moves="", variant=BASE, board=None, round=1):
    roll = variant.read_roll(dice.split())
    return Turn.open(variant, board or variant.new_board(), round, roll).play_all(read_moves(moves))
