"""Asking before something that cannot be undone."""

from bot.chat.buttons import DANGER, ROW, Button, tap
from bot.chat.message import Message
from bot.chat.text import game_title, lines, name_of, names
from bot.host.play.leaving import seat_key
from bot.host.results.ranking import contenders, decided_by_forfeit, rated
from bot.store.models import Game, Kind, Seat


def asking(question: str, yes: str, id: str, instead: dict[int, str] | None = None) -> Message:
    """`instead` has the other games that could be meant, each with the id of a button that asks of it."""
    rows = [[Button("Cancel", tap("cancel")), Button(yes, id, DANGER)]]
    if instead:
        question = lines(
            question, "-# There is more than one game here. If you meant another, choose it below."
        )
        rows.append([Button(f"Game {game} instead", other) for game, other in instead.items()][:ROW])
    return Message(question, rows)


def leaving(game: Game, others: list[Game]) -> Message:
    rivals = [seat for seat in contenders(game) if not seat.left]
    if rated(game) and len(rivals) > 1:
        cost = "It counts as a loss."
    elif len(rivals) > 2 and game.round:
        cost = "It counts as a loss if the others play on."
    else:
        cost = _daily_cost(game)
    question = (
        f"Leave **{game_title(game)}**? {'You cannot come back to it.' if game.round else ''} {cost}".strip()
    )
    instead = {other.id: tap("ask-leave", other.id) for other in others}
    return asking(question, "Leave the game", tap("leave" if game.round else "leave-lobby", game.id), instead)


def ending(game: Game, voters: list[Seat], others: list[Game]) -> Message:
    forfeited = "Whoever left or is away is still rated as losing." if decided_by_forfeit(game) else ""
    question = lines(
        f"End **{game_title(game)}** now? It cannot be resumed. {forfeited or 'It will have no result.'}",
        _daily_cost(game),
        _agreement(voters, game),
    )
    instead = {other.id: tap("ask-end", other.id) for other in others}
    return asking(question, "End the game", tap("end", game.id), instead)


def removing(game: Game, seat: Seat, voters: list[Seat], others: list[tuple[Game, Seat]]) -> Message:
    lasting = "" if seat.level else " They cannot come back to it, or to its rematch."
    question = lines(
        f"Remove **{name_of(seat, game)}** from **{game_title(game)}**?{lasting}", _agreement(voters, game)
    )
    instead = {other.id: tap("ask-remove", other.id, seat_key(there)) for other, there in others}
    return asking(question, "Remove", tap("remove", game.id, seat_key(seat)), instead)


def _agreement(voters: list[Seat], game: Game) -> str:
    return f"That takes the agreement of {names(voters, game)}, whom I will ask." if voters else ""


def _daily_cost(game: Game) -> str:
    return "There is no second attempt at a daily." if game.kind == Kind.DAILY else ""
