"""Slow work, kept off the event loop: a process to run it in, and a fair queue to wait in."""
