"""Workers for tests. At its own low priority, one could starve while other tests run."""

REAL = {"low_priority": False, "job_limit": 120, "wait_limit": 120}
"""The options for a Thinker that has the real engine."""
