"""Stored games as the rules see them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from bot.model.errors import Damaged
from bot.model.game import AnyGame, Seat
from bot.store.models import StoredGame, StoredSeat
from rules import VARIANTS, Board, Longest, Record, Resign, Roll, RulesError, Turn, Variant, read_moves
from rules.game import Rounds, next_turn
from rules.scoring import Score, score

RULES_VERSION = 1
"""Raise this when a change to the rules would judge stored moves differently."""
_LONGEST = tuple(Longest)


def require_sound(game: AnyGame) -> None:
    if game.damaged:
        raise Damaged(game.id, f"these columns are damaged: {', '.join(game.damaged)}")


def is_damaged(game: StoredGame) -> bool:
    """True if the rules cannot replay a game."""
    try:
        require_sound(game)
        for seat in game.seats if game.round else ():
            (turn_of if game.open and not seat.left else board_of)(game, seat)
    except Damaged:
        return True
    return False


def variant_of(game: AnyGame) -> Variant:
    require_sound(game)
    if game.variant not in VARIANTS or game.rules_version > RULES_VERSION or game.longest not in _LONGEST:
        raise Damaged(game.id, "its rules are unknown to this release")
    return VARIANTS[game.variant]


@contextmanager
def _replaying(game: AnyGame) -> Iterator[Variant]:
    try:
        yield variant_of(game)
    except (RulesError, IndexError) as error:
        raise Damaged(game.id, error) from error


def read_roll(game: AnyGame, text: str) -> Roll:
    with _replaying(game) as variant:
        return _roll(variant, text)


def roll_of(game: AnyGame, round: int) -> Roll:
    with _replaying(game) as variant:
        return _roll(variant, game.rolls[round - 1])


def board_of(game: AnyGame, seat: Seat) -> Board:
    """A seat's board as of the last closed round."""
    with _replaying(game) as variant:
        last = _replayed(variant, game.rolls, seat.turns)[-1:]
        return last[0].board if last else variant.new_board()


def score_of(game: AnyGame, board: Board) -> Score:
    return _score(board, variant_of(game), Longest(game.longest))


def turn_of(game: StoredGame, seat: StoredSeat) -> Turn:
    """A seat's turn in the open round, with its draft."""
    if len(seat.turns) != game.round_of(seat) - 1:
        raise Damaged(game.id, f"seat {seat.number} has {len(seat.turns)} turns before round {game.round}")
    with _replaying(game) as variant:
        last = _replayed(variant, game.rolls, seat.turns)[-1:]
        turn = _drafted(variant, last, roll_of(game, game.round_of(seat)), seat.draft)
        if seat.hint:
            turn.play_all(read_moves(seat.hint))
        return turn


def accept_drafts(game: StoredGame) -> Rounds:
    """The whole table as the rules have it, once they have accepted each draft as a turn."""
    with _replaying(game) as variant:
        rolls = tuple(_roll(variant, roll) for roll in game.rolls)
        played = (
            seat.turns if seat.left and not seat.draft else (*seat.turns, seat.draft)
            for seat in game.seats
            if not seat.catching_up
        )
        turns = tuple(_replayed(variant, game.rolls, moves) for moves in played)
        return Rounds(variant, turns, rolls, round_is_open=True).close_round()


def rounds_finished(seat: Seat) -> int:
    return sum(turn != str(Resign()) for turn in seat.turns)


def rounds_played(seat: Seat) -> int:
    """How many rounds a seat finished with no stand-in."""
    return rounds_finished(seat) - (0 if seat.level else len(seat.stand_ins))


def record_of(game: AnyGame) -> Record:
    """The record of the rounds that have closed."""
    closed = max((len(seat.turns) for seat in game.seats), default=0)
    with _replaying(game) as variant:
        return Record(
            variant,
            Longest(game.longest),
            tuple(str(game.name_of(seat)) for seat in game.seats),
            tuple(roll_of(game, round) for round in range(1, closed + 1)),
            tuple(tuple(map(read_moves, _recorded(seat, closed))) for seat in game.seats),
        )


def _recorded(seat: Seat, closed: int) -> tuple[str, ...]:
    """A seat's turns for a record, which can only say that they stop short by a resignation."""
    return (*seat.turns, str(Resign())) if seat.catching_up and len(seat.turns) < closed else seat.turns


# These caches are keyed by all that they depend on, so they can never be stale.
_score = lru_cache(maxsize=256)(score)


@lru_cache(maxsize=512)
def _roll(variant: Variant, text: str) -> Roll:
    return variant.read_roll(text.split())


def _replayed(variant: Variant, rolls: tuple[str, ...], turns: tuple[str, ...]) -> tuple[Turn, ...]:
    return _played(variant, tuple(zip(rolls, turns, strict=False)))


@lru_cache(maxsize=2048)
def _played(variant: Variant, rounds: tuple[tuple[str, str], ...]) -> tuple[Turn, ...]:
    """A seat's turns, replayed from each round's roll and moves. The cache spares all but the last."""
    if not rounds:
        return ()
    earlier, (roll, moves) = _played(variant, rounds[:-1]), rounds[-1]
    return *earlier, next_turn(variant, earlier, _roll(variant, roll)).play_all(read_moves(moves))


@lru_cache(maxsize=256)
def _drafted(variant: Variant, last: tuple[Turn, ...], roll: Roll, draft: str) -> Turn:
    return next_turn(variant, last, roll).play_all(read_moves(draft))
