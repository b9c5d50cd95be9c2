"""A round's post: the dice, everyone's board as the last round left it, and who has finished."""

from dataclasses import replace

import render
from bot.chat.buttons import MAIN, PLAIN
from bot.chat.message import Message
from bot.chat.screens.status import clock_line, easy_line, last_clock_buttons, open_button
from bot.chat.text import bold, dotted, game_title, lines, name_of, names, once_said, paragraphs, spaced
from bot.host.replay import roll_of, variant_of
from bot.host.results.ranking import Standing, standings
from bot.model.game import GameView, Hold, Status
from bot.model.results import Forfeit
from render.describe import roll_in_words, round_title
from render.language import Language
from rules.phrases import Phrase, _

ABSENCES = {
    Forfeit.NONE: "",
    Forfeit.LEFT: _("left"),
    Forfeit.REMOVED: _("removed"),
    Forfeit.AWAY: _("away"),
    Forfeit.TOO_FEW_ROUNDS: _("forfeit"),
    Forfeit.LATE: _("joined late"),
}


def round_post(language: Language, game: GameView, round: int) -> Message:
    variant, roll = variant_of(game), roll_of(game, round)
    live = game.open and round == game.round
    ranked = standings(game if live else _before(game, round))

    def line(standing: Standing) -> Phrase:
        seat = standing.seat
        sign, state = _state(standing) if live else ("🤖" if seat.level else "🚂", "")
        return dotted(
            spaced(sign, name_of(seat, game)), bold(standing.score.total) if round > 1 else None, state
        )

    if live:
        closing = clock_line(game)
    elif game.status == Status.ENDED and round == game.round:
        closing = _("The game was ended here.")
    else:
        closing = _("This round has closed.")
    text = paragraphs(
        _(
            "🎲 {dice}.",
            dice=once_said(lambda dice: dice[0].upper() + dice[1:], roll_in_words(variant, roll)),
        ),
        lines(*map(line, ranked)),
        lines(stand_in_line(game, round - 1), easy_line(game, round - 1), closing),
    )
    button = open_button(game.id, MAIN if live else PLAIN, wakes=live and game.hold == Hold.ASLEEP)
    first, *others = render.round_sheets(variant, round, roll, sheets_of(ranked, game), language)
    message = Message(rows=[[button, *(last_clock_buttons(game) if live else [])]])
    message.add(dotted(game_title(game), round_title(variant, round)), text, first)
    for picture in others:
        message.add(picture=picture)
    return message


def sheets_of(ranked: list[Standing], game: GameView) -> list[render.Sheet]:
    return [
        render.Sheet(game.name_of(s.seat), s.board, s.score.total, s.seat.number, ABSENCES[s.forfeit])
        for s in ranked
    ]


def stand_in_line(game: GameView, round: int) -> str:
    late = names([seat for seat in game.seats if round in seat.stand_ins and not seat.level], game)
    return late and _("⏰ The computer finished round {round} for {players}.", round=round, players=late)


def _state(standing: Standing) -> tuple[str, str]:
    if standing.seat.done:
        return "✅", _("done")
    if standing.seat.catching_up:
        return "⏩", _("catching up")
    if standing.seat.left or standing.seat.away:
        return "🚪" if standing.seat.left else "💤", ABSENCES[standing.forfeit]
    return "✏️", _("thinking") if standing.seat.level else _("drawing")


def _before(game: GameView, round: int) -> GameView:
    """The game as it stood when a past round opened."""
    seats = [
        replace(seat, turns=seat.turns[: round - 1], left=seat.left and len(seat.turns) < round, away=False)
        for seat in game.seats
    ]
    return replace(game, seats=seats, status=Status.PLAYING, results=[])
