"""What can happen at a table: lobbies, turns, deadlines and standings. Knows nothing of Discord."""
