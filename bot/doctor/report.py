"""The outcome of each check, said as soon as it is known."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Literal

import aiohttp
import discord

from bot.chat.time_limit import finish_by

PATIENCE = 45
"""Seconds for one check. discord.py takes 25 to give up on a server's errors."""

Verdict = Literal["ok", "WARNING", "FAULT", "skipped"]

_MENDS = {
    10003: "Check the id: turn on Developer Mode, right-click the channel, and choose Copy Channel ID.",
    30008: "Delete some on the application's Emojis page.",
    50001: "Invite the bot to the server, and give it View Channel. In a private thread, mention it.",
    50013: "Give the bot the permissions that its invite link asks for, in this channel's own settings too.",
    50035: "Discord no longer takes what this release sends. Upgrade the bot, or report this line.",
    160005: "Unlock the thread, or name another channel.",
    160006: "Archive some of the server's threads.",
    200000: "Exempt the bot's role from the server's AutoMod rules.",
    400001: "Discord has limited uploads in this server. Ask its support, or use another server.",
}
_OUTAGE = "Check this machine's network and https://discordstatus.com, and try again."


class Fault(Exception):
    """What is wrong, and how to mend it."""


class Doubt(Exception):
    """The bot works, but not as well as it might."""


class Report:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self.counts: Counter[Verdict] = Counter()

    def note(self, verdict: Verdict, name: str, text: str) -> None:
        self.counts[verdict] += 1
        self._say(f"{verdict:<8}{name}: {' '.join(text.split())}")

    async def check(self, name: str, attempt: Callable[[], Awaitable[str]]) -> bool:
        """False on a fault. An attempt says what it found, or raises."""
        verdict: Verdict = "FAULT"
        try:
            text = await finish_by(asyncio.get_running_loop().time() + PATIENCE, attempt)
            verdict = "ok"
        except Doubt as doubt:
            verdict, text = "WARNING", str(doubt)
        except Fault as fault:
            text = str(fault)
        except discord.HTTPException as error:
            mend = _MENDS.get(error.code, _OUTAGE if error.status >= 429 else "Report this line.")
            text = f"Discord answered {error.status}, code {error.code}: {error.text[:300]}. {mend}"
        except TimeoutError:
            text = f"Discord did not answer in {PATIENCE} s. {_OUTAGE}"
        except (aiohttp.ClientError, OSError) as error:
            text = f"Discord cannot be reached: {error}. {_OUTAGE}"
        self.note(verdict, name, text)
        return verdict != "FAULT"
