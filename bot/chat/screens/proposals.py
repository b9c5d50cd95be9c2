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
    text = lines(question(asked, game), _state(asked, game))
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
    live = bool(game.proposal and game.proposal.open and game.proposal.asked == asked)
    return [
        Button(_("Agree"), tap("agree", game.id, asked.number), GO, live),
        Button(_("Decline"), tap("decline", game.id, asked.number), DANGER, live),
    ]


def _state(asked: Proposed, game: GameView) -> str:
    latest = game.proposal if game.proposal and game.proposal.asked == asked else None
    if latest and latest.open:
        return _(
            "Waiting for {players}. The request lapses when this round closes.",
            players=names(game.undecided, game),
        )
    if latest and latest.carried:
        return _("✅ Everyone agreed.")
    if latest and latest.declined_by:
        return _("❌ {player} declined, so nothing changes.", player=_name(latest.declined_by, game))
    return _("This request is no longer open.")


def _name(number: int, game: GameView) -> str:
    return name_of(seat, game) if (seat := game.seat_numbered(number)) else _("Someone")
