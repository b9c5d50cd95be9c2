"""Dice that many people play, each in their own time: the daily, and the dice of a past game."""
