"""Several people doing everything that the bot offers, in a seeded random order."""
