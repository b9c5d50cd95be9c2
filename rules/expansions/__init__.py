"""The expansions, one module each. A module owns its tiles, moves, notation, effects and points."""

from rules.expansions.lakes import LAKES
from rules.expansions.lava import LAVA
from rules.expansions.meteor import METEOR
from rules.expansions.rivers import RIVERS
from rules.variant import register

register(LAVA)
register(METEOR)
register(RIVERS)
register(LAKES)
