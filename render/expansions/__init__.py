"""The art of each expansion, one module each."""

from render.expansions.base import Expansion
from render.expansions.lava import LavaArt
from render.expansions.meteor import MeteorArt
from rules import BASE, LAVA, METEOR, Variant

EXPANSIONS: dict[Variant, Expansion] = {BASE: Expansion(), LAVA: LavaArt(), METEOR: MeteorArt()}
