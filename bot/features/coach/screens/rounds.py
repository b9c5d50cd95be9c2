"""One turn beside the expert's: a review's page for a round, and a puzzle's answer."""

from dataclasses import dataclass

import render
from bot.ai.review import RoundReview
from bot.chat.buttons import Rows
from bot.chat.message import Message
from bot.chat.panel.choices import tile_in_words
from bot.chat.past_boards import Shown
from bot.chat.text import bold, dotted, lines, small
from bot.chat.turn_comparison import compare
from render.describe import round_title
from render.language import Language
from render.review import Version, enlarged, side_by_side
from rules import Board, Draw, Longest, Turn, Variant, score, write_moves
from rules.phrases import Phrase, _, joined

_MOST_WORDED = 7
"""The most moves of one turn to put in words. A variant may allow more than a message has room for."""


@dataclass(frozen=True, slots=True)
class Viewing:
    """How a board is shown to the person who is looking at it."""

    name: str
    """Its player's name, as plain text."""
    own: bool
    longest: Longest
    text_boards: bool

    @property
    def heading(self) -> str:
        return _("You") if self.own else self.name

    @property
    def board_name(self) -> Phrase:
        return _("Yours") if self.own else _("Played")

    @property
    def turn_name(self) -> Phrase:
        return _("Your turn") if self.own else _("The turn played")

    @property
    def views(self) -> dict[Shown, Phrase]:
        return {Shown.BOTH: _("Both"), Shown.PLAYED: self.board_name, Shown.EXPERT: _("Expert's")}


def round_page(
    language: Language, viewing: Viewing, judged: RoundReview, shown: Shown, rows: Rows
) -> Message:
    played, best = judged.played, judged.best
    title = bold(round_title(played.variant, played.round))
    if not judged.lost:
        return turn_alone(
            language, viewing, played, lines(title, _("✓ The expert finds nothing better.")), rows
        )
    found = compare(judged, viewing.longest, viewing.heading, viewing.turn_name)
    text = lines(
        dotted(title, _cost(played, judged.lost)),
        *found.reasons,
        *map(small, found.sums),
        _moves(viewing, played, viewing.turn_name),
        _moves(viewing, best, _("The expert")),
    )
    if shown == Shown.BOTH:
        return Message(text, rows).attach(side_by_side((found.played, found.expert), found.named, language))
    one, other = (found.played, best) if shown == Shown.PLAYED else (found.expert, played)
    message = Message(text, rows).attach(enlarged(one, other, found.named, language))
    return described(message, language, viewing, one.turn.board, played.variant)


def turn_alone(language: Language, viewing: Viewing, played: Turn, text: str, rows: Rows) -> Message:
    """Shows a turn, and nothing of the expert's."""
    own = Version(viewing.heading, played, score(played.board, played.variant, viewing.longest).total)
    message = Message(lines(text, _moves(viewing, played, viewing.turn_name)), rows)
    return described(
        message.attach(enlarged(own, None, (), language)), language, viewing, played.board, played.variant
    )


def described(
    message: Message, language: Language, viewing: Viewing, board: Board, variant: Variant
) -> Message:
    """Adds the board in words, for someone who has asked for text boards."""
    return (
        message.add(text=render.describe_board(board, variant, language)) if viewing.text_boards else message
    )


def _cost(played: Turn, lost: float) -> Phrase:
    if played.round == played.variant.rounds:
        return _("**{points:.0f}** lost", points=lost)
    return _("about **{points:.1f}** lost", points=lost)


def _moves(viewing: Viewing, turn: Turn, name: Phrase) -> Phrase | None:
    """A turn's moves in words, for someone who has asked for text boards."""
    if not viewing.text_boards:
        return None
    if not turn.moves:
        return _("> **{turn}:** nothing.", turn=name)
    moves = (
        _("{space} {tile}", space=move.space, tile=tile_in_words(move.tile))
        if isinstance(move, Draw)
        else move.in_words()
        for move in turn.moves[:_MOST_WORDED]
    )
    return _(
        "> **{turn}:** {moves}. `{notation}`",
        turn=name,
        moves=joined("; ", moves),
        notation=write_moves(turn.moves),
    )
