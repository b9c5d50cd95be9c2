"""The compiled player behind every level but `easy`. Only this package imports NumPy and Numba."""

from rules import BASE, LAVA, METEOR

PLAYED = (BASE, LAVA, METEOR)
"""The variants that the engine has rules and weights for. Importing this does not load Numba."""
