"""Who did what at a table. It is all in the past tense, and so stays true."""

from bot.chat.lobby.notices import joined_in_play
from bot.chat.text import date_and_time, name_of, spaced
from bot.host.play.news import LASTING
from bot.model import events
from bot.model.events import Event
from bot.model.game import GameView
from bot.model.lobby_events import JoinedInPlay
from bot.words.durations import in_words
from rules.phrases import Phrase, _

_MOST_TOLD = 4


def of_the_open_round(game: GameView) -> list[str]:
    happened = [item.event for item in game.news if item.round == game.round]
    return [*filter(None, (sentence(event, game) for event in happened))][-_MOST_TOLD:]


def of_a_closed_round(game: GameView, round: int) -> str:
    happened = [item.event for item in game.news if item.round == round and isinstance(item.event, LASTING)]
    return spaced(*(sentence(event, game) for event in happened[-_MOST_TOLD:]))


def sentence(event: Event, game: GameView) -> str:
    """An event in words, or empty for one that the state of the game tells better."""

    def who(number: int | None) -> Phrase:
        if seat := game.seat_numbered(number):
            return name_of(seat, game)
        return _("Someone") if number else _("A moderator")

    match event:
        case events.Woken():
            return _("{player} came back, and woke the game.", player=who(event.seat))
        case JoinedInPlay():
            return joined_in_play(event, game)
        case events.Left():
            return _("{player} has left.", player=who(event.seat))
        case events.Removed():
            return _("{player} was removed from the table.", player=who(event.seat))
        case events.Deserted():
            return _("Everyone has left, so the game is over.")
        case events.Ended():
            return _("The game was ended early.") if event.by else _("A moderator ended the game early.")
        case events.Paused():
            return _("The game was paused until {when}.", when=date_and_time(event.until))
        case events.CupPaused():
            return _("An organiser paused the cup.")
        case events.CupResumed():
            return _("An organiser resumed the cup.")
        case events.Extended():
            return _(
                "{player} gave the round {time} more.", player=who(event.by), time=in_words(event.seconds)
            )
        case events.PaceChanged():
            return _("The pace was set to {time} a round.", time=in_words(event.seconds))
        case events.HolidayEnded():
            return _("A holiday ended early.")
        case events.ClockGiven():
            return _("Every game now has a deadline, so this round was given 14 days.")
        case events.ProposalDeclined():
            return _("{player} declined {other}'s request.", player=who(event.by), other=who(event.seat))
    return ""
