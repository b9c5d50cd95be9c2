"""Where reviews, practice and progress meet the core."""

from collections.abc import Iterable

from bot.chat.buttons import Button, tap
from bot.chat.feature import Feature, ResultNote, Section
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.services import Services
from bot.chat.text import name_of
from bot.features.coach.commands import past_games, stats  # noqa: F401
from bot.features.coach.commands.practice import verdict
from bot.features.coach.logic import practice, progress, reviews, uploads
from bot.features.coach.logic.work import JudgeAttempt, ReviewNext
from bot.features.coach.queries.puzzles import Puzzles, Uploads
from bot.features.coach.queries.reviews import Reviews
from bot.features.coach.screens.practice import verdict_buttons, verdict_line
from bot.features.coach.screens.progress import head_to_head, milestones_line
from bot.host.actor import Actor
from bot.host.feature import Alarm, Due
from bot.host.games import Games
from bot.host.owed_work import OwedWork
from bot.host.play.locked_game import LockedGame
from bot.host.replay import rounds_played
from bot.model.game import GameView, Status
from bot.store.database import Transaction
from bot.store.models import StoredGame
from rules.phrases import _

NOTICED = 3
"""How many people, from the top, have their milestones under a table's results. All see their own."""


class Coach(Feature):
    async def record_results(self, transaction: Transaction, game: StoredGame) -> None:
        boards = [(game.id, seat.number) for seat in game.seats if seat.user_id and rounds_played(seat)]
        await transaction.queries(Reviews).enqueue(boards)

    async def alarms(self, games: Games, transaction: Transaction, due: Due) -> Iterable[Alarm]:
        if await transaction.queries(Reviews).next_due(due.now):
            games.owed_work.append(ReviewNext())
        return ()

    def work_after(self, locked: LockedGame) -> Iterable[OwedWork]:
        game = locked.game
        just_finished = locked.status_before == Status.PLAYING and game.status == Status.FINISHED
        return [JudgeAttempt(game.id)] if game.traits.one_turn and just_finished else []

    async def do(self, services: Services, games: Games, work: OwedWork) -> None:
        match work:
            case ReviewNext():
                await reviews.review_next(games, services.thinker)
            case JudgeAttempt():
                await practice.judge(games, services.thinker, work.game_id)

    async def tidy_up(self, transaction: Transaction, now: int) -> None:
        await transaction.queries(Reviews).trim_queue(reviews.LONGEST_QUEUE)
        await transaction.queries(Uploads).expire(now - uploads.KEPT_FOR)

    async def forget(self, games: Games, transaction: Transaction, user_id: int) -> None:
        await transaction.queries(Puzzles).forget(user_id)
        await transaction.queries(Uploads).forget(user_id)

    async def home_buttons(self, games: Games, actor: Actor, section: Section) -> list[Button]:
        match section:
            case Section.LEARN:
                return [Button(_("Practise"), tap("practise"))]
            case Section.ME:
                return [Button(_("Stats"), tap("stats")), Button(_("History"), tap("history", 0))]
        return []

    def result_buttons(self, game: GameView) -> list[Button]:
        if game.traits.one_turn:
            return [Button(_("Next puzzle"), tap("practise"))]
        return [Button(_("Review"), tap("review", game.id)), Button(_("Replay"), tap("replay", game.id))]

    async def result_lines(self, games: Games, game: GameView) -> list[str]:
        said = []
        people = sorted(
            (r for r in game.results if r.user_id), key=lambda r: (bool(r.forfeit), r.place, r.seat)
        )
        for result in people[:NOTICED]:
            if seat := game.seat_numbered(result.seat):
                name = name_of(seat, game) if len(game.seats) > 1 else ""
                said.append(milestones_line(await progress.milestones(games, result), name))
        if duel := await progress.duel(games, game):
            one, other, record = duel
            said.append(head_to_head(name_of(one, game), name_of(other, game), record))
        return [*filter(None, said)]

    async def result_note(self, games: Games, actor: Actor, game: GameView) -> ResultNote:
        if game.traits.one_turn:
            puzzle = await practice.tried_in(games, actor, game.id)
            if puzzle and puzzle.verdict:
                return ResultNote(
                    verdict_line(puzzle, puzzle.verdict), verdict_buttons(puzzle, puzzle.verdict)
                )
        for result in game.results:
            if result.user_id == actor.user_id:
                return ResultNote(milestones_line(await progress.milestones(games, result)))
        return ResultNote()

    async def result_screen(self, reply: Reply, game: GameView, note: str) -> Message | None:
        return await verdict(reply, game.id, note) if game.traits.one_turn else None


FEATURE = Coach()
