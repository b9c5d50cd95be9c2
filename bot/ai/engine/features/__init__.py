"""Describe a position to the value function, as a list of features. Each is the number of a row of weights.

The features come in groups. There is a group for each *open* space (an empty one that something points at),
for each *gap* of two open spaces side by side, for the two longest lines of each kind, for each network or
lake that can still grow, and for the whole board. A negative number closes a group and names the pool that it
goes into. The first group is the stage of the game, which is added to every other group.

The functions that add features write them to `rows` from index `count`, and return the new count. To avoid a
branch, they often write an optional feature anyway, and advance the count only if it applies.
"""
