"""The extra features of Rivers and Lakes. A *body* is a river or a lake."""

from bot.ai.engine.features import blocks as block
from bot.ai.engine.features.blocks import END_NETWORK, FAR, Rows
from bot.ai.engine.jit import count_bits, inner, lowest_bit, wide
from bot.ai.engine.position import Position, beside
from bot.ai.engine.tables import ALL_SPACES, EXITS, FIRST_WATER, FLOOD, RIM, RIVERS, SPACES, STEP
from bot.ai.engine.water import all_water, faced_by, first_body, mouths

# Where a river can end: a space with an exit has no other side on the rim.
_ESTUARIES = sum(1 << space for space in SPACES if RIM[space]) - sum(1 << space for space, _, _ in EXITS)


@inner
def describe_water_dice(position: Position, rows: Rows, count: int) -> int:
    """Add the water dice in hand to the stage's group."""
    for piece in range(FIRST_WATER, FLOOD):
        rows[count] = block.WATER_HELD + 2 * (piece - FIRST_WATER) + position.held[piece] - 1
        count += int(position.held[piece] > 0)
    return count


@inner
def _tiles_to(spaces: int, goal: int, empty: int) -> int:
    """The fewest tiles that could join `spaces` to `goal`, or `FAR + 1` if `FAR` are not enough."""
    for tiles in range(1, FAR + 1):
        if spaces & goal:
            return tiles
        spaces |= beside(spaces) & empty
    return FAR + 1


@inner
def _within(spaces: int, steps: int, empty: int) -> int:
    """Count these spaces and the empty ones within `steps` of them."""
    for _ in range(steps):
        spaces |= beside(spaces) & empty
    return int(count_bits(spaces))


@inner
def _to_the_rim(spaces: int, empty: int) -> int:
    return _tiles_to(spaces, wide(_ESTUARIES), empty) if spaces else 0


@inner
def describe_shore(position: Position, rows: Rows, count: int, space: int) -> int:
    """Add features to the group of an empty space that water points at.

    For a river, they give its length and the distance to the rim. For a lake, they say what a tile there
    would join or flood.
    """
    facing, everywhere = wide(position.facing[space]), wide(ALL_SPACES)
    shore = lowest_bit(facing >> 8)
    body, network = first_body(position.wet, 1 << space + STEP[shore]), position.touching[4 * space + shore]
    place = 4 * abs((space >> 3) - 3) + abs((space & 7) - 3)
    rows[count] = block.WATER_PLACE + 2 * place + (count_bits(body) == position.water_points)
    if position.variant == RIVERS:
        tiles = _to_the_rim(1 << space, position.empty)
        rows[count + 1] = block.TO_THE_RIM + 2 * tiles + (mouths(position.wet, body) > 0)
        rows[count + 2] = block.RIVER_LENGTH + min(count_bits(body), 12)
        return count + 3
    count += 1
    ends = facing & 0xFF
    while ends:
        end = lowest_bit(ends)
        ends &= ends - 1
        other = position.touching[4 * space + (end & 3)]
        gained = 0 if other == network else 1 + min(position.size[other], 2)
        pier = (2 * (end >> 2) + ((end ^ shore) & 1)) * 4 + gained
        rows[count] = block.PIER + 2 * pier + (position.size[network] > 0)
        count += 1
    merges = faced_by(position.wet, ~body, wide(1)) >> space & 1
    merging = 4 * min(count_bits(facing >> 8), 2) + min(position.size[network], 3)
    rows[count] = block.MERGING + 2 * merging + merges
    near = beside(1 << space) & position.empty
    once, twice = faced_by(position.wet, everywhere, wide(1)), faced_by(position.wet, everywhere, wide(2))
    rows[count + 1] = block.FLOODS_BESIDE + 4 * count_bits(near & twice) + count_bits(near & once & ~twice)
    return count + 2


@inner
def describe_bodies(position: Position, rows: Rows, count: int) -> int:
    """Add a group for each river or lake."""
    wet, empty, is_river = position.wet, position.empty, position.variant == RIVERS
    spaces = all_water(wet)
    while spaces:
        body = first_body(wet, spaces)
        spaces &= ~body
        size, shores = count_bits(body), faced_by(wet, body, wide(1)) & empty
        behind = min(abs(size - position.water_points), 12)
        rows[count] = block.BODY_SIZE + min(size, 24)
        rows[count + 1] = block.BODY_BEHIND + behind
        rows[count + 2] = block.BODY_ROOM + min(_within(shores, wide(3), empty), 24)
        rows[count + 3] = block.TO_ANOTHER_BODY + _tiles_to(shores, faced_by(wet, ~body, wide(1)), empty)
        if is_river:
            rows[count + 4] = block.RIVER_ENDS + 3 * mouths(wet, body) + count_bits(shores)
            one_end = shores & -shores
            cost = _to_the_rim(one_end, empty) + _to_the_rim(shores & ~one_end, empty)
            rows[count + 5] = block.RIVER_COST + cost
            count += 6
        else:
            nearly = min(count_bits(faced_by(wet, body, wide(2)) & empty), 3)
            rows[count + 4] = block.SHORE + 4 * min(count_bits(shores), 8) + nearly
            count += 5
        rows[count] = END_NETWORK
        count += 1
    return count


@inner
def describe_all_water(position: Position, rows: Rows, count: int) -> int:
    """Add the water's points, area and number of bodies to the whole board's group."""
    spaces, bodies = all_water(position.wet), 0
    rows[count] = block.WATER_POINTS + min(position.water_points, 27)
    rows[count + 1] = block.WATER_AREA + min(count_bits(spaces), 27)
    while spaces:
        spaces &= ~first_body(position.wet, spaces)
        bodies += 1
    rows[count + 2] = block.BODIES + min(bodies, 4)
    return count + 3
