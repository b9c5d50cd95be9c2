"""Who is asking."""

import unicodedata
from dataclasses import dataclass

_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200e\u200f")


@dataclass(frozen=True, slots=True)
class Actor:
    user_id: int
    name: str
    channel_id: int
    guild_id: int | None = None
    parent_id: int | None = None
    """The channel that holds this thread."""
    in_private_thread: bool = False
    moderates_channel: bool = False
    moderates_server: bool = False
    organises: bool = False
    """They may run cups."""
    bot_absent: bool = False
    """The bot can answer here, but not post, edit a post or ping."""
    only_private_answers: bool = False
    """Discord shows this person alone even an answer that is meant for all."""


def clean_name(name: str, longest: int = 32, *, otherwise: str = "Player") -> str:
    """A display name without the characters that would reorder or break the text around it."""
    kept = (
        c
        for c in " ".join(name.split())
        if c not in _DIRECTION_MARKS and unicodedata.category(c) not in ("Cc", "Cs")
    )
    return "".join(kept).strip()[:longest] or otherwise
