"""What the touch board needs from the rest of the bot. `bot.app` builds it."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from bot.ai.thinker import Thinker
from bot.host.board_keys import BoardKeys
from bot.host.games import Games
from render.language import Language
from rules import Longest, Turn
from rules.moves import Moves


@dataclass(frozen=True)
class WebServices:
    games: Games
    keys: BoardKeys
    thinker: Callable[[], Thinker]
    language_named: Callable[[str], Language]
    start_work: Callable[[Games], None]
    """Starts the posts and the thinking that a request's commits have left."""
    spending_a_hint: Callable[[int], AbstractContextManager[None]]
    """Counts a hint against the same allowance as the panel's."""
    hint_reason: Callable[[Turn, Moves, Longest], str]
    in_hand: set[asyncio.Task[Any]]
    """The requests being answered, which a shutdown waits for."""
