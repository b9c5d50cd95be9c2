"""A player's private panel: its screens, its taps, and typed moves."""
