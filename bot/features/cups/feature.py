"""Where cups meet the core."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat.buttons import Button
from bot.chat.feature import Feature, Section
from bot.chat.message import Message
from bot.chat.services import Services
from bot.chat.shortcuts import CUPS
from bot.features.cups.commands import managing, organising, playing  # noqa: F401
from bot.features.cups.commands.errands import CupRunner
from bot.features.cups.commands.options import rail_cup
from bot.features.cups.logic import bars, entries, finding, progress
from bot.features.cups.logic.work import RunCup
from bot.features.cups.queries import CupQueries
from bot.features.cups.screens.post import cup_post, standings_button
from bot.features.cups.values import CROWNING, STANDINGS
from bot.host.actor import Actor
from bot.host.feature import Alarm, Due
from bot.host.games import Games
from bot.host.owed_work import OwedWork
from bot.host.play.locked_game import LockedGame
from bot.model.events import FeaturePost
from bot.model.game import GameView
from bot.model.posts import Owner
from bot.store.database import Transaction
from render.language import Language


class Cups(Feature):
    commands = (rail_cup,)

    async def alarms(self, games: Games, transaction: Transaction, due: Due) -> Iterable[Alarm]:
        return [Alarm(progress.ring, cup.id) for cup in await transaction.queries(CupQueries).due(*due)]

    async def deadlines_moved(self, transaction: Transaction, game_ids: list[int], now: int) -> None:
        cups = await transaction.queries(CupQueries).among(game_ids)
        await transaction.posts.refresh_of([*map(Owner.cup, cups)], now)

    def work_after(self, locked: LockedGame) -> Iterable[OwedWork]:
        return [RunCup(locked.game.cup_id)] if locked.waits_for_other_tables and locked.game.cup_id else []

    async def withdraw(self, games: Games, user_id: int) -> None:
        await entries.forget(games, user_id)

    async def remove_barred(self, games: Games, guild_id: int, user_id: int) -> None:
        await bars.remove_barred(games, guild_id, user_id)

    async def are_rivals(self, transaction: Transaction, guild_id: int, one: int, other: int) -> bool:
        return await bars.are_rivals(transaction, guild_id, one, other)

    async def do(self, services: Services, games: Games, work: OwedWork) -> None:
        if isinstance(work, RunCup):
            await CupRunner(services.client, services.languages, services.let_taps_pass).run(
                games, work.cup_id
            )

    async def post(self, games: Games, language: Language, post: FeaturePost) -> Callable[[], Message] | None:
        if post.topic not in (STANDINGS, CROWNING):
            return None
        return partial(cup_post, language, post.topic, await finding.showing(games, post.subject))

    async def home_buttons(self, games: Games, actor: Actor, section: Section) -> list[Button]:
        if section != Section.HOME or not actor.guild_id or actor.bot_absent:
            return []
        # An organiser opens the first cup from there. A card for nobody in particular is pinned for good.
        always = actor.organises or not actor.user_id
        return [CUPS] if always or await finding.server_has_cups(games, actor.guild_id) else []

    def result_buttons(self, game: GameView) -> list[Button]:
        return [standings_button(game.cup_id)] if game.cup_id else []


FEATURE = Cups()
