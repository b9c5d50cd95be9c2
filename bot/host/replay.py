"""Stored games as the rules see them, and what of them each player may see."""

from dataclasses import replace
from functools import lru_cache

from bot.store.models import Game, Seat
from rules import VARIANTS, Board, Longest, Record, Resign, Roll, RulesError, Turn, Variant, read_moves
from rules.game import replay

RULES_VERSION = 1
"""Raise this when a change to the rules would judge stored moves differently."""


class Damaged(Exception):
    """A stored game that the rules cannot replay."""

    def __init__(self, game: Game, why: object) -> None:
        super().__init__(f"game {game.id} cannot be loaded: {why}")
        self.game_id = game.id


def public(game: Game) -> Game:
    """A game without drafts or future dice. No game leaves the host except through here."""
    return replace(game, deal=(), seats=[replace(seat, draft="", hint="") for seat in game.seats])


def require_sound(game: Game) -> None:
    if game.damaged:
        raise Damaged(game, f"these columns are damaged: {', '.join(game.damaged)}")


def is_damaged(game: Game) -> bool:
    """Whether the rules cannot replay it."""
    try:
        require_sound(game)
        for seat in game.seats if game.round else ():
            (turn_of if game.open and not seat.left else board_of)(game, seat)
    except Damaged:
        return True
    return False


def variant_of(game: Game) -> Variant:
    require_sound(game)
    if game.variant not in VARIANTS or game.rules_version > RULES_VERSION or game.longest not in [*Longest]:
        raise Damaged(game, "its rules are unknown to this release")
    return VARIANTS[game.variant]


def roll_of(game: Game, round: int) -> Roll:
    try:
        return _roll(variant_of(game), game.rolls[round - 1])
    except (RulesError, IndexError) as error:
        raise Damaged(game, error) from error


def board_of(game: Game, seat: Seat) -> Board:
    """A seat's board as of the last closed round."""
    try:
        return _board(variant_of(game), game.rolls[: len(seat.turns)], seat.turns)
    except RulesError as error:
        raise Damaged(game, error) from error


def turn_of(game: Game, seat: Seat) -> Turn:
    """A seat's turn in the open round, with its draft."""
    if len(seat.turns) != game.round - 1:
        raise Damaged(game, f"seat {seat.number} has {len(seat.turns)} turns before round {game.round}")
    try:
        turn = Turn.open(variant_of(game), board_of(game, seat), game.round, roll_of(game, game.round))
        turn = turn.play_all(read_moves(seat.draft))
        turn.play_all(read_moves(seat.hint))
        return turn
    except RulesError as error:
        raise Damaged(game, error) from error


def rounds_finished(seat: Seat) -> int:
    return sum(turn != str(Resign()) for turn in seat.turns)


def rounds_played(seat: Seat) -> int:
    """Those that a person finished themselves, with no stand-in."""
    return rounds_finished(seat) - (0 if seat.level else len(seat.stand_ins))


def record_of(game: Game) -> Record:
    """The rounds that have closed."""
    closed = max((len(seat.turns) for seat in game.seats), default=0)
    try:
        return Record(
            variant_of(game),
            Longest(game.longest),
            tuple(seat.name for seat in game.seats),
            tuple(roll_of(game, round) for round in range(1, closed + 1)),
            tuple(tuple(map(read_moves, seat.turns)) for seat in game.seats),
        )
    except RulesError as error:
        raise Damaged(game, error) from error


# Both caches are keyed by the stored text itself, so they can never be stale.
@lru_cache(maxsize=2048)
def _roll(variant: Variant, text: str) -> Roll:
    return variant.read_roll(text.split())


@lru_cache(maxsize=4096)
def _board(variant: Variant, rolls: tuple[str, ...], turns: tuple[str, ...]) -> Board:
    played = replay(variant, [_roll(variant, roll) for roll in rolls], map(read_moves, turns))
    return played[-1].board if played else variant.new_board()
