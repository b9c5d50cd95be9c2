"""Standings: ratings, seasons, the leaderboard, stats and history, and their moderation."""
