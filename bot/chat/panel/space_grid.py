"""Where each space's button goes: in the board's order, and where it was before the last move.

Three rows of buttons stand for the top, the middle and the bottom of the board, and a fourth takes any
overflow. A space that is no longer on offer leaves a greyed button, until another needs the place.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.chat.buttons import ROW
from rules import Space

ROWS = 3
_HOME_ROWS = (0, 0, 1, 1, 1, 2, 2)

Slots = list[Space | None]


class Place(NamedTuple):
    space: Space
    greyed: bool


def grid_of(offers: Iterable[Collection[Space]]) -> list[list[Place]]:
    """Lays out the spaces, given those on offer before and after each move. The last row is overflow."""
    slots, placed = _arranged(tuple(map(frozenset, offers)))
    rows: list[list[Place]] = [[] for _row in range(ROWS + 1)]
    for slot, there in enumerate(slots):
        if there is not None:
            rows[min(slot // ROW, ROWS)].append(Place(there, placed.get(there) != slot))
    grid: list[list[Place]] = []
    for index, row in enumerate(rows):
        # A row that has emptied keeps one button, or those above it would move.
        least = 1 if any(grid) and index < ROWS else 0
        while len(row) > least and row[-1].greyed:
            row.pop()
        grid.append(row)
    return grid


@lru_cache(maxsize=384)
def _arranged(offers: tuple[frozenset[Space], ...]) -> tuple[Sequence[Space | None], Mapping[Space, int]]:
    if not offers:
        return [None] * (ROWS * ROW), {}
    before, kept = _arranged(offers[:-1])
    slots, placed = [*before], {space: slot for space, slot in kept.items() if space in offers[-1]}
    for space in sorted(offers[-1] - {*placed}):
        _insert(slots, placed, space)
    return slots, placed


def _insert(slots: Slots, placed: dict[Space, int], space: Space) -> None:
    if len(placed) == len(slots):
        slots.append(None)
    after = max((slot for other, slot in placed.items() if other < space), default=-1)
    before = min((slot for other, slot in placed.items() if other > space), default=len(slots))
    home = _HOME_ROWS[space.row]

    def cost(slot: int) -> tuple[int, ...]:
        pushed = max(after - slot, slot - before, 0)
        return slot >= ROWS * ROW, pushed, slots[slot] != space, abs(slot // ROW - home)

    free = min(sorted({*range(len(slots))} - {*placed.values()}), key=cost)
    del slots[free]
    at = min(max(free, after), before) if free < after or free > before else free
    slots.insert(at, space)
    step = -1 if free < at else 1
    for other, slot in placed.items():
        placed[other] += step if min(free, at) <= slot <= max(free, at) else 0
    placed[space] = at
