"""Cups: signing up, pairing each stage, running its tables in step, and the standings."""
