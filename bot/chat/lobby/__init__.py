"""A lobby in Discord: its commands, its post and its editor."""
