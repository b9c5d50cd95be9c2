"""Try again and Practise. A try is a private game of one turn, and each person has one such game at most."""

from dataclasses import dataclass, replace

from bot.ai.review import RoundReview, whole_turns
from bot.ai.thinker import Thinker
from bot.features.coach.logic import dice_in_play, reviews
from bot.features.coach.logic.past_games import PastBoard, require_reviewable
from bot.features.coach.logic.uploads import Paper
from bot.features.coach.queries.puzzles import Puzzles
from bot.features.coach.values import Position, Puzzle, Verdict
from bot.features.deals.logic.deals import last_closed_day
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lobby.opening import new_game
from bot.host.replay import record_of
from bot.model.errors import Refused
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.workers.process import WorkerUnavailable
from rules import BASE, VARIANTS, Longest, Record, read_moves, write_moves
from rules.game import Rounds, replay
from rules.phrases import _

COMES_BACK_AFTER = 3 * DAY
_STARTER_ROUNDS = 3, 6
"""The first and last rounds that a puzzle from the computers' play may be in."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A puzzle's latest try, beside the expert's turn."""

    puzzle: Puzzle
    verdict: Verdict
    judged: RoundReview
    text_boards: bool


def _position(record: Record, index: int, round: int) -> Position:
    if not 1 <= round <= len(whole_turns(record, index)):
        raise Refused(_("That board has no round {round} to try again.", round=round))
    return reviews.position_in(record, index, round)


async def try_round(games: Games, actor: Actor, past: PastBoard, round: int) -> Puzzle:
    """Starts a try at one round of a finished game."""
    require_reviewable(past.game)
    position, seat = _position(past.record, past.index, round), past.seat
    own = past.review if past.own and round not in seat.stand_ins else None
    lost = own.rounds[round - 1].lost if own else None
    puzzle = Puzzle(actor.user_id, position, games.now(), past.game.id, seat=seat.number, first_lost=lost)
    return await _start(games, actor, puzzle)


async def try_paper_round(games: Games, actor: Actor, paper: Paper, seat: int, round: int) -> Puzzle:
    """Starts a try at one round of an uploaded record."""
    position, review = _position(paper.record, paper.index_of(seat), round), paper.reviews.get(seat)
    lost = review.rounds[round - 1].lost if review else None
    puzzle = Puzzle(actor.user_id, position, games.now(), upload=paper.key, seat=seat, first_lost=lost)
    return await _start(games, actor, puzzle)


async def try_once_more(games: Games, actor: Actor, key: str) -> Puzzle:
    return await _start(games, actor, await _puzzle(games, actor, key))


async def next_puzzle(games: Games, thinker: Thinker, actor: Actor) -> Puzzle:
    """Goes back to an unfinished try, or else starts a failed puzzle that is due, or the costliest new one.

    Someone with none of those gets a position from a computer's game.
    """
    await reviews.queue_latest(games, actor.user_id)
    async with games.read() as transaction:
        puzzles, now = transaction.queries(Puzzles), games.now()
        open_games = await transaction.games.open_for(actor.user_id)
        in_hand = [
            await puzzles.tried_in(actor.user_id, game.id) for game in open_games if game.traits.one_turn
        ]
        due = await puzzles.due(actor.user_id, now, last_closed_day(now))
    due.sort(key=lambda puzzle: (not puzzle.failed, -(puzzle.first_lost or 0), puzzle.key))
    for puzzle in filter(None, (*in_hand, *due)):
        if not dice_in_play.game_on(puzzle.position.variant, puzzle.position.rolls, open_games):
            return await _start(games, actor, puzzle)
    return await _start(
        games, actor, Puzzle(actor.user_id, await _computers_position(games, thinker, actor), now)
    )


async def _computers_position(games: Games, thinker: Thinker, actor: Actor) -> Position:
    """The middle of a game that the normal computer plays on fresh dice."""
    game = Rounds.start(BASE)
    for _round in range(1, games.dice.randint(*_STARTER_ROUNDS)):
        game = game.open_round(BASE.roll(games.dice))
        thought = await thinker.finish_turn(game.turn(0), Level.NORMAL, Longest.CLASSIC, asker=actor.user_id)
        game = game.with_turn(0, thought.turn).close_round()
    rolls = tuple(map(str, (*game.rolls, BASE.roll(games.dice))))
    return Position(
        BASE.name, Longest.CLASSIC, rolls, tuple(write_moves(turn.moves) for turn in game.turns[0])
    )


