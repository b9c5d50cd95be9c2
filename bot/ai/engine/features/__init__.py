"""Describe a position to the value function, as groups of rows of its weights.

There is a group for each empty space that something points at, for each *gap* of two such spaces side
by side, for the two longest lines of each kind and each network or lake that can still grow, and for the
whole board. A negative number closes a group and names the pool that it goes into. The first group is the
stage of the game, which colours all the others.
"""
