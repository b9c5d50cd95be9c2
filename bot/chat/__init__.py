"""All that knows Discord: commands, buttons, the private panel, posts and their wording."""
