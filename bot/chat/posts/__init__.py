"""What a channel sees of a game, and sending it there."""
