"""The open round's post. What changes within a round is in its text, so that an edit uploads no picture."""

from dataclasses import replace
from functools import partial

import render
from bot.chat.buttons import MAIN, PLAIN, Button, tap
from bot.chat.game_status import clock_line, easy_line, open_button, table_buttons
from bot.chat.lobby.notices import join_button
from bot.chat.message import Message
from bot.chat.posts import news
from bot.chat.text import (
    bold,
    date_and_time,
    dotted,
    game_title,
    lines,
    name_of,
    names,
    once_said,
    small,
    spaced,
)
from bot.host.lobby.admission import awaited_guests, takes_players
from bot.host.ranking import Standing, decided_by_forfeit, standings
from bot.host.replay import roll_of, variant_of
from bot.model.game import GameView, Status
from bot.model.results import Forfeit
from render.describe import roll_in_words, round_title
from render.language import Language
from rules.phrases import Phrase, _, all_of

ABSENCES = {
    Forfeit.NONE: "",
    Forfeit.LEFT: _("left"),
    Forfeit.REMOVED: _("removed"),
    Forfeit.AWAY: _("forfeit"),
    Forfeit.TOO_FEW_ROUNDS: _("forfeit"),
    Forfeit.GUEST: _("guest"),
}


def round_post(language: Language, game: GameView, mentions: str = "") -> Message:
    return with_boards(language, round_text(game, mentions), game)


def round_text(game: GameView, mentions: str = "") -> Message:
    """The open round's post without its pictures."""
    title = bold(dotted(game_title(game), round_title(variant_of(game), game.round)))
    told = map(small, news.of_the_open_round(game))
    text = lines(spaced(title, mentions), clock_line(game, brief=True), *_who(game), *told, _advice(game))
    # At a table, the last round's line has this button, and a third here would not fit a phone's row.
    boards = [boards_button(game.id)] if game.round > 1 and not game.traits.shared else []
    buttons = [
        open_button(game.id, MAIN, wakes=game.asleep),
        *boards,
        *table_buttons(game),
    ]
    if takes_players(game) and (not game.options.invite or awaited_guests(game)):
        buttons.append(join_button(game, PLAIN))
    return Message(text, [buttons])


def with_boards(language: Language, message: Message, game: GameView) -> Message:
    """Add the dice, and the boards as the last round left them. `upkeep.digest` lists what these show."""
    variant, round, ranked = variant_of(game), game.round, standings(game)
    roll = roll_of(game, round)

    def score(standing: Standing) -> Phrase:
        entry = spaced(name_of(standing.seat, game), bold(standing.score.total) if round > 1 else None)
        absence = _absence(standing, game)
        return _("{player} ({absence})", player=entry, absence=absence) if absence else entry

    text = lines(
        _(
            "🎲 {dice}.",
            dice=once_said(lambda dice: dice[0].upper() + dice[1:], roll_in_words(variant, roll)),
        ),
        dotted(*(score(standing) for standing in ranked if round > 1 or _absence(standing, game))),
        stand_in_line(game, round - 1),
        easy_line(game, round - 1),
    )
    pages = partial(render.round_sheets, variant, round, roll, sheets_of(ranked, game), language)
    return message.add("", text, pages if ranked else None)


def _absence(standing: Standing, game: GameView) -> str:
    return ABSENCES[standing.forfeit] or (_("away") if game.open and standing.seat.away else "")


def boards_button(game_id: int, round: int = 0) -> Button:
    """A button that shows the boards after a round. Round 0 is the latest that has closed."""
    return Button(_("Boards"), tap("boards", game_id, round, 0))


def sheets_of(ranked: list[Standing], game: GameView) -> list[render.Sheet]:
    return [
        render.Sheet(game.name_of(s.seat), s.board, s.score.total, s.seat.number, _absence(s, game))
        for s in ranked
    ]


def stand_in_line(game: GameView, round: int) -> str:
    late = names([seat for seat in game.seats if round in seat.stand_ins and not seat.level], game)
    return late and _("⏰ The computer finished round {round} for {players}.", round=round, players=late)


def _who(game: GameView) -> tuple[str, ...]:
    if not game.traits.shared:
        return (_("✏️ {players} is playing.", players=names(game.people, game)),)
    drawing = all_of(name_of(seat, game) for seat in game.awaited)
    done = names([seat for seat in game.seats if seat.done], game)
    behind = names([seat for seat in game.seats if seat.catching_up], game)
    return (
        drawing and _("✏️ Drawing: {players}", players=drawing),
        done and _("✅ Done: {players}", players=done),
        behind and _("⏩ Catching up: {players}", players=behind),
        *(
            _(
                "🏖️ {player} is on holiday until {when}.",
                player=name_of(seat, game),
                when=date_and_time(seat.holiday_until),
            )
            for seat in game.holidaymakers
        ),
    )


def _advice(game: GameView) -> str:
    if game.cup_id and game.round == 1:
        return small(_("Every table of the cup has these dice, so the round closes at all of them together."))
    if (
        sum(not seat.left for seat in game.seats) == 1 < len(game.seats)
        and decided_by_forfeit(game)
        and not game.cup_id
    ):
        return _("Whoever is left wins: play on for a score, or end the game under **Table**.")
    return ""


def as_it_opened(game: GameView, round: int) -> GameView:
    """The game as it stood when a past round opened."""
    seats = [
        replace(
            seat,
            turns=seat.turns[: round - 1],
            left=(gone := seat.left and len(seat.turns) < round),
            removed=gone and seat.removed,
            missed=0,
        )
        for seat in game.seats
    ]
    return replace(game, seats=seats, status=Status.PLAYING, results=[])
