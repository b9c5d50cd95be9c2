"""Trying on Discord, over HTTP alone, each thing that the bot assumes."""
