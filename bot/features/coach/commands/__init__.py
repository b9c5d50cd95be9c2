"""This feature's commands and buttons."""
