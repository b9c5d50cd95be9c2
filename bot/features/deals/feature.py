"""Where the daily and the same dice meet the core."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat.buttons import MAIN, Button, Rows, tap
from bot.chat.feature import Feature, ResultNote
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.services import Services
from bot.features.deals.commands import daily as daily_commands  # noqa: F401
from bot.features.deals.commands.same_dice import play_code
from bot.features.deals.logic import cards, contests, daily, deals
from bot.features.deals.logic.codes import code_of
from bot.features.deals.logic.work import ScoreDaily, ShowResult
from bot.features.deals.queries.contests import Contests
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.screens.daily import daily_post, result_line
from bot.features.deals.screens.same_dice import card, comparison_buttons, comparison_line, offers
from bot.host.actor import Actor
from bot.host.feature import Alarm, Due
from bot.host.games import Games
from bot.host.owed_work import OwedWork, SendPosts
from bot.host.play.locked_game import LockedGame
from bot.model.errors import Refused
from bot.model.events import FeaturePost
from bot.model.game import GameView, Status
from bot.model.numbers import DAY
from bot.store.database import Transaction
from bot.store.models import StoredGame
from render.language import Language
from rules.phrases import _


class DealsFeature(Feature):
    async def alarms(self, games: Games, transaction: Transaction, due: Due) -> Iterable[Alarm]:
        servers = await transaction.queries(Dailies).servers_due(
            due.now // DAY,
            due.shard_count,
            due.shard_ids,
            due.limit,
            unless_playing=daily.day_in_grace(due.now),
        )
        return [Alarm(daily.owe_post, guild_id) for guild_id in servers]

    async def record_results(self, transaction: Transaction, game: StoredGame) -> None:
        if game.deal:
            codes = await transaction.queries(Contests).codes_ranking(game.id)
            await cards.refresh(transaction, codes, game.results[0].finished_at)

    def work_after(self, locked: LockedGame) -> Iterable[OwedWork]:
        game = locked.game
        just_finished = locked.status_before == Status.PLAYING and game.results
        return [ShowResult(game.id)] if just_finished and game.deal else []

    async def forget(self, games: Games, transaction: Transaction, user_id: int) -> None:
        await deals.forget_attempts(transaction, user_id)
        await transaction.queries(Dailies).forget(user_id)
        await contests.forget(games, transaction, user_id)

    async def do(self, services: Services, games: Games, work: OwedWork) -> None:
        match work:
            case ScoreDaily():
                await daily.score_as_expert(games, services.thinker, work.day)
            case ShowResult():
                async with games.read() as transaction:
                    codes = await transaction.queries(Contests).codes_ranking(work.game_id)
                games.owed_work += [SendPosts(cards.owner_of(code)) for code in codes]

    async def post(self, games: Games, language: Language, post: FeaturePost) -> Callable[[], Message] | None:
        if post.topic == daily.TOPIC and post.guild_id:
            podium = await daily.podium(games, post.guild_id, post.subject - 1)
            return partial(daily_post, language, post.subject, *podium)
        if post.topic == cards.TOPIC:
            try:
                return partial(card, await contests.ranking(games, code_of(post.subject)))
            except Refused as refusal:  # Its last entrant has just been forgotten.
                return partial(Message, refusal.reason)
        return None

    def result_rows(self, game: GameView) -> Rows:
        return offers(game)

    async def result_note(self, games: Games, actor: Actor, game: GameView) -> ResultNote:
        if game.day is not None:
            own = await daily.card(games, actor, game.id)
            share = Button(_("Share my card"), tap("share", game.id), MAIN)
            return ResultNote(result_line(own), [share] if own.ranked else [])
        if game.traits.dice_known:
            found = await contests.compare(games, actor, game.id)
            return ResultNote(comparison_line(found, actor.user_id), comparison_buttons(found))
        return ResultNote()

    async def play_code(self, reply: Reply, code: str, note: str) -> bool:
        await play_code(reply, code, note)
        return True


FEATURE = DealsFeature()
