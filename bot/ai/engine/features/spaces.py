"""Features of the open spaces, and of the gaps that two of them make."""

from bot.ai.engine.features import blocks as block
from bot.ai.engine.features.blocks import (
    END_GAP,
    END_SPACE,
    RINGS,
    Rows,
)
from bot.ai.engine.features.scratchpad import (
    ARRIVALS,
    OTHERS,
    SOURCE,
    SPLICE,
    WHICH,
    Scratch,
    clip,
    note,
    spread,
    steps_to,
)
from bot.ai.engine.features.water import describe_shore
from bot.ai.engine.jit import count_bits, inner, lowest_bit, scratch, wide
from bot.ai.engine.patterns import APPROACH, PLACE, PLAIN, SHAPE, SUITED
from bot.ai.engine.position import Position
from bot.ai.engine.tables import FIRST_LAVA, FIRST_SPECIAL, RIM, RIVERS, STEP

_ROUTE_DICE = (1 << FIRST_SPECIAL) - 1


@inner
def _pieces_in_hand(position: Position) -> int:
    """A bit for each route die still to be drawn, and for each special that may yet be."""
    pieces = 0
    for piece in range(FIRST_LAVA):
        pieces |= (position.held[piece] > 0) << piece
    if not position.specials_left or (position.special_spent and not position.rounds_left):
        pieces &= _ROUTE_DICE
    return pieces


