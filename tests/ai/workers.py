"""Workers for tests. At its own low priority, one could starve while other tests run."""

import sys


def worker_command(changes="", *, low_priority=False):
    keep_priority = "" if low_priority else "os.nice = lambda increment: 0"
    program = f"import os\nfrom bot.ai import worker\n{keep_priority}\n{changes}\nworker.main()"
    return (sys.executable, "-c", program)


REAL = {"command": worker_command(), "job_limit": 120, "wait_limit": 120}
"""The options for a Thinker that has the real engine."""
