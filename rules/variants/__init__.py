"""The base game and its expansions, one module each."""

from rules.variants.base import BASE, Variant
from rules.variants.lava import LAVA
from rules.variants.meteor import METEOR

VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (BASE, LAVA, METEOR)}

__all__ = ["BASE", "LAVA", "METEOR", "VARIANTS", "Variant"]
