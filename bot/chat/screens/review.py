"""Looking back on one game: the expert's review, and the replay."""

import render
from bot.ai.review import Review, RoundReview
from bot.chat.buttons import LONGEST_ID, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.text import game_title, lines
from bot.host.replay import record_of
from bot.store.models import Game, Seat
from rules import Draw, Longest, Turn, score, write_moves

_NOTICEABLE = 0.05


def review(game: Game, seat: Seat, found: Review) -> Message:
    total = record_of(game).score(game.seats.index(seat)).total
    costly = [round for round in found.rounds if round.lost >= _NOTICEABLE]
    opening = f"You scored **{total}**. On the same dice, the expert scores **{found.expert_score}**."
    closing = "*Points lost are the expert's estimates, made without seeing later dice.*"
    text = "\n\n".join([opening, *map(_round, found.rounds), closing])
    buttons = [Button(f"Round {round.played.round}", _pair_id(game, round.best)) for round in costly]
    message = Message(rows=in_rows([button for button in buttons if len(button.id) <= LONGEST_ID]))
    message.add(f"{game_title(game)} · Review", text)
    if costly:
        worst = max(costly, key=lambda round: round.lost)
        _add_pair(message, game, worst.played, worst.best, f"Your costliest turn: round {worst.played.round}")
    return message


def pair(game: Game, played: Turn, best: Turn) -> Message:
    return _add_pair(Message(), game, played, best, f"Game {game.id}: your turn in round {played.round}")


def replay(game: Game, seat: Seat) -> Message:
    turns = [turn for turn in record_of(game).played(game.seats.index(seat)) if not turn.resigned]
    picture = render.replay(turns, title=seat.name, longest=Longest(game.longest))
    return Message().add(f"{game_title(game)} · Replay", picture=picture)


def _round(round: RoundReview) -> str:
    heading = f"**Round {round.played.round}**"
    if round.lost < _NOTICEABLE:
        return f"{heading} · as good as the expert"
    yours, theirs = (write_moves(turn.moves) or "nothing" for turn in (round.played, round.best))
    return lines(
        f"{heading} · an estimated **{round.lost:.1f}** lost", f"> You: `{yours}`", f"> Expert: `{theirs}`"
    )


def _add_pair(message: Message, game: Game, played: Turn, best: Turn, heading: str) -> Message:
    for turn, name, title in ((played, "You", heading), (best, "The expert", "What the expert would draw")):
        total = score(turn.board, turn.variant, Longest(game.longest)).total
        message.add(title, picture=render.panel(turn, title=name, total=total))
    return message


def _pair_id(game: Game, best: Turn) -> str:
    """Holds the expert's turn, so that showing it takes no more thought."""
    moves = (str(move).replace(" ", "") if isinstance(move, Draw) else str(move) for move in best.moves)
    return tap("pair", game.id, best.round, " ".join(moves))
