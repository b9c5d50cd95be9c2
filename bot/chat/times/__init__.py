"""Typed times in Discord: suggestions, and asking what an unclear one means."""
