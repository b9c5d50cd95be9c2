"""Learning the value function by self-play: `python -m bot.ai.train --help`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are too small to gain from threads.
