"""The compiled player behind `normal` and `expert`. Only this package imports NumPy and Numba."""
