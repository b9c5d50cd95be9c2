"""Lengths of time in words."""

from bot.model.numbers import DAY, HOUR, MINUTE
from rules.phrases import Phrase, _, _n, joined


def in_words(seconds: int) -> Phrase:
    """A length of time in words, exactly, where Babel's own would round. `read_pace` reads its English."""
    days, rest = (0, seconds) if seconds == DAY else divmod(seconds, DAY)
    hours, minutes = rest // HOUR, rest % HOUR // MINUTE
    parts = (
        days and _n("{count} day", "{count} days", days),
        hours and _n("{count} hour", "{count} hours", hours),
        minutes and _n("{count} minute", "{count} minutes", minutes),
        rest % MINUTE and _n("{count} second", "{count} seconds", rest % MINUTE),
    )
    return joined(" ", filter(None, parts)) or _("no time")
