"""Dice and positions for the computer players' tests."""

from random import Random

from bot.ai import easy
from rules import Turn


def rolls_of(variant, seed):
    source = Random(seed)
    return [variant.roll(source) for _ in range(variant.rounds)]


def scribble(turn, source, moves):
    """A draft of up to so many random legal moves."""
    for _ in range(moves):
        if legal := turn.legal_moves():
            # Most legal moves are specials, which would all be gone by the third round.
            turn = turn.play(
                source.choices(legal, [0.1 if move.kind == "special" else 1 for move in legal])[0]
            )
    return turn


def drafts(variant, seed):
    """A half-made draft in each round of a carelessly played game."""
    source, board = Random(seed), variant.new_board()
    for round, roll in enumerate(rolls_of(variant, seed), 1):
        draft = scribble(Turn.open(variant, board, round, roll), source, source.randrange(5))
        yield draft
        board = easy.finish_turn(draft).board


def assert_finishes(draft, turn):
    assert turn.moves[: len(draft.moves)] == draft.moves
    assert turn == turn.rewound().play_all(turn.moves)
    assert turn.unfinished() is None
    assert not turn.resigned
