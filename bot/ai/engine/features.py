"""Describe a position to the value function, as groups of rows of its weights.

There is a group for each empty space that something points at, for each *gap* of two such spaces side
by side, for each network or lake that can still grow, and for the whole board. A negative number closes
a group and names the pool that it goes into. The first group is the stage of the game, which colours
all the others.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.jit import count_bits, inner, lowest_bit, scratch, wide
from bot.ai.engine.moves import landing, settled
from bot.ai.engine.patterns import APPROACH, PLACE, PLAIN, SHAPE
from bot.ai.engine.position import NETWORK_NUMBERS, Position, beside
from bot.ai.engine.tables import CENTRE, FIRST_LAVA, FIRST_SPECIAL, METEOR, RIM, STEP, VOLCANO

Rows: TypeAlias = NDArray[np.int16]
Scratch: TypeAlias = Any

MAX_ROWS = 2048
POOLS = 4
END_SPACE, END_GAP, END_NETWORK, END_BOARD, END_STAGE = range(-1, -6, -1)
_FAR = 7  # Stands for any greater distance. One more means out of reach.

# `lines` holds, by `64 * kind + space`, the longest route that arrives at each open space. The line that
# it belongs to follows at `_WHICH`, and by kind the most that one tile could add at `_SPLICE`.
_WHICH, _SPLICE = 128, 256

_block_sizes: list[int] = []


def _block(size: int) -> int:
    """Set aside rows for one feature, and return the first."""
    _block_sizes.append(int(size))
    return sum(_block_sizes[:-1])


_STAGE = _block(7 * 5)
_SPECIALS_LEFT = _block(7 * 4 * 2)
_HELD = _block(VOLCANO * 3)
_RULES = _block(4)

_SHAPE = _block(SHAPE.max() + 1)
_PLACE = _block(PLACE.max() + 1)
_JOINING_PIECES = _block(64)
_MEETING = _block(5 * 3 * 4 * 2)
_LINE_GAIN = _block(2 * 2 * 20)
_CRATER = _block(1)

_GAP_HALF = _block(APPROACH.max() + 1)
_GAP_MEETING = _block(5 * 2)
_GAP_LINE_GAIN = _block(2 * 20)

_END = _block(APPROACH.max() + 1)
_NETWORK = _block(13 * 2)
_OUTLETS = _block(4 * 7)
_NEIGHBOURS = _block(3 * 4 * 4)
_ROOM = _block(13)
_LINK = _block(2 * 4 * (_FAR + 2))
_RUNNING_COST = _block(24)
_LAKE = _block(16 * 2)
_LAKE_LEAKS = _block(8 * 2)

_MAIN = _block(13 * 13)
_LINKS_OF_COST = _block(_FAR * 8)
_TOTAL_COST = _block(40)
_SLACK = _block(32)
_LONGEST = _block(2 * 24)
_GROWING = _block(2 * 8 * 4)
_SECOND_LINE = _block(2 * 9 * (_FAR + 2))
_BEST_SPLICE = _block(2 * 12)
_CENTRE = _block(10 * 10)
_CORNER = _block(512)
_MARK = _block(16)
_TARGET = _block(3 * 12)

FEATURE_ROWS = sum(_block_sizes)
_MIRROR_3 = np.array([0, 4, 2, 6, 1, 5, 3, 7])


@inner
def _clip(number: int, top: int) -> int:
    return max(0, min(number, top))


@inner
def _describe_stage(position: Position, rows: Rows) -> int:
    drawing = not settled(position)
    may_spend = drawing and not position.special_spent
    specials = min(position.specials_left, position.rounds_left + may_spend)
    rows[0] = _STAGE + 5 * position.rounds_left + position.route_dice
    rows[1] = _SPECIALS_LEFT + 8 * position.rounds_left + 2 * specials + (may_spend and specials > 0)
    rows[2] = _RULES + 2 * position.lava_owed + position.revisit
    count = 3
    for piece in range(VOLCANO):
        counts = specials > 0 if FIRST_SPECIAL <= piece < FIRST_LAVA else drawing
        rows[count] = _HELD + 3 * piece + position.held[piece] - 1
        count += counts & (position.held[piece] > 0)
    rows[count] = END_STAGE
    return count + 1


@inner
def _describe_spaces(
    position: Position, rows: Rows, count: int, main: int, listed: Scratch, lines: Scratch
) -> int:
    """Describe spaces and gaps, and note in `lines` what `_describe_lines` needs."""
    met = scratch(64)  # The networks with exits that point at each space, as bits.
    lines[_SPLICE] = lines[_SPLICE + 1] = 0
    open_spaces = spaces = position.faced & position.empty
    while spaces:
        space = lowest_bit(spaces)
        spaces &= spaces - 1
        around, facing = position.around[space], wide(position.facing[space])
        rows[count] = _SHAPE + SHAPE[around]
        rows[count + 1] = _PLACE + PLACE[256 * space + PLAIN[around]]
        rows[count + 2] = _CRATER
        count += 2 + (position.craters >> space & 1)

        for kind in range(2):
            first = second = 0
            first_line = -1
            ends = facing >> 4 * kind & 15 & ~RIM[space]
            while ends:
                neighbour = space + STEP[lowest_bit(ends)]
                ends &= ends - 1
                reach, line = position.reach[kind, neighbour], position.line[kind, neighbour]
                if line != first_line:
                    second = max(second, min(first, reach))
                if reach > first:
                    first, first_line = reach, line
            lines[64 * kind + space], lines[_WHICH + 64 * kind + space] = first, first_line
            if first:
                gain = first + second + 1 - position.longest[kind]
                lines[_SPLICE + kind] = max(lines[_SPLICE + kind], gain)
                rows[count] = _LINE_GAIN + 40 * kind + 20 * (second > 0) + _clip(gain + 9, 19)
                count += 1

        networks = exitless = pieces = most = next_most = 0
        has_main = False
        ends = facing & 0xFF
        while ends:
            end = lowest_bit(ends)
            ends &= ends - 1
            network = position.touching[4 * space + (end & 3)]
            exits = position.size[network]
            if not exits:
                exitless += 1
                continue
            networks |= 1 << listed[network]
            has_main |= network == main
            most = max(most, exits)
            others = ends
            while others:
                other_end = lowest_bit(others)
                others &= others - 1
                other = position.touching[4 * space + (other_end & 3)]
                if other != network and position.size[other]:
                    # Highway, station or railway; straight or curved.
                    pieces |= 1 << 2 * ((end >> 2) + (other_end >> 2)) + ((end ^ other_end) & 1)
                    next_most = max(next_most, min(exits, position.size[other]))
        met[space] = networks
        meeting = (3 * count_bits(networks) + min(exitless, 2)) * 4 + min(next_most if pieces else most, 3)
        rows[count] = _MEETING + 2 * meeting + has_main
        rows[count + 1] = _JOINING_PIECES + pieces
        count += 1 + (pieces != 0)
        rows[count] = END_SPACE
        count += 1

        for side in (0, 3):  # The neighbours that have been described already.
            neighbour = space + STEP[side]
            if RIM[space] >> side & 1 or not open_spaces >> neighbour & 1:
                continue
            rows[count] = _GAP_HALF + APPROACH[4 * around + side]
            rows[count + 1] = _GAP_HALF + APPROACH[4 * position.around[neighbour] + (side ^ 2)]
            both = networks != 0 and met[neighbour] != 0
            rows[count + 2] = _GAP_MEETING + 2 * min(count_bits(networks | met[neighbour]), 4) + both
            count += 3
            for kind in range(2):
                here, there = 64 * kind + space, 64 * kind + neighbour
                if lines[here] and lines[there] and lines[_WHICH + here] != lines[_WHICH + there]:
                    gain = lines[here] + lines[there] + 2 - position.longest[kind]
                    rows[count] = _GAP_LINE_GAIN + 20 * kind + _clip(gain + 6, 19)
                    count += 1
            rows[count] = END_GAP
            count += 1
    return count


@inner
def _spread(spaces: int, empty: int) -> int:
    return spaces | beside(spaces) & empty


@inner
def _distance(spaces: int, goal: int, empty: int) -> int:
    """The fewest tiles that could join some empty spaces to others."""
    tiles = 1
    while not spaces & goal:
        wider = _spread(spaces, empty)
        if wider == spaces:
            return _FAR + 1
        spaces = wider
        tiles += 1
    return min(tiles, _FAR)


@inner
def _list_networks(position: Position, listed: Scratch, numbers: Scratch, outlets: Scratch) -> int:
    """List the networks and lakes that point at an empty space, each with those spaces, and count them.

    `listed` gets each one's place in the list, by its number. The main network comes first.
    """
    for number in range(NETWORK_NUMBERS):
        listed[number] = -1
    count = 0
    spaces = position.faced & position.empty
    while spaces:
        space = lowest_bit(spaces)
        spaces &= spaces - 1
        ends = wide(position.facing[space])
        while ends:
            number = position.touching[4 * space + (lowest_bit(ends) & 3)]
            ends &= ends - 1
            if listed[number] < 0:
                listed[number], numbers[count], outlets[count] = count, number, 0
                count += 1
            outlets[listed[number]] |= 1 << space
    main = weight = 0
    for index in range(count):
        own = 64 * position.size[numbers[index]] + count_bits(outlets[index])
        if own > weight and not _is_lake(position, numbers[index]):
            main, weight = index, own
    if main:
        numbers[0], numbers[main] = numbers[main], numbers[0]
        outlets[0], outlets[main] = outlets[main], outlets[0]
        listed[numbers[0]], listed[numbers[main]] = 0, main
    return count


@inner
def _is_lake(position: Position, number: int) -> bool:
    return bool(number & 1 & position.lakes >> (number >> 1))


@inner
def _plan_links(outlets: Scratch, waiting: int, empty: int, costs: Scratch) -> None:
    """Join the listed networks to the main one, nearest first, as Prim's algorithm does.

    Each gets in `costs` the tiles that its own link takes, plus 16 times the running total.
    """
    tree, running = outlets[0], 0
    while waiting:
        goal, others = 0, waiting
        while others:
            goal |= outlets[lowest_bit(others)]
            others &= others - 1
        reached, tiles = tree, 1
        while not reached & goal:
            wider = _spread(reached, empty)
            if wider == reached:  # Cut off: start another tree.
                reached, tiles, running = outlets[lowest_bit(waiting)], _FAR + 1, 64
                break
            reached, tiles = wider, min(tiles + 1, _FAR)
        others = waiting
        while others:
            index = lowest_bit(others)
            others &= others - 1
            if outlets[index] & reached:
                running += tiles
                costs[index] = tiles + 16 * running
                tree |= outlets[index]
                waiting &= ~(1 << index)
                if tiles > 1:  # The others may be nearer to this one.
                    break


@inner
def _describe_networks(
    position: Position, rows: Rows, count: int, numbers: Scratch, outlets: Scratch, network_count: int
) -> int:
    """Describe each network and lake, then begin the board's group with what it takes to join them."""
    costs, links_of_cost = scratch(64), scratch(16)
    with_exits = faced = shared = 0
    for index in range(network_count):
        if position.size[numbers[index]] and not _is_lake(position, numbers[index]):
            with_exits |= 1 << index
            shared |= faced & outlets[index]
            faced |= outlets[index]
    _plan_links(outlets, with_exits & ~1, position.empty, costs)
    for cost in range(_FAR + 2):
        links_of_cost[cost] = 0
    tiles_left = 4 * position.rounds_left + position.route_dice
    main_exits = position.size[numbers[0]] if with_exits else 0
    total_cost = within_reach = 0

    for index in range(network_count):
        number, own = numbers[index], outlets[index]
        size = position.size[number]
        spaces, end_count = own, 0
        while spaces:
            space = lowest_bit(spaces)
            spaces &= spaces - 1
            ends = wide(position.facing[space])
            while ends:
                side = lowest_bit(ends) & 3
                ends &= ends - 1
                rows[count] = _END + APPROACH[4 * position.around[space] + side]
                is_own = position.touching[4 * space + side] == number
                count += is_own
                end_count += is_own
        near = _spread(own, position.empty)
        nearby = _spread(near, position.empty)
        rows[count] = _ROOM + min(count_bits(nearby), 12)
        if _is_lake(position, number):
            rows[count + 1] = _LAKE + 2 * min(size, 15) + (size == position.largest_lake)
            rows[count + 2] = _LAKE_LEAKS + 2 * min(end_count, 7) + (position.leaks[number] > end_count)
            count += 3
        else:
            others = faced & ~own | shared if size else faced
            neighbours = 4 * min(count_bits(own & others), 2) + min(count_bits(near & ~own & others), 3)
            rows[count + 1] = _NETWORK + 2 * size + (index == 0)
            rows[count + 2] = _OUTLETS + 7 * min(size, 3) + min(count_bits(own), 6)
            rows[count + 3] = _NEIGHBOURS + 4 * neighbours + min(count_bits(nearby & ~near & others), 3)
            count += 4
            if index and size:
                cost, running = costs[index] & 15, costs[index] >> 4
                cut_off = running >= 64
                links_of_cost[cost] += 1
                total_cost += cost * (cost <= _FAR)
                within_reach += size * (not cut_off)
                rows[count] = _LINK + (4 * cut_off + min(size, 3)) * (_FAR + 2) + cost
                rows[count + 1] = _RUNNING_COST + _clip(tiles_left - running + 6, 23)
                count += 2
        rows[count] = END_NETWORK
        count += 1

    for cost in range(_FAR):
        rows[count + cost] = _LINKS_OF_COST + 8 * cost + min(links_of_cost[cost + 1], 7)
    count += _FAR
    rows[count] = _MAIN + 13 * main_exits + within_reach
    rows[count + 1] = _TOTAL_COST + min(total_cost, 39)
    rows[count + 2] = _SLACK + _clip(tiles_left - total_cost + 16, 31)
    return count + 3


