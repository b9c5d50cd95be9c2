"""What belongs to no one game: help, a person's settings and games, and a server's settings."""
