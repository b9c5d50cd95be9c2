"""Streaks: days in a row on which someone finished the daily in time to rank."""

from collections.abc import Collection


def run_ending_on(day: int, played: Collection[int]) -> int:
    """How many days in a row were played, up to and including this one."""
    return next(back for back in range(len(played) + 1) if day - back not in played)
