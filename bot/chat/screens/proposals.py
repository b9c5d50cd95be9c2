"""A host's request for the table's agreement."""

from bot.chat.buttons import DANGER, GO, Button, tap
from bot.chat.message import Message
from bot.chat.text import lines, name_of, names
from bot.host.play.agreement import undecided
from bot.host.results.ranking import decided_by_forfeit
from bot.host.times.durations import in_words
from bot.model.events import Ended, PaceChanged, Proposed, Removed
from bot.store.models import Game


def proposal(asked: Proposed, game: Game) -> Message:
    text = lines(question(asked, game), _state(asked, game))
    return Message(rows=[buttons(asked, game)]).add(f"Game {game.id} · Do you agree?", text)


def question(asked: Proposed, game: Game) -> str:
    by, change = _name(asked.by, game), asked.change
    match change:
        case Ended() if game.open and decided_by_forfeit(game):
            return f"{by} asks to end the game now. Only those who left or are away would lose it."
        case Ended():
            return f"{by} asks to end the game now, with no result."
        case PaceChanged():
            return f"{by} asks to shorten each round to {in_words(change.seconds)}, starting with this one."
        case Removed():
            return f"{by} asks to remove {_name(change.seat, game)} from the table, with no loss to them."


def asked_for(game: Game) -> str:
    return (
        f"I have asked {names(undecided(game), game)} to agree. Until then, game {game.id} goes on as it is."
    )


def buttons(asked: Proposed, game: Game) -> list[Button]:
    live = bool(game.proposal and game.proposal.open and game.proposal.asked == asked)
    return [
        Button("Agree", tap("agree", game.id, asked.number), GO, live),
        Button("Decline", tap("decline", game.id, asked.number), DANGER, live),
    ]


def _state(asked: Proposed, game: Game) -> str:
    latest = game.proposal if game.proposal and game.proposal.asked == asked else None
    if latest and latest.open:
        return f"Waiting for {names(undecided(game), game)}. The request lapses when this round closes."
    if latest and latest.carried:
        return "✅ Everyone agreed."
    if latest and latest.declined_by:
        return f"❌ {_name(latest.declined_by, game)} declined, so nothing changes."
    return "This request is no longer open."


def _name(number: int, game: Game) -> str:
    return name_of(seat, game) if (seat := game.seat_numbered(number)) else "Someone"
