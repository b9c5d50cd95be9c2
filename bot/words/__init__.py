"""Words that both the host and the chat use. `rules.phrases` says how a sentence is marked."""
