"""The private panel: a player's own board, in the middle of a round."""

import render
from bot.chat.choices import moves_in_words
from bot.chat.emoji import TileEmoji
from bot.chat.message import Message
from bot.chat.pictures import panel_worker
from bot.chat.screens.keypad import HINT, Keypad, View
from bot.chat.screens.status import clock_line, easy_line, last_clock_buttons, trouble_line
from bot.chat.text import daily_title, dotted, lines, names
from bot.host.play import lessons
from bot.host.play.alarms import awaited
from bot.host.play.turns import Desk
from bot.store.models import Kind
from rules import Longest, read_moves, score
from rules.phrases import all_of
from rules.tiles import SPECIAL

_STAND_IN_HINT = (
    "The expert is not to be had just now, so this hint is the easy computer's, and is not counted.\n"
)


def panel(desk: Desk, view: View, emoji: TileEmoji, note: str = "", tapped_row: int | None = None) -> Message:
    game, turn = desk.game, desk.turn
    assert turn
    lesson = lessons.step(turn) if game.kind == Kind.TUTORIAL else None
    keypad = Keypad(desk, turn, view, emoji, lesson.move if lesson else None)
    shown, hinted = turn, view.menu == HINT
    if hinted:
        shown = turn.play_all(read_moves(desk.seat.hint))
    total = score(shown.board, turn.variant, Longest(game.longest)).total

    if lesson:
        heading = "**Tutorial** · step {} of {}".format(*lessons.progress(turn))
        text = lines(heading, note, lesson.text, _instruction(lesson, view))
    else:
        heading = dotted(
            f"**Game {game.id}**",
            f"round {turn.round} of {turn.variant.rounds}",
            f"score {total}" + " with the hint" * hinted,
        )
        prompt = _hint(desk) if hinted else _waiting(desk) if desk.seat.done else keypad.offer.prompt
        notes = () if desk.seat.done or view.menu or view.space else turn.variant.notes(turn)
        clock = clock_line(game, brief=True)
        aside = clock or daily_title(game)
        text = lines(
            heading,
            trouble_line(game),
            aside and f"-# {aside}",
            easy_line(game, game.round - 1),
            note,
            *notes,
            prompt,
        )

    picture = panel_worker.draw(
        shown,
        title="Hint" if hinted else desk.seat.name,
        total=total,
        labelled=keypad.offer.labelled,
        selected=view.space,
        suggested_from=len(turn.moves) if hinted else None,
    )
    description = render.describe_turn(turn) if desk.person.text_boards else ""
    rows = keypad.rows(tapped_row)
    if desk.seat.done:
        rows[-1] += last_clock_buttons(game)
    return Message(text, rows).add(text=description, picture=picture)


def _hint(desk: Desk) -> str:
    assert desk.turn
    moves = all_of(moves_in_words(desk.turn, read_moves(desk.seat.hint)))
    return (
        _STAND_IN_HINT * desk.seat.hint_by_easy
        + f"**A good way to finish:** {moves}."
        + f" `{desk.seat.hint}`" * desk.person.text_boards
    )


def _waiting(desk: Desk) -> str:
    waiting = names(awaited(desk.game), desk.game)
    return f"**You are done.** {f'Waiting for {waiting}. ' * bool(waiting)}Undo takes Done back."


def _instruction(lesson: lessons.Step, view: View) -> str:
    move = lesson.move
    if move is None:
        return "👉 Press **Done**."
    special = move.kind == SPECIAL
    if special and view == View():
        return "👉 Tap **Use a special**."
    if special != bool(view.menu) or view.space not in (None, move.space):
        return f"👉 Press **Back**: this step draws {lesson.wanted} on {move.space}."
    return f"👉 Tap **{lesson.wanted}**, on the green button." if view.space else f"👉 Tap **{move.space}**."