@inner
def _describe_lines(position: Position, rows: Rows, count: int, lines: Scratch) -> int:
    """For each kind: the longest route, the best one that can still grow, and the best to join to it."""
    for kind in range(2):
        best = best_ends = best_line = second = second_ends = 0
        for is_first in (True, False):
            spaces = position.faced & position.empty
            while spaces:
                space = lowest_bit(spaces)
                spaces &= spaces - 1
                reach, line = lines[64 * kind + space], lines[_WHICH + 64 * kind + space]
                if is_first:
                    if reach > best:
                        best, best_ends, best_line = reach, 0, line
                    best_ends |= (reach == best) << space
                elif line != best_line:
                    if reach > second:
                        second, second_ends = reach, 0
                    second_ends |= (reach == second) << space
        apart = _distance(best_ends, second_ends, position.empty) if second else 0
        behind = _clip(position.longest[kind] - best, 7)
        rows[count] = _LONGEST + 24 * kind + min(position.longest[kind], 23)
        rows[count + 1] = _GROWING + 32 * kind + 4 * behind + (min(count_bits(best_ends), 3) if best else 0)
        rows[count + 2] = _SECOND_LINE + (9 * kind + _clip(second - behind, 8)) * (_FAR + 2) + apart
        rows[count + 3] = _BEST_SPLICE + 12 * kind + min(lines[_SPLICE + kind], 11)
        count += 4
    return count


