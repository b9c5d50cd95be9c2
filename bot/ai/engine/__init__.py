"""The compiled player behind every level but `easy`. It runs on NumPy and Numba."""

from rules import BASE, LAKES, LAVA, METEOR, RIVERS

PLAYED = (BASE, LAVA, METEOR, RIVERS, LAKES)
"""The variants that the engine has rules and weights for. Importing this does not load Numba."""
