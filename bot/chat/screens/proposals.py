"""A host's request for the table's agreement."""

from bot.chat.buttons import DANGER, GO, Button, tap
from bot.chat.message import Message
from bot.chat.text import dotted, game_name, lines, name_of, names
from bot.host.results.ranking import decided_by_forfeit
from bot.model.events import Ended, PaceChanged, Proposed, Removed
from bot.model.game import GameView
from bot.words.durations import in_words
from rules.phrases import _


def proposal(asked: Proposed, game: GameView) -> Message:
    waiting = _(
        "Waiting for {players}. The request lapses when this round closes.",
        players=names(game.undecided, game),
    )
    text = lines(question(asked, game), waiting)
    return Message(rows=[buttons(asked, game)]).add(dotted(game_name(game.id), _("A request")), text)


def question(asked: Proposed, game: GameView) -> str:
    by, change = _name(asked.by, game), asked.change
    match change:
        case Ended() if game.open and decided_by_forfeit(game):
            return _(
                "{host} asks to end the game now. Only those who left or are away would lose it.", host=by
            )
        case Ended():
            return _("{host} asks to end the game now, with no result.", host=by)
        case PaceChanged():
            return _(
                "{host} asks to shorten each round to {time}, starting with this one.",
                host=by,
                time=in_words(change.seconds),
            )
        case Removed():
            return _(
                "{host} asks to remove {player} from the table, with no loss to them.",
                host=by,
                player=_name(change.seat, game),
            )


def asked_for(game: GameView) -> str:
    return _(
        "I have asked {players} to agree. Until then, game {game} goes on as it is.",
        players=names(game.undecided, game),
        game=game.id,
    )


def buttons(asked: Proposed, game: GameView) -> list[Button]:
    return [
        Button(_("Agree"), tap("agree", game.id, asked.number), GO),
        Button(_("Decline"), tap("decline", game.id, asked.number), DANGER),
    ]


def declined(game: GameView) -> str:
    """For the round's post, since a request's own is deleted once it is closed."""
    latest = game.proposal
    if not latest or not latest.declined_by or latest.round != game.round:
        return ""
    named = {"player": _name(latest.declined_by, game), "host": _name(latest.asked.by, game)}
    match latest.asked.change:
        case Ended():
            return _("{player} declined {host}'s request to end the game.", **named)
        case PaceChanged():
            return _("{player} declined {host}'s request for shorter rounds.", **named)
        case Removed(seat=seat):
            return _(
                "{player} declined {host}'s request to remove {other}.", other=_name(seat, game), **named
            )


def _name(number: int, game: GameView) -> str:
    return name_of(seat, game) if (seat := game.seat_numbered(number)) else _("Someone")
