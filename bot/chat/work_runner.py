"""Starting the work that commits leave: sending posts, moving panels and cups on, and thinking."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.ai.thinker import Thinker
from bot.chat.panel.live_panels import LivePanels
from bot.chat.posts.sender import PostSender
from bot.host.delivery import outbox
from bot.host.games import Games
from bot.host.owed_work import MovePanels, OwedWork, PlayComputers, SendPosts, TellOfHoliday
from bot.host.play import computers, holidays
from bot.model.errors import Damaged, Refused
from bot.workers.background_jobs import BackgroundJobs

log = logging.getLogger(__name__)

OWNERS_A_TICK = 200


class WorkRunner:
    def __init__(
        self,
        jobs: BackgroundJobs,
        post_sender: PostSender,
        thinker: Thinker,
        live_panels: LivePanels,
        feature_work: Callable[[Games, OwedWork], Awaitable[None]],
    ) -> None:
        self.jobs, self.post_sender, self.thinker = jobs, post_sender, thinker
        self.live_panels, self._feature_work = live_panels, feature_work

    def start(self, games: Games) -> None:
        """Starts, in the background, all the work that these games' commits have left."""
        while games.owed_work:
            work = games.owed_work.pop(0)
            self.jobs.start(work, partial(self._run, work, games.afresh()))

    async def start_due_posts(self, games: Games) -> None:
        """Starts sending the posts that are due: retries, delayed pings, and whatever a crash left."""
        # Those that wait for a slow channel are still due, and must not hide the others.
        due = map(SendPosts, await outbox.owners_due(games, len(self.jobs) + OWNERS_A_TICK))
        games.owed_work += [work for work in due if work not in self.jobs]
        self.start(games)

    async def _run(self, work: OwedWork, games: Games) -> None:
        try:
            match work:
                case SendPosts():
                    await self.post_sender.send(games, work.owner)
                case PlayComputers():
                    await computers.play_next(games, self.thinker, work.game_id)
                case TellOfHoliday():
                    await holidays.tell_games(games, work.user_id)
                case MovePanels():
                    await self.live_panels.round_closed(work.game_id, work.round)
                case _:
                    await self._feature_work(games, work)
        except Refused:
            pass  # The game's only player has asked to be forgotten.
        except Damaged as error:
            log.warning("%s", error)
        finally:
            self.start(games)
