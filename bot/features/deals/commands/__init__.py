"""This feature's commands and buttons, and its errands in Discord."""