@inner
def _describe_layout(position: Position, rows: Rows, count: int) -> int:
    """Which parts of the board are full, and what the next meteor threatens."""
    free_centre = CENTRE & position.empty & ~position.craters
    rows[count] = _CENTRE + 10 * count_bits(free_centre) + count_bits(free_centre & position.faced)
    count += 1
    for corner in range(4):
        shape = 0
        for step in range(3):
            row = position.empty >> 8 * (6 - step if corner & 1 else step)
            shape = 8 * shape + (_MIRROR_3[row >> 4 & 7] if corner & 2 else row & 7)
        rows[count] = _CORNER + shape
        count += 1
    if position.variant == METEOR and position.rounds_left:
        rows[count] = _MARK + 4 * abs((position.mark >> 3) - 3) + abs((position.mark & 7) - 3)
        count += 1
        for side in range(4):
            for distance in range(3):
                space = landing(position, side, distance + 1)
                if position.tile[space]:
                    target = 5 + count_bits(position.links[0, space] | position.links[1, space])
                else:
                    target = count_bits(position.facing[space])
                rows[count] = _TARGET + 12 * distance + target
                count += 1
    return count


@inner
def describe(position: Position, rows: Rows) -> None:
    """Fill in the groups. The whole board's comes last."""
    listed, numbers, outlets, lines = scratch(128), scratch(64), scratch(64), scratch(258)
    numbers[0] = outlets[0] = 0
    network_count = _list_networks(position, listed, numbers, outlets)
    count = _describe_stage(position, rows)
    count = _describe_spaces(position, rows, count, numbers[0], listed, lines)
    count = _describe_networks(position, rows, count, numbers, outlets, network_count)
    count = _describe_lines(position, rows, count, lines)
    rows[_describe_layout(position, rows, count)] = END_BOARD
