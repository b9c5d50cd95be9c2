"""Features of the lines that may become the longest highway or railway."""

import numpy as np

from bot.ai.engine.features import blocks as block
from bot.ai.engine.features.blocks import (
    END_LINE,
    FAR,
    RINGS,
    Rows,
)
from bot.ai.engine.features.scratchpad import (
    ARRIVALS,
    SOURCE,
    SPLICE,
    WHICH,
    Scratch,
    clip,
    distance,
    note,
    spread,
)
from bot.ai.engine.jit import count_bits, inner, lowest_bit, wide
from bot.ai.engine.patterns import SHAPE
from bot.ai.engine.position import Position
from bot.ai.engine.tables import CENTRE, EXITS

_EXITS_OF_KIND = np.array([sum(1 << space for space, _, own in EXITS if own == kind) for kind in range(2)])


@inner
def _describe_line(
    position: Position, rows: Rows, count: int, lines: Scratch, kind: int, rank: int, line: int, length: int
) -> int:
    """Describe a line by its *tips*, the open ends from which all of it or nearly all can be travelled."""
    own = sources = 0
    spaces = lines[ARRIVALS + kind]
    while spaces:
        space = lowest_bit(spaces)
        spaces &= spaces - 1
        own |= (lines[WHICH + 64 * kind + space] == line) << space
    others, longest = lines[ARRIVALS + kind] & ~own, position.longest[kind]
    while own:
        space = lowest_bit(own)
        own &= own - 1
        reach = lines[64 * kind + space]
        short = length - reach
        if short > 1:
            continue
        sources |= (not short) << lines[SOURCE + 64 * kind + space]
        rows[count] = block.TIP + 4 * SHAPE[position.around[space]] + 2 * kind + short
        count += 1
        reached, partners, best_partner, to_exit = 1 << space, others, 0, 0
        for ring in range(RINGS):
            to_exit += not reached & _EXITS_OF_KIND[kind]
            if ring == 2:
                centre = min(count_bits(reached & CENTRE), 3)
                rows[count] = block.TIP_ROOM + 4 * (14 * short + count_bits(reached)) + centre
                count += 1
            found, partner = partners & reached, 0
            partners &= ~reached
            while found:
                partner = max(partner, lines[64 * kind + lowest_bit(found)])
                found &= found - 1
            rows[count] = block.PARTNER + 16 * (RINGS * rank + ring) + clip(reach + partner - longest + 5, 15)
            count += partner > best_partner
            best_partner = max(best_partner, partner)
            reached = spread(reached, position.empty)
        rows[count] = block.TIP_EXIT + 2 * to_exit + short
        count += 1
    rows[count] = block.LINE + 20 * (2 * kind + rank) + min(length, 19)
    ends = clip(count_bits(sources) - 1, 2)
    rows[count + 1] = block.LINE_BEHIND + 3 * (12 * rank + clip(longest - length, 11)) + ends
    rows[count + 2] = END_LINE
    return count + 3


@inner
def describe_lines(position: Position, rows: Rows, count: int, lines: Scratch, notes: Scratch) -> int:
    """For highways and for railways, add a group for each of the two longest lines that can still grow.

    Also note, for the board's group, how they compare with the longest route and how far apart they are.
    """
    for kind in range(2):
        best = best_ends = best_line = second = second_ends = second_line = 0
        for is_first in (True, False):
            spaces = lines[ARRIVALS + kind]
            while spaces:
                space = lowest_bit(spaces)
                spaces &= spaces - 1
                reach, line = lines[64 * kind + space], lines[WHICH + 64 * kind + space]
                if is_first:
                    if reach > best:
                        best, best_ends, best_line = reach, 0, line
                    best_ends |= (reach == best) << space
                elif line != best_line:
                    if reach > second:
                        second, second_ends, second_line = reach, 0, line
                    second_ends |= (reach == second) << space
        for rank in range((best > 0) + (second > 0)):
            line, reach = (second_line, second) if rank else (best_line, best)
            count = _describe_line(position, rows, count, lines, kind, rank, wide(line), wide(reach))
        apart = distance(best_ends, second_ends, position.empty) if second else 0
        behind = clip(position.longest[kind] - best, 7)
        note(notes, block.LONGEST + 24 * kind + min(position.longest[kind], 23))
        note(notes, block.GROWING + 32 * kind + 4 * behind + min(count_bits(best_ends), 3))
        note(notes, block.SECOND_LINE + (9 * kind + clip(second - behind, 8)) * (FAR + 2) + apart)
        note(notes, block.BEST_SPLICE + 12 * kind + min(lines[SPLICE + kind], 11))
    return count
