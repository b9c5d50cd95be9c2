"""The rules of a turn on the fast board. A move is `64 * tile + space`."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.jit import compiled, inner, lowest_bit, wide
from bot.ai.engine.position import Position, Positions, beside, draw, rebuild
from bot.ai.engine.tables import (
    ALL_SPACES,
    FIRST_LAVA,
    FIRST_SPECIAL,
    FIRST_TILE,
    FIRST_WATER,
    FLOOD,
    LAVA,
    METEOR,
    PIECE_OF,
    RIM,
    RIVERS,
    SIDES,
    STEP,
    TILE_COUNT,
    VOLCANO,
)

Integers: TypeAlias = NDArray[np.int64]

MOVE_NUMBERS = 64 * TILE_COUNT
MAX_OPENINGS = 10
ANY_DIRECTION = 4


@inner
def _list_fits(position: Position, piece: int, spaces: int, moves: Integers, count: int) -> int:
    """Append every legal way to draw a piece on these spaces to `moves`, and return the new count."""
    anchors, alone = 0xF00 if piece >= FIRST_LAVA else 0x0FF, piece >= FIRST_WATER
    while spaces:
        space = lowest_bit(spaces)
        spaces &= spaces - 1
        facing = wide(position.facing[space])
        if position.tile[space]:  # Erasing a tile reopens its links, which `facing` leaves out.
            facing |= position.links[0, space] | position.links[1, space] << 4
        if facing & anchors or alone:
            clashes = (facing & 15) << 4 | facing >> 4 & 15
            if position.variant == RIVERS:
                clashes |= (facing >> 8) * 0x11 | clashes << 8 & 0xF00 | clashes << 4 & 0xF00
            for tile in range(FIRST_TILE[piece], FIRST_TILE[piece + 1]):
                moves[count] = 64 * tile + space
                count += ((SIDES[tile] & facing & anchors != 0) | alone) & (SIDES[tile] & clashes == 0)
    return count


@inner
def list_moves(position: Position, moves: Integers) -> tuple[int, bool, bool]:
    """Write the legal moves to `moves`.

    Return their number, whether the turn may end now, and whether the player is blocked: owes a lava die that
    fits on no empty space.
    """
    open_spaces = position.faced & position.empty
    count = wide(0)
    for piece in range(FIRST_SPECIAL):
        if position.held[piece]:
            count = _list_fits(position, piece, open_spaces, moves, count)
    may_end = True
    for index in range(count):
        if not position.craters >> (moves[index] & 63) & 1:
            may_end = False
            break
    if position.specials_left and not position.special_spent:
        for piece in range(FIRST_SPECIAL, FIRST_LAVA):
            if position.held[piece]:
                count = _list_fits(position, piece, open_spaces, moves, count)
    if position.variant >= RIVERS:
        for piece in range(FIRST_WATER, FLOOD):
            if position.held[piece]:
                count = _list_fits(position, piece, position.empty, moves, count)
    if position.variant != LAVA:
        return count, may_end, False

    before_lava, blocked = count, False
    for spaces in (open_spaces, ALL_SPACES & ~position.empty & ~position.lava):
        for piece in range(FIRST_LAVA, VOLCANO):
            if position.held[piece]:
                count = _list_fits(position, piece, spaces, moves, count)
        if count > before_lava or not position.lava_owed:
            break
        blocked = True
    lava_fits: bool = count > before_lava
    sites = position.empty & ~beside(position.lava)
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        moves[count] = 64 * FIRST_TILE[VOLCANO] + site
        count += 1
        if blocked and not lava_fits:
            lava_fits = _frees_lava(position, site)
    return count, may_end and not (position.lava_owed and lava_fits), blocked


@inner
def _frees_lava(position: Position, site: int) -> bool:
    """Whether a lava die would fit beside a new volcano, on an empty space or by erasing."""
    for side in range(4):
        if RIM[site] >> side & 1:
            continue
        space = site + STEP[side]
        facing = position.facing[space] | position.links[0, space] | position.links[1, space] << 4
        clashes = (facing & 15) << 4 | facing >> 4 & 15
        for tile in range(FIRST_TILE[FIRST_LAVA], FIRST_TILE[VOLCANO]):
            if (
                position.held[PIECE_OF[tile]]
                and SIDES[tile] >> 8 + (side ^ 2) & 1
                and not SIDES[tile] & clashes
            ):
                return True
    return False


@inner
def _spend_special(position: Position, piece: int) -> None:
    position.held[piece] = 0
    position.specials_left -= 1
    position.special_spent = 1


@inner
def make_move(position: Position, move: int) -> None:
    """Use up a move's die or special, record the move and draw its tile."""
    piece = PIECE_OF[move >> 6]
    if piece < FIRST_SPECIAL:
        position.held[piece] -= 1
        position.route_dice -= 1
    elif piece < FIRST_LAVA:
        _spend_special(position, piece)
    elif piece != VOLCANO:
        position.held[piece] -= 1
        position.lava_owed = 0
    position.moves[position.move_count] = move
    position.move_count += 1
    draw(position, move & 63, move >> 6)


@inner
def settled(position: Position) -> bool:
    """Whether every die that must be drawn has been."""
    return not (position.route_dice or position.lava_owed)


@inner
def end_turn(position: Position) -> None:
    """Discard the dice that were not drawn."""
    for piece in range(FLOOD):
        if not FIRST_SPECIAL <= piece < FIRST_LAVA:
            position.held[piece] = 0
    position.route_dice = position.lava_owed = 0


@inner
def landing(position: Position, side: int, distance: int) -> int:
    """The space that the next meteor would hit, flying `distance` spaces towards `side`."""
    space = wide(position.mark)
    while distance > 0 or position.craters >> space & 1:
        if RIM[space] >> side & 1:
            side ^= 2
        space += STEP[side]
        distance -= 1
    return int(space)


@compiled
def open_round(ended: Position, roll: Integers, openings: Positions) -> int:
    """Start the next round: write each position that drawing may begin from to `openings`, and count them.

    Only Meteor has more than one: a strike for each direction allowed, and a shield for each special left. A
    roll is four route pieces, then two of lava or water, or the meteor's direction and distance.
    """
    openings[0] = ended
    start = openings[0]
    start.rounds_left -= 1
    start.special_spent = start.move_count = 0
    start.route_dice = 4
    start.lava_owed = start.variant == LAVA
    for die in range(6 if start.variant == LAVA or start.variant >= RIVERS else 4):
        start.held[roll[die]] += 1
    if start.variant != METEOR:
        return 1

    strikes = count = 4 if roll[4] == ANY_DIRECTION else 1
    for piece in range(FIRST_SPECIAL, FIRST_LAVA):
        if start.specials_left and start.held[piece]:
            openings[count] = start
            _spend_special(openings[count], piece)
            count += 1
    for choice in range(strikes - 1, -1, -1):  # Backwards, since the first opening is `start` itself.
        openings[choice] = start
        struck = openings[choice]
        space = landing(struck, choice if roll[4] == ANY_DIRECTION else roll[4], roll[5])
        struck.tile[space] = 0
        struck.craters |= 1 << space
        struck.mark = space
        rebuild(struck)
    return count
