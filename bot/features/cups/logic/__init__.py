"""What this feature does. It knows nothing of Discord."""
