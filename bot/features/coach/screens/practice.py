"""A puzzle's introduction, its verdict, and the expert's answer."""

from bot.chat.buttons import GO, MAIN, PLAIN, Button, tap
from bot.chat.message import Message
from bot.chat.past_boards import Shown
from bot.chat.text import bold, dotted, lines, relative, small, spaced
from bot.features.coach.logic.practice import Answer
from bot.features.coach.logic.reviews import BUSY
from bot.features.coach.screens.rounds import Viewing, round_page, turn_alone
from bot.features.coach.values import Puzzle, Verdict
from render.describe import round_title
from render.language import Language
from rules import Longest
from rules.phrases import Phrase, _


def introduction(puzzle: Puzzle) -> Phrase:
    """The line above a puzzle's board."""
    if puzzle.failed:
        return _("You missed this one last time. Find a better turn.")
    if puzzle.first_lost:
        return _("This round cost {points:.1f}. Find a better turn.", points=puzzle.first_lost)
    return _("Find the best turn for these dice.")


def verdict_line(puzzle: Puzzle, verdict: Verdict) -> Phrase:
    first, lost = puzzle.first_lost, verdict.lost
    if first is None or not (first or lost):
        said = _("You lose **{points:.1f}** to the expert's turn.", points=lost) if lost else None
    elif first == lost:
        said = _("You still lose **{points:.1f}**.", points=lost)
    else:
        said = _("You now lose **{points:.1f}**, not {first:.1f}.", points=lost, first=first)
    return spaced(_("✓ **Solved:** that is as good as the expert's turn.") if verdict.solved else None, said)


def verdict_buttons(puzzle: Puzzle, verdict: Verdict) -> list[Button]:
    return [
        _another_try(puzzle, verdict),
        Button(_("Expert's turn"), tap("answer", puzzle.key, Shown.BOTH)),
    ]


def verdict_page(language: Language, answer: Answer, note: str) -> Message:
    """Shows the turn that was tried and what it loses, but not the expert's."""
    puzzle, verdict, played = answer.puzzle, answer.verdict, answer.judged.played
    text = lines(
        small(dotted(_("Practice"), round_title(played.variant, played.round))),
        note,
        verdict_line(puzzle, verdict),
        small(_("This puzzle comes back {when}.", when=relative(puzzle.due_at))) if puzzle.due_at else None,
    )
    rows = [verdict_buttons(puzzle, verdict), _onward(puzzle, verdict)]
    return turn_alone(language, _viewing(answer), played, text, rows)


def answer_page(language: Language, answer: Answer, shown: Shown) -> Message:
    puzzle, verdict, viewing = answer.puzzle, answer.verdict, _viewing(answer)
    views = [
        Button(label, tap("answer", puzzle.key, view))
        for view, label in viewing.views.items()
        if verdict.lost and view != shown
    ]
    rows = [[*views, _another_try(puzzle, verdict)], _onward(puzzle, verdict)]
    return round_page(language, viewing, answer.judged, shown, rows)


def not_judged(game_id: int) -> Message:
    return Message(lines(bold(_("Practice")), BUSY), [[Button(_("Refresh"), tap("look", game_id), MAIN)]])


def _viewing(answer: Answer) -> Viewing:
    return Viewing("", True, Longest(answer.puzzle.position.longest), answer.text_boards)


def _another_try(puzzle: Puzzle, verdict: Verdict) -> Button:
    return Button(_("Another try"), tap("puzzle", puzzle.key), PLAIN if verdict.solved else GO)


def _onward(puzzle: Puzzle, verdict: Verdict) -> list[Button]:
    row = [Button(_("Next puzzle"), tap("practise"), MAIN if verdict.solved else PLAIN)]
    if puzzle.game_id or puzzle.upload:
        board = ("coach", puzzle.game_id) if puzzle.game_id else ("paper", puzzle.upload)
        row.append(Button(_("Review"), tap(*board, puzzle.seat, 0, Shown.BOTH)))
    return row
