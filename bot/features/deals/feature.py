"""Where the daily and the same dice meet the core."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat.buttons import MAIN, Button, Rows, tap
from bot.chat.feature import Feature, ResultNote
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.services import Services
from bot.features.deals.commands import daily as daily_commands  # noqa: F401
from bot.features.deals.commands.dice_cards import DiceCards
from bot.features.deals.commands.same_dice import play_code
from bot.features.deals.logic import contests, daily
from bot.features.deals.logic.work import RankAttempt, RefreshCards, ScoreDaily
from bot.features.deals.queries.dailies import Dailies
from bot.features.deals.queries.same_dice import SameDice
from bot.features.deals.screens.daily import daily_post, result_line
from bot.features.deals.screens.same_dice import offers, outcome_buttons, outcome_line
from bot.host.actor import Actor
from bot.host.feature import Alarm, Due
from bot.host.games import Games
from bot.host.owed_work import OwedWork
from bot.host.play.locked_game import LockedGame
from bot.model.events import FeaturePost
from bot.model.game import GameView, Status
from bot.model.numbers import DAY
from bot.store import marks
from bot.store.database import Transaction
from render.language import Language
from rules.phrases import _


class Deals(Feature):
    async def alarms(self, games: Games, transaction: Transaction, due: Due) -> Iterable[Alarm]:
        servers = await transaction.queries(Dailies).servers_due(
            due.now // DAY,
            due.shard_count,
            due.shard_ids,
            due.limit,
            unless_playing=daily.day_in_grace(due.now),
        )
        return [Alarm(daily.owe_post, guild_id) for guild_id in servers]

    def work_after(self, locked: LockedGame) -> Iterable[OwedWork]:
        game = locked.game
        return (
            [RankAttempt(game.id)]
            if locked.status_before == Status.PLAYING and game.results and game.deal
            else []
        )

    async def tidy_up(self, transaction: Transaction, now: int) -> None:
        await transaction.queries(Dailies).forget_spent(now // DAY)

    async def forget(self, games: Games, transaction: Transaction, user_id: int) -> None:
        dailies, same_dice = transaction.queries(Dailies), transaction.queries(SameDice)
        if await transaction.games.daily_attempt(day := daily.today(games), user_id):
            await dailies.spend(day, user_id)
        for key in await same_dice.dice_attempted(user_id):
            await transaction.marks.add(marks.played(key), user_id)
        await dailies.forget(user_id)
        games.owed_work += map(RefreshCards, await same_dice.forget(user_id))

    async def do(self, services: Services, games: Games, work: OwedWork) -> None:
        match work:
            case ScoreDaily():
                await daily.score_as_expert(games, services.thinker, work.day)
            case RankAttempt():
                await contests.rank_attempt(games, work.game_id)
            case RefreshCards():
                cards = DiceCards(services.client, services.languages, services.work.post_sender.edit_cap)
                await cards.refresh(games, work.code)

    async def post(self, games: Games, language: Language, post: FeaturePost) -> Callable[[], Message] | None:
        if post.topic != daily.TOPIC:
            return None
        return partial(
            daily_post, language, post.subject, *await daily.podium(games, post.guild_id, post.subject - 1)
        )

    def result_rows(self, game: GameView) -> Rows:
        return offers(game)

    async def result_note(self, games: Games, actor: Actor, game: GameView) -> ResultNote:
        if game.day is not None:
            card = await daily.card(games, actor, game.id)
            share = Button(_("Share my card"), tap("share", game.id), MAIN)
            return ResultNote(result_line(card), [share] if card.ranked else [])
        if game.traits.dice_known:
            outcome = await contests.outcome(games, actor, game.id)
            return ResultNote(outcome_line(outcome, actor.user_id), outcome_buttons(outcome))
        return ResultNote()

    async def play_code(self, reply: Reply, code: str, note: str) -> bool:
        await play_code(reply, code, note)
        return True


FEATURE = Deals()
