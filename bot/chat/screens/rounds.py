"""A round's post: the dice, everyone's board as the last round left it, and who has finished."""

from dataclasses import replace

import render
from bot.chat.buttons import MAIN, PLAIN, Button, tap
from bot.chat.message import Message
from bot.chat.screens.status import clock_line, easy_line, last_clock_buttons
from bot.chat.text import dotted, game_title, lines, name_of, names
from bot.host.replay import roll_of, variant_of
from bot.host.results.ranking import Standing, standings
from bot.store.models import Forfeit, Game, Hold, Seat, Status
from render.describe import roll_in_words

ABSENCES = {
    Forfeit.NONE: "",
    Forfeit.LEFT: "left",
    Forfeit.REMOVED: "removed",
    Forfeit.AWAY: "away",
    Forfeit.TOO_FEW_ROUNDS: "forfeit",
}


def round_post(game: Game, round: int) -> Message:
    variant, roll = variant_of(game), roll_of(game, round)
    live = game.open and round == game.round
    ranked = standings(game if live else _before(game, round))

    def line(standing: Standing) -> str:
        seat = standing.seat
        sign, state = _state(seat) if live else ("🤖" if seat.level else "🚂", "")
        return dotted(f"{sign} {name_of(seat, game)}", f"**{standing.score.total}**" * (round > 1), state)

    if live:
        closing = clock_line(game)
    elif game.status == Status.ENDED and round == game.round:
        closing = "The game was ended here."
    else:
        closing = "This round has closed."
    blocks = (
        f"🎲 {roll_in_words(variant, roll).capitalize()}.",
        lines(*map(line, ranked)),
        lines(stand_in_line(game, round - 1), easy_line(game, round - 1), closing),
    )
    title = f"{game_title(game)} · Round {round} of {variant.rounds}"
    text = "\n\n".join(filter(None, blocks))
    label = "Wake the game" if live and game.hold == Hold.ASLEEP else "Open my board"
    message = Message(
        rows=[
            [
                Button(label, tap("open", game.id), MAIN if live else PLAIN),
                *(last_clock_buttons(game) if live else []),
            ]
        ]
    )
    for picture in render.round_sheets(variant, round, roll, sheets_of(ranked)):
        message.add(*(("", "") if message.embeds else (title, text)), picture)
    return message


def sheets_of(ranked: list[Standing]) -> list[render.Sheet]:
    return [
        render.Sheet(s.seat.name, s.board, s.score.total, s.seat.number, ABSENCES[s.forfeit]) for s in ranked
    ]


def stand_in_line(game: Game, round: int) -> str:
    late = [seat for seat in game.seats if round in seat.stand_ins and not seat.level]
    return f"⏰ The computer finished round {round} for {names(late, game)}." if late else ""


def _state(seat: Seat) -> tuple[str, str]:
    if seat.left:
        return "🚪", "removed" if seat.removed else "left"
    if seat.done:
        return "✅", "done"
    return ("💤", "away") if seat.away else ("✏️", "thinking" if seat.level else "drawing")


def _before(game: Game, round: int) -> Game:
    """The game as it stood when a past round opened."""

    def then(seat: Seat) -> Seat:
        return replace(
            seat, turns=seat.turns[: round - 1], left=seat.left and len(seat.turns) < round, away=False
        )

    return replace(game, seats=[*map(then, game.seats)], status=Status.PLAYING, results=[])
