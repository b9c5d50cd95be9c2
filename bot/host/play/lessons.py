"""Where a player is in a lesson. It is read from the draft, so Undo and restarts just work."""

from typing import NamedTuple

from bot.model.errors import Refused
from rules import Draw, Turn, read_moves
from rules.lesson import Step
from rules.moves import Moves
from rules.phrases import _, joined


class Progress(NamedTuple):
    step: Step
    wanted: Moves
    """Those of its moves that are still to be made."""
    number: int
    steps: int


def progress(turn: Turn) -> Progress:
    assert turn.variant.lesson
    rounds, made = turn.variant.lesson.rounds, len(turn.moves)
    *drawing, done = rounds[turn.round - 1]
    earlier, steps = sum(map(len, rounds[: turn.round - 1])), sum(map(len, rounds))
    for number, step in enumerate(drawing, earlier + 1):
        if wanted := (moves := read_moves(step.moves))[made:]:
            return Progress(step, wanted, number, steps)
        made -= len(moves)
    return Progress(done, (), earlier + len(drawing) + 1, steps)


def check(turn: Turn, moves: Moves) -> None:
    """Refuses moves that are illegal, and then those that are not the lesson's next."""
    for move in moves:
        after, now = turn.play(move), progress(turn)
        if not now.wanted or move != now.wanted[0]:
            raise _astray(now)
        turn = after


def check_done(turn: Turn) -> None:
    if (now := progress(turn)).wanted:
        raise _astray(now)


def _astray(now: Progress) -> Refused:
    match now.wanted:
        case ():
            ask = _("For this lesson, press Done.")
        case (Draw(space),) if now.step.wanted:
            ask = _("For this lesson, draw {tile} on {space}.", tile=now.step.wanted, space=space)
        case (move, *_later):
            ask = _("For this lesson, the next move is: {move}.", move=move.in_words())
    return Refused(joined(" ", (_("That would be legal in a real game."), ask)))
