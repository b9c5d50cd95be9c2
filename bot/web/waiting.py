"""Pages that wait for their game to change.

One query a second covers them all. It reads the database, so it also sees what other processes do.
"""

import asyncio
import logging
import random
from dataclasses import dataclass, field
from itertools import islice

from bot.host.games import Games
from bot.host.play.versions import current_versions
from bot.model.errors import StoreError

log = logging.getLogger(__name__)

CHECK_EVERY = 1
LONGEST_WAIT = 25
"""Seconds. Heroku's router drops a request that is silent for 30."""
MOST_WAITING, MOST_TABS = 5000, 8
"""People with a page waiting in one process, and pages for each of them."""
_GAMES_A_QUERY = 500


@dataclass
class _Page:
    game_id: int
    version: str
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class WaitingPages:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._pages: dict[int, dict[str, _Page]] = {}
        """By person, and then by the name that each browser tab gives itself."""
        self._checking: asyncio.Task[None] | None = None
        self._closed = False

    def has_room(self, user_id: int, tab: str) -> bool:
        if tabs := self._pages.get(user_id):
            return tab in tabs or len(tabs) < MOST_TABS
        return len(self._pages) < MOST_WAITING

    async def wait(self, user_id: int, tab: str, game_id: int, version: str) -> str:
        """Waits until a game's version is no longer this one, for `LONGEST_WAIT` at most, and returns it."""
        if self._closed:
            return version
        tabs = self._pages.setdefault(user_id, {})
        if earlier := tabs.get(tab):
            earlier.woken.set()
        page = tabs[tab] = _Page(game_id, version)
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._keep_checking())
        # At random, so that pages which were woken together do not keep coming back together.
        timer = asyncio.get_running_loop().call_later(LONGEST_WAIT * random.uniform(0.7, 1), page.woken.set)
        try:
            await page.woken.wait()
            return page.version
        finally:
            timer.cancel()
            if tabs.get(tab) is page:
                del tabs[tab]
                if not tabs:
                    del self._pages[user_id]

    def note_shown(self, user_id: int, tab: str, game_id: int, version: str) -> None:
        """Notes that a tab has been sent this version, so that its own moves do not wake it."""
        if (page := self._pages.get(user_id, {}).get(tab)) and page.game_id == game_id:
            page.version = version

    async def close(self) -> None:
        """Lets every page go, and waits for the query under way."""
        self._closed = True
        for tabs in self._pages.values():
            for page in tabs.values():
                page.woken.set()
        if self._checking:
            await self._checking

    async def _keep_checking(self) -> None:
        while self._pages:
            await asyncio.sleep(CHECK_EVERY)
            try:
                await self._check()
            except StoreError as error:
                log.debug("Open pages keep waiting. %s", error)  # The tick reports an outage.

    async def _check(self) -> None:
        waiting = iter([(user, page) for user, tabs in self._pages.items() for page in tabs.values()])
        while some := [(user, page, page.version) for user, page in islice(waiting, _GAMES_A_QUERY)]:
            versions = await current_versions(self._games, {page.game_id for _user, page, _shown in some})
            for user_id, page, shown in some:
                # A page that moved during the query is newer than the query's answer.
                if page.version == shown != (version := versions.get((page.game_id, user_id), "")):
                    page.version = version
                    page.woken.set()
