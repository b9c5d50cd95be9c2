"""The Discord bot, its command line and its computer players."""

__version__ = "1.1.0"
