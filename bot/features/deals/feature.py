"""Where the daily and the same dice meet the core."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat.buttons import MAIN, Button, Rows, tap
from bot.chat.feature import Feature, ResultNote, Section
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.services import Services
from bot.features.deals.commands import daily as daily_commands  # noqa: F401
from bot.features.deals.commands import reminders as reminder_commands  # noqa: F401
from bot.features.deals.commands.same_dice import play_code
from bot.features.deals.logic import cards, contests, daily, daily_post, deals, finishing, reminders
from bot.features.deals.logic.codes import code_of
from bot.features.deals.logic.work import ScoreDaily, ShowResult
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.queries.reminders import Reminders
from bot.features.deals.screens.buttons import ENTER_A_CODE, PAST_DAILIES, REMIND_ME, STOP_REMINDERS
from bot.features.deals.screens.daily import result_line, server_post
from bot.features.deals.screens.reminders import direct_message
from bot.features.deals.screens.same_dice import card, comparison_buttons, comparison_line, offers
from bot.features.deals.values import UnknownCode
from bot.host.actor import Actor
from bot.host.feature import Alarm, Due
from bot.host.games import Games
from bot.host.owed_work import OwedWork
from bot.host.play.locked_game import LockedGame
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
        people = await transaction.queries(Reminders).due(due.now, due.limit)
        return [
            *(Alarm(daily_post.owe, guild_id) for guild_id in servers),
            *(Alarm(reminders.ring, user_id) for user_id in people),
        ]

    async def record_results(self, transaction: Transaction, game: StoredGame) -> None:
        await finishing.owe_edits(transaction, game)

    def work_after(self, locked: LockedGame) -> Iterable[OwedWork]:
        game = locked.game
        just_finished = locked.status_before == Status.PLAYING and game.results
        return [ShowResult(game.id)] if just_finished and game.deal else []

    async def forget(self, games: Games, transaction: Transaction, user_id: int) -> None:
        dailies, today = transaction.queries(Dailies), daily.today(games)
        # Yesterday's post is still kept current, and has the podium of the day before.
        servers = await dailies.servers_listing(user_id, range(today - 2, today + 1))
        await deals.forget_attempts(transaction, user_id)
        await reminders.forget(transaction, user_id)
        await dailies.forget(user_id)
        await contests.forget(games, transaction, user_id)
        await daily_post.refresh_all(games, transaction, servers)

    async def remove_barred(self, games: Games, guild_id: int, user_id: int) -> None:
        async with games.write() as transaction:
            await daily_post.refresh_all(games, transaction, [guild_id])

    async def do(self, services: Services, games: Games, work: OwedWork) -> None:
        match work:
            case ScoreDaily():
                await daily.score_as_expert(games, services.thinker, work.day)
            case ShowResult():
                await finishing.send_edits(games, work.game_id)

    async def post(self, games: Games, language: Language, post: FeaturePost) -> Callable[[], Message] | None:
        match post.topic:
            case daily_post.TOPIC if post.guild_id:
                return partial(
                    server_post, language, await daily_post.load(games, post.guild_id, post.subject)
                )
            case reminders.TOPIC:
                reminder, streak = (
                    await reminders.find(games, post.subject),
                    await daily.streak(games, post.subject),
                )
                return partial(direct_message, reminder, daily.today(games), streak)
            case cards.TOPIC:
                try:
                    return partial(card, await contests.ranking(games, code_of(post.subject)))
                except UnknownCode as refusal:  # Its last entrant has just been forgotten.
                    return partial(Message, refusal.reason)
        return None

    async def home_buttons(self, games: Games, actor: Actor, section: Section) -> list[Button]:
        match section:
            case Section.HOME:
                return [Button(_("Daily"), tap("daily"))]
            case Section.ME:
                reminded = await reminders.find(games, actor.user_id)
                return [PAST_DAILIES, ENTER_A_CODE, STOP_REMINDERS if reminded else REMIND_ME]
        return []

    def result_rows(self, games: Games, game: GameView) -> Rows:
        return offers(game, deals.last_closed_day(games.now()))

    async def result_note(self, games: Games, actor: Actor, game: GameView) -> ResultNote:
        if game.day is not None:
            own = await daily.card(games, actor, game.id)
            share = [Button(_("Share my card"), tap("share", game.id), MAIN)] if own.ranked else []
            remind = [] if await reminders.find(games, actor.user_id) else [REMIND_ME]
            return ResultNote(result_line(own), [*share, *remind])
        if game.traits.dice_known:
            found = await contests.compare(games, actor, game.id)
            return ResultNote(comparison_line(found, actor.user_id), comparison_buttons(found))
        return ResultNote()

    async def play_code(self, reply: Reply, code: str, note: str) -> bool:
        await play_code(reply, code, note)
        return True


FEATURE = DealsFeature()
