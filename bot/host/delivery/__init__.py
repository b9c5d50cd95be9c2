"""Which posts and pings are owed, to whom and when."""
