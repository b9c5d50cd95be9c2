"""Learning the value function by self-play: `python -m bot.ai.train --help`."""
