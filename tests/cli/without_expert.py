"""The command line, with no expert. Scoring a daily would first compile it, which takes a minute."""

from functools import partial

from bot import app
from bot.ai.thinker import Thinker
from bot.cli import main

if __name__ == "__main__":
    app.Thinker = partial(Thinker, start_limit=0)
    main()
