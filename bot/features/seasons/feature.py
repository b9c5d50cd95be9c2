"""Where ratings, seasons and moderation meet the core."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat.buttons import Button
from bot.chat.feature import Feature, Section
from bot.chat.message import Message
from bot.chat.services import Services
from bot.features.seasons.commands import history, leaderboard, moderating  # noqa: F401
from bot.features.seasons.commands.members import check_podium
from bot.features.seasons.logic import ratings, seasons, tending
from bot.features.seasons.logic.work import TendServer
from bot.features.seasons.queries.moderation import Moderation
from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.queries.standings import Standings
from bot.features.seasons.screens.leaderboard import LEADERBOARD
from bot.features.seasons.screens.seasons import podium
from bot.features.seasons.values.seasons import PODIUM_TOPIC
from bot.host.actor import Actor
from bot.host.feature import Alarm, Due
from bot.host.games import Games
from bot.host.owed_work import OwedWork
from bot.model.events import FeaturePost
from bot.store.database import Transaction
from bot.store.models import StoredGame
from render.language import Language


class SeasonsFeature(Feature):
    async def alarms(self, games: Games, transaction: Transaction, due: Due) -> Iterable[Alarm]:
        # Deriving ratings can take far longer than a tick.
        games.owed_work += map(TendServer, await transaction.queries(Seasons).due(*due))
        return ()

    async def record_results(self, transaction: Transaction, game: StoredGame) -> None:
        if game.guild_id:
            await ratings.update_standings(transaction, game, game.guild_id)

    async def forget(self, games: Games, transaction: Transaction, user_id: int) -> None:
        await transaction.queries(Moderation).forget(user_id)
        await transaction.queries(Seasons).forget(user_id)
        await transaction.queries(Standings).forget(user_id)

    async def do(self, services: Services, games: Games, work: OwedWork) -> None:
        if isinstance(work, TendServer):
            if guild := services.client.get_guild(work.guild_id):
                await check_podium(games, guild)
            await tending.tend(games, work.guild_id)

    async def home_buttons(self, games: Games, actor: Actor, section: Section) -> list[Button]:
        return [LEADERBOARD] if section == Section.ME and actor.guild_id else []

    async def post(self, games: Games, language: Language, post: FeaturePost) -> Callable[[], Message] | None:
        if post.topic != PODIUM_TOPIC or not post.guild_id:
            return None
        return partial(podium, post.subject, await seasons.podium(games, post.guild_id, post.subject))


FEATURE = SeasonsFeature()
