"""Times as people type them: lengths, starts, holidays, past days, quiet hours and zones.

`lexicon` puts typed words into English ones, and `reading` tries the languages in turn. `grammar` finds every
way to account for all the words. Each reader then returns the one meaning that is left, or raises `Unclear`.
"""
