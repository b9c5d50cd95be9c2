"""Who did what at a table. It is all in the past tense, and so stays true."""

from bot.chat.screens.lobby_notices import joined_in_play
from bot.chat.text import name_of, spaced
from bot.host.play.news import LASTING
from bot.model import events
from bot.model.events import UNKNOWN, Event
from bot.model.game import GameView
from bot.model.lobby_events import JoinedInPlay
from bot.words.durations import in_words
from rules.phrases import Phrase, _

_MOST_TOLD = 4


def of_the_open_round(game: GameView) -> list[str]:
    happened = [item.event for item in game.news if item.round == game.round]
    told = [*filter(None, (sentence(event, game) for event in happened))][-_MOST_TOLD:]
    return [*told, new_host(game) if any(map(changed_the_host, happened)) else ""]


def of_a_closed_round(game: GameView, round: int) -> str:
    happened = [item.event for item in game.news if item.round == round and isinstance(item.event, LASTING)]
    return spaced(*(sentence(event, game) for event in happened[-_MOST_TOLD:]))


def changed_the_host(event: Event) -> bool:
    return event.new_host if isinstance(event, events.Left | events.Removed) else event.event == "host"


def new_host(game: GameView) -> str:
    host = game.seat_of(game.host_id)
    return _("{player} is now the host.", player=name_of(host, game)) if host else ""


def sentence(event: Event, game: GameView) -> str:
    """Empty for an event that the state of the game tells better."""

    def who(number: int | None) -> Phrase:
        if seat := game.seat_numbered(number):
            return name_of(seat, game)
        return _("Someone") if number == UNKNOWN else _("A moderator")

    match event:
        case events.Woken():
            return _("{player} came back, and woke the game.", player=who(event.seat))
        case JoinedInPlay():
            return joined_in_play(event, game)
        case events.Left():
            return _("{player} has left.", player=who(event.seat))
        case events.Removed():
            return _("{host} removed {player} from the table.", host=who(event.by), player=who(event.seat))
        case events.Deserted():
            return _("Everyone has left, so the game is over.")
        case events.Ended():
            return _("{host} ended the game early.", host=who(event.by))
        case events.Paused():
            return _("{host} paused the clock.", host=who(event.by))
        case events.Resumed():
            return _("{host} resumed the game.", host=who(event.by))
        case events.Extended():
            return _(
                "{player} gave the round {time} more.", player=who(event.by), time=in_words(event.seconds)
            )
        case events.KeptOpen():
            return _("The round was lengthened, to give everyone an hour outside their quiet hours.")
        case events.PaceChanged(seconds=None):
            return _("{host} took the clock away.", host=who(event.by))
        case events.PaceChanged():
            return _(
                "{host} set the pace to {time} a round.", host=who(event.by), time=in_words(event.seconds)
            )
        case events.LastClockStarted():
            return _("{player} started this round's last clock.", player=who(event.by))
    return ""