async def _start(games: Games, actor: Actor, wanted: Puzzle) -> Puzzle:
    """Opens a game on a puzzle, in place of the person's last. An unfinished try at it is kept instead."""
    async with games.change() as changes:
        transaction, position = changes.transaction, wanted.position
        puzzles = transaction.queries(Puzzles)
        await transaction.people.lock(actor.user_id)  # A doubled tap waits here.
        open_games = await transaction.games.open_for(actor.user_id)
        dice_in_play.require_free(position.variant, position.rolls, open_games)
        known = await puzzles.get(actor.user_id, wanted.key) or wanted
        puzzle = replace(wanted, due_at=known.due_at, failed=known.failed, attempt_id=known.attempt_id)
        if any(game.id == puzzle.attempt_id for game in open_games):
            return puzzle
        for game_id in {
            *await puzzles.attempts(actor.user_id),
            *(g.id for g in open_games if g.traits.one_turn),
        }:
            await transaction.games.delete(game_id)
        await puzzles.drop_attempts(actor.user_id)
        attempt_id = await _open_game(changes, actor, position)
        puzzle = replace(puzzle, attempt_id=attempt_id, verdict=None, used_at=changes.now)
        await puzzles.save(puzzle)
        await puzzles.trim(actor.user_id, reviews.PUZZLES_KEPT)
    return puzzle


async def _open_game(changes: GameChanges, actor: Actor, position: Position) -> int:
    """A game whose earlier rounds are filled in, and whose deal ends with the round that is open."""
    options = Options(variant=position.variant, longest=position.longest, seats=1)
    game = (await new_game(changes, actor, Kind.PRACTICE, options)).game
    game.status, game.round = Status.PLAYING, len(position.rolls)
    game.deal = game.rolls = position.rolls
    game.seats[0].turns = position.turns
    return game.id


async def judge(games: Games, thinker: Thinker, game_id: int) -> None:
    """Stores the verdict on a finished try, and settles whether its puzzle comes back."""
    game = await games.load(game_id)
    user_id, record = game.host_id or 0, record_of(game)
    async with games.read() as transaction:
        puzzle = await transaction.queries(Puzzles).tried_in(user_id, game_id)
    if not puzzle or puzzle.verdict or game.status != Status.FINISHED:
        return
    try:
        judged = (await thinker.judge(record.played(0)[-1], record.longest, asker=user_id)).as_shown()
    except WorkerUnavailable:
        return  # Opening the game asks again.
    verdict = Verdict(write_moves(judged.played.moves), write_moves(judged.best.moves), judged.lost)
    async with games.write() as transaction:
        await transaction.games.lock(game_id)  # Starting another try, or being forgotten, deletes it.
        puzzles = transaction.queries(Puzzles)
        if (puzzle := await puzzles.tried_in(user_id, game_id)) and not puzzle.verdict:
            await puzzles.save(_after(puzzle, verdict, games.now()))


def _after(puzzle: Puzzle, verdict: Verdict, now: int) -> Puzzle:
    """A failed puzzle comes back days later, even if another try solves it in the meantime."""
    if not verdict.solved:
        return replace(puzzle, verdict=verdict, failed=True, due_at=now + COMES_BACK_AFTER)
    waiting = puzzle.due_at is not None and puzzle.due_at > now
    return replace(puzzle, verdict=verdict, due_at=puzzle.due_at if waiting else None)


async def tried_in(games: Games, actor: Actor, game_id: int) -> Puzzle | None:
    async with games.read() as transaction:
        return await transaction.queries(Puzzles).tried_in(actor.user_id, game_id)


async def _puzzle(games: Games, actor: Actor, key: str) -> Puzzle:
    async with games.read() as transaction:
        puzzle = await transaction.queries(Puzzles).get(actor.user_id, key)
    if not puzzle:
        raise Refused(_("I no longer have that puzzle."))
    return puzzle


async def answer(games: Games, actor: Actor, key: str) -> Answer:
    puzzle = await _puzzle(games, actor, key)
    position, verdict = puzzle.position, puzzle.verdict
    if not verdict:
        raise Refused(_("Finish your try first. Then you can see the expert's turn."))
    async with games.read() as transaction:
        dice_in_play.require_free(
            position.variant, position.rolls, await transaction.games.open_for(actor.user_id)
        )
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
    variant = VARIANTS[position.variant]
    rolls = [variant.read_roll(roll.split()) for roll in position.rolls]
    played = replay(variant, rolls, map(read_moves, (*position.turns, verdict.moves)))[-1]
    judged = RoundReview(played, played.rewound().play_all(read_moves(verdict.best)), verdict.lost)
    return Answer(puzzle, verdict, judged, person.text_boards)
