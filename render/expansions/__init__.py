"""The art of each expansion, one module each."""

from render.expansions.base import Art
from render.expansions.lakes import LakesArt
from render.expansions.lava import LavaArt
from render.expansions.meteor import MeteorArt
from render.expansions.rivers import RiversArt
from rules import LAKES, LAVA, METEOR, RIVERS, Variant

ARTS: dict[str, Art] = {
    LAVA.name: LavaArt(),
    METEOR.name: MeteorArt(),
    RIVERS.name: RiversArt(),
    LAKES.name: LakesArt(),
}
_PLAIN = Art()


def art_of(variant: Variant) -> Art:
    return ARTS.get(variant.name, _PLAIN)
