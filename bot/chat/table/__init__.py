"""A game in play: its status and controls, and starting a solo game."""
