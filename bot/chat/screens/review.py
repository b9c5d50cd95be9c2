"""Looking back on one game: the expert's review, and the replay."""

import render
from bot.ai.review import Review, RoundReview
from bot.chat.buttons import LONGEST_ID, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.text import bold, dotted, game_title, lines, paragraphs
from bot.host.replay import record_of
from bot.model.game import GameView, SeatView
from render.language import Language
from rules import Draw, Longest, Turn, score, write_moves
from rules.phrases import Phrase, _

_NOTICEABLE = 0.05


def review(language: Language, game: GameView, seat: SeatView, found: Review) -> Message:
    total = record_of(game).score(game.seats.index(seat)).total
    costly = [round for round in found.rounds if round.lost >= _NOTICEABLE]
    text = paragraphs(
        _(
            "You scored **{total}**. On the same dice, the expert scores **{expert}**.",
            total=total,
            expert=found.expert_score,
        ),
        *map(_round, found.rounds),
        _("*Points lost are the expert's estimates, made without seeing later dice.*"),
    )
    buttons = [Button(_round_name(round), _pair_id(game, round.best)) for round in costly]
    message = Message(rows=in_rows([button for button in buttons if len(button.id) <= LONGEST_ID]))
    message.add(dotted(game_title(game), _("Review")), text)
    if costly:
        worst = max(costly, key=lambda round: round.lost)
        heading = _("Your costliest turn: round {round}", round=worst.played.round)
        _add_pair(language, message, game, worst.played, worst.best, heading)
    return message


def pair(language: Language, game: GameView, played: Turn, best: Turn) -> Message:
    heading = _("Game {game}: your turn in round {round}", game=game.id, round=played.round)
    return _add_pair(language, Message(), game, played, best, heading)


def replay(language: Language, game: GameView, seat: SeatView) -> Message:
    turns = [turn for turn in record_of(game).played(game.seats.index(seat)) if not turn.resigned]
    picture = render.replay(turns, title=seat.name, longest=Longest(game.longest), language=language)
    return Message().add(dotted(game_title(game), _("Replay")), picture=picture)


def _round_name(round: RoundReview) -> Phrase:
    return _("Round {round}", round=round.played.round)


def _round(round: RoundReview) -> Phrase:
    heading = bold(_round_name(round))
    if round.lost < _NOTICEABLE:
        return dotted(heading, _("as good as the expert"))
    yours, theirs = (write_moves(turn.moves) or _("nothing") for turn in (round.played, round.best))
    return lines(
        dotted(heading, _("an estimated **{points:.1f}** lost", points=round.lost)),
        _("> You: `{moves}`", moves=yours),
        _("> Expert: `{moves}`", moves=theirs),
    )


def _add_pair(
    language: Language, message: Message, game: GameView, played: Turn, best: Turn, heading: str
) -> Message:
    for turn, name, title in (
        (played, _("You"), heading),
        (best, _("The expert"), _("What the expert would draw")),
    ):
        total = score(turn.board, turn.variant, Longest(game.longest)).total
        message.add(title, picture=render.panel(turn, title=name, total=total, language=language))
    return message


def _pair_id(game: GameView, best: Turn) -> str:
    """Holds the expert's turn, so that showing it takes no more thought."""
    moves = (str(move).replace(" ", "") if isinstance(move, Draw) else str(move) for move in best.moves)
    return tap("pair", game.id, best.round, " ".join(moves))
