"""The expansions, one module each. A module owns its tiles, moves, notation, effects and points."""

from rules.expansions.lava import LAVA
from rules.expansions.meteor import METEOR
from rules.variant import register

register(LAVA)
register(METEOR)
