"""The art of each expansion, one module each."""

from render.expansions.base import Art
from render.expansions.lava import LavaArt
from render.expansions.meteor import MeteorArt
from rules import LAVA, METEOR, Variant

ARTS: dict[str, Art] = {LAVA.name: LavaArt(), METEOR.name: MeteorArt()}
_PLAIN = Art()


def art_of(variant: Variant) -> Art:
    return ARTS.get(variant.name, _PLAIN)
