"""The private panel: a player's own board, in the middle of a round."""

import render
from bot.chat.choices import moves_in_words
from bot.chat.emoji import TileEmoji
from bot.chat.message import Message
from bot.chat.pictures import panel_worker
from bot.chat.screens.keypad import HINT, Keypad, PanelState
from bot.chat.screens.status import clock_line, easy_line, last_clock_buttons, trouble_line
from bot.chat.text import bold, daily_title, dotted, game_name, lines, names, small, spaced
from bot.host.play import lessons
from bot.host.play.turns import PlayerView
from bot.host.replay import score_of
from bot.model.game import GameView
from render.language import Language
from rules import write_moves
from rules.phrases import Phrase, _, all_of
from rules.tiles import SPECIAL


def panel(
    language: Language,
    player: PlayerView,
    state: PanelState,
    emoji: TileEmoji,
    note: str = "",
    tapped_row: int | None = None,
) -> Message:
    game, turn, done = player.game, player.turn, player.seat.done
    assert turn
    lesson = lessons.step(turn) if game.traits.guided else None
    keypad, hinted = Keypad(player, turn, state, emoji, lesson.move if lesson else None), state.menu == HINT
    shown = turn.play_all(player.hint) if hinted else turn
    total = score_of(game, shown.board).total

    if lesson:
        step, steps = lessons.progress(turn)
        heading = _("**Tutorial** · step {step} of {steps}", step=step, steps=steps)
        text = lines(heading, note, lesson.text, _instruction(lesson, state))
    else:
        heading = dotted(
            bold(game_name(game.id)),
            _("round {round} of {rounds}", round=turn.round, rounds=turn.variant.rounds),
            _("score {total} with the hint", total=total) if hinted else _("score {total}", total=total),
        )
        prompt = _hint(player) if hinted else _waiting(game) if done else keypad.offer.prompt
        notes = () if done or state.menu or state.space else turn.variant.notes(turn)
        aside = small(clock_line(game, brief=True) or daily_title(game))
        text = lines(
            heading, trouble_line(game), aside, easy_line(game, game.round - 1), note, *notes, prompt
        )

    picture = panel_worker.draw(
        shown,
        title=_("Hint") if hinted else player.seat.name,
        total=total,
        labelled=keypad.offer.labelled,
        selected=state.space,
        suggested_from=len(turn.moves) if hinted else None,
        language=language,
    )
    rows = keypad.rows(tapped_row)
    rows[-1] += last_clock_buttons(game) if done else []
    return Message(text, rows).add(
        "", render.describe_turn(turn, language) if player.text_boards else "", picture
    )


def _hint(player: PlayerView) -> Phrase:
    assert player.turn
    by_easy = _(
        "The expert is not to be had just now, so this hint is the easy computer's, and is not counted."
    )
    hint = _("**A good way to finish:** {moves}.", moves=all_of(moves_in_words(player.turn, player.hint)))
    notation = f"`{write_moves(player.hint)}`" if player.text_boards else None
    return lines(by_easy if player.hint_by_easy else None, spaced(hint, notation))


def _waiting(game: GameView) -> Phrase:
    waiting = _("Waiting for {players}.", players=names(game.awaited, game)) if game.awaited else None
    return spaced(_("**You are done.**"), waiting, _("Undo takes Done back."))


def _instruction(lesson: lessons.Step, state: PanelState) -> Phrase:
    move = lesson.move
    if move is None:
        return _("👉 Press **Done**.")
    special = move.kind == SPECIAL
    if special and state == PanelState():
        return _("👉 Tap **Use a special**.")
    if special != bool(state.menu) or state.space not in (None, move.space):
        return _(
            "👉 Press **Back**: this step draws {tile} on {space}.", tile=lesson.wanted, space=move.space
        )
    if state.space:
        return _("👉 Tap **{tile}**, on the green button.", tile=lesson.wanted)
    return _("👉 Tap **{space}**.", space=move.space)
