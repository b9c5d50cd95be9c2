"""A player's request for the table's agreement."""

from bot.chat.buttons import DANGER, GO, Button, tap
from bot.chat.message import Message
from bot.chat.text import date_and_time, dotted, game_name, lines, name_of, names
from bot.host.ranking import decided_by_forfeit
from bot.model.events import Ended, PaceChanged, Paused, Proposed
from bot.model.game import GameView, Seat
from bot.words.durations import in_words
from rules.phrases import _


def proposal(asked: Proposed, game: GameView) -> Message:
    text = lines(question(asked, game), waiting_for(game))
    return Message(rows=[buttons(asked, game)]).add(dotted(game_name(game.id), _("A request")), text)


def waiting_for(game: GameView) -> str:
    return _(
        "Waiting for {players}. The request lapses when this round closes.",
        players=names(game.undecided, game),
    )


def question(asked: Proposed, game: GameView) -> str:
    by, change = _name(asked.by, game), asked.change
    match change:
        case Ended() if game.open and decided_by_forfeit(game):
            return _("{player} asks to end the game now. Only those who left would lose it.", player=by)
        case Ended():
            return _("{player} asks to end the game now, with no result.", player=by)
        case PaceChanged():
            return _(
                "{player} asks for {time} a round, starting afresh with this one.",
                player=by,
                time=in_words(change.seconds),
            )
        case Paused():
            return _("{player} asks to pause until {when}.", player=by, when=date_and_time(change.until))


def agreement_needed(voters: list[Seat], game: GameView) -> str:
    if not voters:
        return ""
    return _("That takes the agreement of {players}, whom I will ask.", players=names(voters, game))


def asked_for(game: GameView) -> str:
    return _(
        "I have asked {players} to agree. Until then, game {game} goes on as it is.",
        players=names(game.undecided, game),
        game=game.id,
    )


def buttons(asked: Proposed, game: GameView, viewer: Seat | None = None) -> list[Button]:
    if viewer and viewer.number == asked.by:
        return [Button(_("Withdraw"), tap("decline", game.id, asked.number))]
    return [
        Button(_("Agree"), tap("agree", game.id, asked.number), GO),
        Button(_("Decline"), tap("decline", game.id, asked.number), DANGER),
    ]


def _name(number: int, game: GameView) -> str:
    return name_of(seat, game) if (seat := game.seat_numbered(number)) else _("Someone")
