"""A quick guess at which moves are part of the best turn, so that a search need not value the others.

A move's *promise* is its log-odds of being in the best turn, relative to ending the turn now. It is a linear
function of the value network's activations for the board, for the move's space, and for the open spaces that
its tile would point at.
"""

from bot.ai.engine.features.blocks import END_BOARD, POOLS, Rows
from bot.ai.engine.features.board import ONLY_SPACES, describe
from bot.ai.engine.features.scratchpad import Scratch
from bot.ai.engine.jit import count_bits, inner, lowest_bit, scratch, wide
from bot.ai.engine.patterns import APPROACH, HEADING, fit_of
from bot.ai.engine.position import Position
from bot.ai.engine.tables import PIECE_OF, RIM, SIDES, STEP
from bot.ai.engine.value import pool_groups
from bot.ai.engine.vectors import add_products, load, no_sums, total
from bot.ai.engine.weights import BY_APPROACH, BY_FIT, BY_HEADING, BY_PIECE, ONE, Matrix

_BOARD_POOL = -1 - END_BOARD


@inner
def look_over(position: Position, weights: Matrix, rows: Rows, activations: Matrix) -> None:
    """Compute the activations that `promise` needs for this position."""
    describe(position, rows, ONLY_SPACES)
    pool_groups(weights, rows, activations)


@inner
def is_rated(position: Position, move: int) -> bool:
    """Whether the filter can rate a move. It needs an empty space where the tile joins something.

    Other moves, such as erasing a tile, always pass the filter.
    """
    return bool(SIDES[move >> 6] & position.facing[move & 63] and not position.tile[move & 63])


@inner
def list_terms(position: Position, move: int, terms: Scratch) -> int:
    """Write the terms of a move's promise to `terms`, and return how many numbers were written.

    Each term is two row numbers, one in the weights and one in the activations, whose rows are multiplied.
    """
    tile, space = move >> 6, move & 63
    open_spaces = position.faced & position.empty
    here = POOLS + count_bits(open_spaces & (1 << space) - 1)
    terms[0], terms[1] = BY_PIECE + PIECE_OF[tile], _BOARD_POOL
    terms[2], terms[3] = BY_FIT + fit_of(position.around[space], tile), here
    count = 4
    ends = SIDES[tile] & ~(0x111 * RIM[space])
    while ends:
        end = lowest_bit(ends)
        ends &= ends - 1
        kind, side = end >> 2, end & 3
        neighbour = space + STEP[side]
        terms[count], terms[count + 1] = BY_HEADING + 3 * HEADING[4 * space + side] + kind, here
        count += 2 * (position.empty >> neighbour & 1)
        terms[count] = BY_APPROACH + 3 * APPROACH[4 * position.around[neighbour] + (side ^ 2)] + kind
        terms[count + 1] = POOLS + count_bits(open_spaces & (1 << neighbour) - 1)
        count += 2 * (open_spaces >> neighbour & 1)
    return count


@inner
def promise(position: Position, move: int, weights: Matrix, activations: Matrix) -> float:
    """Rate a move. Call `look_over` on the position first."""
    terms, sums = scratch(24), no_sums()
    for at in range(0, list_terms(position, wide(move), terms), 2):
        sums = add_products(sums, load(weights, terms[at]), load(activations, terms[at + 1]))
    return float(total(sums) / ONE**2)
