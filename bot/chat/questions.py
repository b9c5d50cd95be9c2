"""Asking before something that cannot be undone."""

from collections.abc import Sequence

from bot.chat.buttons import DANGER, ROW, Button, tap
from bot.chat.message import Message
from bot.chat.table.proposals import agreement_needed
from bot.chat.text import game_title, lines, name_of, spaced
from bot.host.play.removal import seat_key
from bot.host.ranking import decided_by_forfeit, rated_seats
from bot.model.game import GameView, Seat
from rules.phrases import _


def asking(question: str, yes: str, id: str, instead: dict[int, str] | None = None) -> Message:
    """A question with Cancel and one red button.

    `instead` has the other games that could be meant, each with the id of a button that asks about it.
    """
    rows = [[Button(_("Cancel"), tap("cancel")), Button(yes, id, DANGER)]]
    if instead:
        question = lines(
            question, _("-# There is more than one game here. If you meant another, choose it below.")
        )
        rows.append(
            [Button(_("Game {game} instead", game=game), other) for game, other in instead.items()][:ROW]
        )
    return Message(question, rows)


def leaving(game: GameView, user_id: int, others: list[GameView]) -> Message:
    seat = game.seat_of(user_id)
    cost = _attempt_cost(game)
    if game.cup_id:
        cost = _("You forfeit this game, but stay in its cup.")
    elif seat in game.players and len(game.players) > 1 and seat in rated_seats(game):
        cost = _("It counts as a loss.")
    elif seat in game.players and len(game.players) > 2 and game.round:
        cost = _("It counts as a loss if the others play on.")
    for_good = _("You cannot come back to it.") if game.round else None
    question = spaced(_("Leave **{title}**?", title=game_title(game)), for_good, cost)
    instead = {other.id: tap("ask-leave", other.id) for other in others}
    return asking(
        question, _("Leave the game"), tap("leave" if game.round else "leave-lobby", game.id), instead
    )


def ending(game: GameView, voters: list[Seat], others: list[GameView]) -> Message:
    forfeited = _("Whoever left is still rated as losing.") if decided_by_forfeit(game) else ""
    question = lines(
        spaced(
            _("End **{title}** now? It cannot be resumed.", title=game_title(game)),
            forfeited or _("It will have no result."),
        ),
        _attempt_cost(game),
        agreement_needed(voters, game),
    )
    instead = {other.id: tap("ask-end", other.id) for other in others}
    return asking(question, _("End the game"), tap("end", game.id), instead)


def removing(game: GameView, seat: Seat, others: Sequence[tuple[GameView, Seat]]) -> Message:
    lasting = "" if seat.level else _("They cannot come back to it, or to its rematch.")
    question = lines(
        spaced(
            _("Remove **{player}** from **{title}**?", player=name_of(seat, game), title=game_title(game)),
            lasting,
        ),
        _("They will be in no result.") if game.round else None,
    )
    instead = {other.id: tap("ask-remove", other.id, seat_key(there)) for other, there in others}
    return asking(question, _("Remove"), tap("remove", game.id, seat_key(seat)), instead)


def _attempt_cost(game: GameView) -> str:
    """What giving up a daily, or a first attempt on the same dice, costs. Only practice has hints."""
    if game.traits.dice_known and not game.options.hints:
        return _("Your first attempt on these dice will not be ranked, and any later one is only practice.")
    return _("There is no second attempt at a daily.") if game.day is not None else ""
