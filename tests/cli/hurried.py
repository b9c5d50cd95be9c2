"""The command line, with a clock that runs 20 times as fast from the moment of a SIGUSR1."""

import signal
import time
from types import SimpleNamespace

from bot.cli import main
from bot.demo import table


def hurry(*_):
    since = time.time()
    table.time = SimpleNamespace(time=lambda: since + (time.time() - since) * 20)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, hurry)
    main()
