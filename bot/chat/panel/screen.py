"""The private panel: a player's own board, in the middle of a round.

A phone shows about 625 pixels of a chat. The picture and five rows of buttons leave two lines of that.
"""

from functools import partial

import render
from bot.chat.buttons import GO, MAIN, MOST_ROWS, Button, Rows, tap
from bot.chat.game_status import clock_line, easy_line, trouble_line
from bot.chat.message import Message
from bot.chat.panel.choices import moves_in_words
from bot.chat.panel.emoji import TileEmoji
from bot.chat.panel.keypad import HINT, Keypad, Offer, PanelState, menu_button
from bot.chat.panel.reasons import hint_reason
from bot.chat.text import (
    bold,
    clip,
    daily_title,
    dotted,
    game_name,
    lines,
    names,
    once_said,
    relative,
    small,
    spaced,
)
from bot.host.play import lessons
from bot.host.play.turns import PlayerView
from bot.host.replay import score_of
from bot.model.game import GameView
from render.describe import describe_choice, isolated
from render.language import Language
from rules import Draw, Longest, Turn, write_moves
from rules.phrases import Phrase, _, _n, all_of

_MOST_RIVALS, _SHORT_NAME = 2, 12


def panel(
    language: Language, player: PlayerView, state: PanelState, emoji: TileEmoji, note: str = ""
) -> Message:
    game, turn = player.game, player.turn
    assert turn
    lesson = lessons.progress(turn) if game.traits.guided else None
    if player.seat.done:
        offer, state = _waiting(player), PanelState()
        rows = offer.rows
    else:
        keypad = Keypad(player, turn, state, emoji, lesson.wanted if lesson else ())
        offer, state, rows = keypad.offer, keypad.state, keypad.rows()
    hinted = state.menu == HINT
    shown = turn.play_all(player.hint) if hinted else turn
    total = score_of(game, shown.board).total

    if player.taken_back:
        note = lines(note, _("Taken back: {moves}.", moves=all_of(m.in_words() for m in player.taken_back)))
    if lesson:
        heading = small(_("Tutorial · step {step} of {steps}", step=lesson.number, steps=lesson.steps))
        teaching = lesson.step.text if state == PanelState() else None
        what_now = lines(note, teaching, _instruction(lesson, offer, rows))
    else:
        heading = lines(
            small(_heading(player, turn, total, hinted=hinted)),
            trouble_line(game),
            small(clock_line(game)) if not game.deadline else None,
            None if turn.moves else small(easy_line(game, turn.round - 1)),
        )
        what_now = lines(note, _hint(player) if hinted else offer.prompt)

    picture = partial(
        render.panel,
        shown,
        title=_("Hint") if hinted else player.seat.name,
        total=total,
        labelled=offer.labelled,
        selected=state.space,
        choices=offer.choices,
        first_number=offer.first_number,
        suggested_from=len(turn.moves) if hinted else None,
        language=language,
    )
    if not player.text_boards:
        return Message(lines(heading, what_now), rows).attach(picture)
    # A chat opens at its foot, so what happened and what to do follow the long description.
    message = Message(heading, rows).attach(picture).add(text=render.describe_turn(turn, language))
    numbered = enumerate(offer.choices, offer.first_number)
    last = lines(*(describe_choice(turn.board, *choice) for choice in numbered), what_now)
    return message.add(text=last) if last else message


def offer_next_game(message: Message, player: PlayerView, waiting: list[GameView]) -> None:
    """Adds a button to the first of `waiting`, the other games in which it is this player's turn."""
    if not waiting:
        return
    game = waiting[0]
    rivals = [game.name_of(seat) for seat in game.people if seat.user_id != player.seat.user_id]
    if len(rivals) > _MOST_RIVALS:
        rivals[1:] = [_n("{count} other", "{count} others", len(rivals) - 1)]
    short = all_of(once_said(lambda said: isolated(clip(said, _SHORT_NAME)), name) for name in rivals)
    label = _("Next game: {players}", players=short) if rivals else _("Back to game {game}", game=game.id)
    count = _n("{count} more game waits for you.", "{count} more games wait for you.", len(waiting))
    message.content, id = lines(message.content, count), tap("next", player.game.id, game.id)
    if len(message.rows) < MOST_ROWS:
        message.rows.insert(0, [Button(label, id, MAIN)])
    else:  # A new round fills the panel, but has nothing to undo or reset yet.
        menu, *_unusable, done = message.rows[-1]
        message.rows[-1] = [menu, Button(_("Next game"), id, MAIN), done]


def _heading(player: PlayerView, turn: Turn, total: int, *, hinted: bool) -> Phrase:
    """The panel's first line. The picture has the score too, so here it gives way to the clock."""
    game = player.game
    closes = _("closes {when}", when=relative(game.deadline)) if game.deadline else None
    if game.round_of(player.seat) < game.round:
        closes = _("catching up to round {round}", round=game.round)
    score = _("score {total} with the hint", total=total) if hinted else _("score {total}", total=total)
    return dotted(
        _("Practice") if game.traits.one_turn else daily_title(game) or game_name(game.id),
        _("round {round} of {rounds}", round=turn.round, rounds=turn.variant.rounds),
        score if hinted or player.text_boards or not closes else None,
        closes,
    )


def _hint(player: PlayerView) -> Phrase:
    assert player.turn
    by_easy = _(
        "The expert is not to be had just now, so this hint is the easy computer's, and is not counted."
    )
    hint = _("**A good way to finish:** {moves}.", moves=all_of(moves_in_words(player.turn, player.hint)))
    notation = f"`{write_moves(player.hint)}`" if player.text_boards else None
    reason = hint_reason(player.turn, player.hint, Longest(player.game.longest))
    return lines(by_easy if player.hint_by_easy else None, reason, small(spaced(hint, notation)))


def _waiting(player: PlayerView) -> Offer:
    game = player.game
    waiting = _("Waiting for {players}.", players=names(game.awaited, game)) if game.awaited else None
    assert player.turn
    unused = _("Left unused: {dice}.", dice=all_of(die.name for die in player.turn.dice))
    if game.traits.in_step and not waiting:
        waiting = _("The round closes when every table of the cup is done.")
    buttons = [
        menu_button(player),
        Button(_("Change my turn"), tap("undo", game.id, *player.stamp)),
        Button(_("Refresh"), tap("look", game.id)),
    ]
    return Offer(
        lines(spaced(_("**You are done.**"), waiting), small(unused) if player.turn.dice else None),
        [buttons],
    )


def _instruction(lesson: lessons.Progress, offer: Offer, rows: Rows) -> Phrase:
    """Tells a learner what to press. It names the green button, so that nobody has to see the colour."""
    move = lesson.wanted[0] if lesson.wanted else None
    if move in offer.choices:
        number = offer.choices.index(move) + offer.first_number
        return _("👉 Press **{number}**: {tile}.", number=number, tile=lesson.step.wanted)
    if green := [button.label for row in rows for button in row if button.style == GO]:
        return _("👉 Press {button}.", button=bold(green[0]))
    if isinstance(move, Draw):
        return _(
            "👉 Press **Back**: this step draws {tile} on {space}.", tile=lesson.step.wanted, space=move.space
        )
    return _("👉 Press **Back**.")
