"""What players see. Each screen turns game state into a Message, off the event loop."""
