"""Looking back on a game with the expert: reviews and replays."""