@inner
def describe_spaces(
    position: Position,
    rows: Rows,
    count: int,
    main: int,
    listed: Scratch,
    outlets: Scratch,
    near: Scratch,
    lines: Scratch,
    notes: Scratch,
) -> int:
    """Add a group for each open space and each gap, and fill in `lines` and `notes` for later groups."""
    met = scratch(64)  # The networks with exits that point at each space, as bits.
    lines[SPLICE] = lines[SPLICE + 1] = lines[ARRIVALS] = lines[ARRIVALS + 1] = 0
    in_hand, drawing = _pieces_in_hand(position), position.route_dice > 0
    suited_once = suited_twice = joining = lengthening = 0
    open_spaces = spaces = position.faced & position.empty
    while spaces:
        space = lowest_bit(spaces)
        spaces &= spaces - 1
        around, facing = position.around[space], wide(position.facing[space])
        rows[count] = block.SHAPE + SHAPE[around]
        rows[count + 1] = block.PLACE + PLACE[256 * space + PLAIN[around]]
        rows[count + 2] = block.CRATER
        count += 2 + (position.craters >> space & 1)
        if facing >> 8 and position.variant >= RIVERS:
            count = describe_shore(position, rows, count, space)

        lengthens = False
        for kind in range(2):
            first = second = source = 0
            first_line = -1
            ends = facing >> 4 * kind & 15 & ~RIM[space]
            while ends:
                neighbour = space + STEP[lowest_bit(ends)]
                ends &= ends - 1
                reach, line = position.reach[kind, neighbour], position.line[kind, neighbour]
                if line != first_line:
                    second = max(second, min(first, reach))
                if reach > first:
                    first, first_line, source = reach, line, neighbour
            lines[64 * kind + space], lines[WHICH + 64 * kind + space] = first, first_line
            if first:
                gain = first + second + 1 - position.longest[kind]
                lengthens |= gain > 0
                lines[SOURCE + 64 * kind + space] = source
                lines[ARRIVALS + kind] |= 1 << space
                lines[SPLICE + kind] = max(lines[SPLICE + kind], gain)
                rows[count] = block.LINE_GAIN + 40 * kind + 20 * (second > 0) + clip(gain + 9, 19)
                count += 1

        networks = exitless = pieces = most = next_most = main_kinds = at_stake = 0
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
            main_kinds |= (network == main) << (end >> 2)
            at_stake += exits * ((network != main) & (outlets[listed[network]] == 1 << space))
            most = max(most, exits)
            others = ends
            while others:
                other_end = lowest_bit(others)
                others &= others - 1
                other = position.touching[4 * space + (other_end & 3)]
                if other != network and position.size[other]:
                    # The piece that would join them: highway, station or railway, straight or curved.
                    pieces |= 1 << 2 * ((end >> 2) + (other_end >> 2)) + ((end ^ other_end) & 1)
                    next_most = max(next_most, min(exits, position.size[other]))
        met[space] = networks
        has_main, joins = main_kinds != 0, pieces != 0
        meeting = (3 * count_bits(networks) + min(exitless, 2)) * 4 + min(next_most if pieces else most, 3)
        rows[count] = block.MEETING + 2 * meeting + has_main
        rows[count + 1] = block.JOINING_PIECES + pieces
        count += 1 + joins

        suited = wide(SUITED[around])
        suited_twice |= suited_once & suited
        suited_once |= suited
        joining |= suited * joins
        lengthening |= suited * lengthens
        clean, exact = suited & in_hand, suited >> 16 & in_hand
        dice = (clean & _ROUTE_DICE != 0) + 2 * (exact & _ROUTE_DICE != 0)
        specials = (clean > _ROUTE_DICE) + 2 * (exact > _ROUTE_DICE)
        if not drawing:  # Between turns, any die may be rolled next.
            dice = (suited & _ROUTE_DICE != 0) + 2 * (suited >> 16 & _ROUTE_DICE != 0)
        hand = dice + 4 * specials + 16 * drawing + 32 * lengthens
        notes[space] = joins * (block.JOIN + hand + 64 * has_main + 128 * (next_most > 1))
        rows[count] = block.IN_HAND + hand + 64 * joins
        rows[count + 1] = block.AT_STAKE + 4 * min(at_stake, 3) + has_main * min(count_bits(outlets[0]), 3)
        room = spread(spread(1 << space, position.empty), position.empty)
        rows[count + 2] = block.SPACE_ROOM + 6 * count_bits(room) + min(count_bits(room & open_spaces) - 1, 5)
        kinds = 4 + main_kinds if has_main else (facing & 0x0F != 0) + 2 * (facing & 0xF0 != 0)
        highways = steps_to(1 << space, near, OTHERS * has_main)
        railways = steps_to(1 << space, near, OTHERS * has_main + RINGS)
        rows[count + 3] = block.DISTANCES + 25 * kinds + 5 * highways + railways
        rows[count + 4] = END_SPACE
        count += 5

        for side in (0, 3):  # The neighbours that have been described already.
            neighbour = space + STEP[side]
            if RIM[space] >> side & 1 or not open_spaces >> neighbour & 1:
                continue
            rows[count] = block.GAP_HALF + APPROACH[4 * around + side]
            rows[count + 1] = block.GAP_HALF + APPROACH[4 * position.around[neighbour] + (side ^ 2)]
            both = networks != 0 and met[neighbour] != 0
            rows[count + 2] = block.GAP_MEETING + 2 * min(count_bits(networks | met[neighbour]), 4) + both
            count += 3
            for kind in range(2):
                here, there = 64 * kind + space, 64 * kind + neighbour
                if lines[here] and lines[there] and lines[WHICH + here] != lines[WHICH + there]:
                    gain = lines[here] + lines[there] + 2 - position.longest[kind]
                    rows[count] = block.GAP_LINE_GAIN + 20 * kind + clip(gain + 6, 19)
                    count += 1
            rows[count] = END_GAP
            count += 1

    usable = (in_hand if drawing else in_hand | _ROUTE_DICE) & (_ROUTE_DICE | joining)
    while usable:
        piece = lowest_bit(usable)
        usable &= usable - 1
        uses = (suited_once >> piece & 1) + 2 * (suited_twice >> piece & 1) + 4 * (joining >> piece & 1)
        uses += 8 * (lengthening >> piece & 1) + 16 * (suited_once >> 16 + piece & 1)
        note(notes, block.USES + 64 * piece + 32 * drawing + uses)
    return count
