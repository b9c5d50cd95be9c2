"""Features of the networks and lava lakes that can still grow.

A network's *outlets* are the empty spaces that it points at. The *main* network is the one with most exits.
"""

from bot.ai.engine.features import blocks as block
from bot.ai.engine.features.blocks import (
    END_NETWORK,
    FAR,
    RINGS,
    Rows,
)
from bot.ai.engine.features.scratchpad import (
    OTHERS,
    Scratch,
    clip,
    spread,
    steps_to,
)
from bot.ai.engine.jit import count_bits, inner, lowest_bit, scratch, wide
from bot.ai.engine.patterns import APPROACH
from bot.ai.engine.position import NETWORK_NUMBERS, Position


@inner
def _is_lake(position: Position, number: int) -> bool:
    return bool(number & 1 & position.lakes >> (number >> 1))


@inner
def list_networks(position: Position, listed: Scratch, numbers: Scratch, outlets: Scratch) -> int:
    """List the networks and lakes that have outlets, the main network first, and return how many there are.

    `numbers` and `outlets` get each one's number and outlets. `listed` maps a number to its place in the
    list.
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
            end = lowest_bit(ends)
            ends &= ends - 1
            number = position.touching[4 * space + (end & 3)]
            if listed[number] < 0:
                listed[number], numbers[count] = count, number
                outlets[count] = outlets[64 + count] = outlets[128 + count] = outlets[192 + count] = 0
                count += 1
            outlets[listed[number]] |= 1 << space
            outlets[64 + 64 * (end >> 2) + listed[number]] |= 1 << space
    main = weight = 0
    for index in range(count):
        own = 64 * position.size[numbers[index]] + count_bits(outlets[index])
        if own > weight and not _is_lake(position, numbers[index]):
            main, weight = index, own
    if main:
        numbers[0], numbers[main] = numbers[main], numbers[0]
        for at in (0, 64, 128):
            outlets[at], outlets[at + main] = outlets[at + main], outlets[at]
        listed[numbers[0]], listed[numbers[main]] = 0, main
    return count


@inner
def measure_rings(
    position: Position, numbers: Scratch, outlets: Scratch, network_count: int, near: Scratch
) -> None:
    """Fill in `near`: the spaces within each distance of the main network, and of the others with exits."""
    for kind in range(2):
        main, others = outlets[64 + 64 * kind], 0
        for index in range(1, network_count):
            others |= outlets[64 + 64 * kind + index] * (position.size[numbers[index]] > 0)
        for ring in range(RINGS * kind, RINGS * kind + RINGS):
            near[ring], near[OTHERS + ring] = main, others
            main, others = spread(main, position.empty), spread(others, position.empty)


@inner
def _plan_links(outlets: Scratch, waiting: int, empty: int, costs: Scratch) -> None:
    """Estimate the tiles needed to join the `waiting` networks to the main one, by Prim's algorithm.

    Each network's entry in `costs` is the tiles for its own link, plus 16 times the total so far.
    """
    tree, running = outlets[0], 0
    while waiting:
        goal, others = 0, waiting
        while others:
            goal |= outlets[lowest_bit(others)]
            others &= others - 1
        reached, tiles = tree, 1
        while not reached & goal:
            wider = spread(reached, empty)
            if wider == reached:  # The rest cannot be reached, so start another tree.
                reached, tiles, running = outlets[lowest_bit(waiting)], FAR + 1, 64
                break
            reached, tiles = wider, min(tiles + 1, FAR)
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
def describe_networks(
    position: Position,
    rows: Rows,
    count: int,
    numbers: Scratch,
    outlets: Scratch,
    network_count: int,
    near: Scratch,
    notes: Scratch,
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
    for cost in range(FAR + 2):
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
            rows[count] = notes[space]
            count += notes[space] != 0
            ends = wide(position.facing[space])
            while ends:
                side = lowest_bit(ends) & 3
                ends &= ends - 1
                rows[count] = block.END + APPROACH[4 * position.around[space] + side]
                is_own = position.touching[4 * space + side] == number
                count += is_own
                end_count += is_own
        close = spread(own, position.empty)
        nearby = spread(close, position.empty)
        rows[count] = block.ROOM + min(count_bits(nearby), 12)
        if _is_lake(position, number):
            rows[count + 1] = block.LAKE + 2 * min(size, 15) + (size == position.largest_lake)
            rows[count + 2] = block.LAKE_LEAKS + 2 * min(end_count, 7) + (position.leaks[number] > end_count)
            count += 3
        else:
            others = faced & ~own | shared if size else faced
            neighbours = 4 * min(count_bits(own & others), 2) + min(count_bits(close & ~own & others), 3)
            rows[count + 1] = block.NETWORK + 2 * size + (index == 0)
            rows[count + 2] = block.OUTLETS + 7 * min(size, 3) + min(count_bits(own), 6)
            rows[count + 3] = block.NEIGHBOURS + 4 * neighbours + min(count_bits(nearby & ~close & others), 3)
            count += 4
            if index:
                highways, railways = outlets[64 + index], outlets[128 + index]
                alike = min(steps_to(highways, near, wide(0)), steps_to(railways, near, wide(RINGS)))
                unlike = min(steps_to(railways, near, wide(0)), steps_to(highways, near, wide(RINGS)))
                rows[count] = block.LINK_BY_KIND + 25 * min(size, 2) + 5 * alike + unlike
                count += 1
            if index and size:
                cost, running = costs[index] & 15, costs[index] >> 4
                cut_off = running >= 64
                links_of_cost[cost] += 1
                total_cost += cost * (cost <= FAR)
                within_reach += size * (not cut_off)
                rows[count] = block.LINK + (4 * cut_off + min(size, 3)) * (FAR + 2) + cost
                rows[count + 1] = block.RUNNING_COST + clip(tiles_left - running + 6, 23)
                count += 2
        rows[count] = END_NETWORK
        count += 1

    for cost in range(FAR):
        rows[count + cost] = block.LINKS_OF_COST + 8 * cost + min(links_of_cost[cost + 1], 7)
    count += FAR
    rows[count] = block.MAIN + 13 * main_exits + within_reach
    rows[count + 1] = block.TOTAL_COST + min(total_cost, 39)
    rows[count + 2] = block.SLACK + clip(tiles_left - total_cost + 16, 31)
    return count + 3
