"""The Discord bot, its command line and its computer players."""

__version__ = "2.0.0"
