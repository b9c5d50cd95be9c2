"""What lies behind the panel's Menu: the score by parts, everyone's boards, the dice, and the rules."""

from dataclasses import asdict
from functools import partial

import render
from bot.chat.buttons import MAIN, ROW, Button, Rows, tap
from bot.chat.home.help import rules_of
from bot.chat.message import Message
from bot.chat.panel.keypad import Keypad, PanelState
from bot.chat.posts.results import score_parts
from bot.chat.text import bold, clip, dotted, lines, name_of, once_said, small, spaced
from bot.host.play.turns import PlayerView
from bot.host.replay import record_of, score_of, variant_of
from bot.model.game import GameView, SeatView, Status
from render.language import Language
from render.odds import dice_odds, odds_in_words
from render.seat import seat_board
from rules import Board, Longest
from rules.drawing import MOST_SPECIALS
from rules.phrases import Phrase, _, _n, commas
from rules.tiles import SPECIALS

_ROW_OF_NAMES, _SHORTEST_NAME = 36, 10
"""In letters: the room for a row of names, and the least for one."""


def score(language: Language, player: PlayerView) -> Message:
    game, turn = player.game, player.turn
    assert turn
    points = score_of(game, turn.board)
    sheet = render.Sheet(player.seat.name, turn.board, points.total, player.seat.number)
    text = lines(
        _("If the game ended now, you would score **{total}**.", total=points.total),
        small(score_parts(asdict(points), game.variant)),
        small(_specials(turn.board)),
    )
    rows = _tabs(game, player.seat, "score")
    if not player.seat.done:
        rows[-1] += Keypad(player, turn, PanelState(), {}).offer.folded
    return Message(text, rows).attach(
        partial(render.final_board, sheet, turn.variant, Longest(game.longest), language)
    )


def boards(
    language: Language, game: GameView, viewer: SeatView | None, round: int, index: int, *, in_words: bool
) -> Message:
    """Shows one seat's board after a closed round. A `round` of 0 means the latest."""
    record, index = record_of(game), index % len(game.seats)
    seat, variant, closed = game.seats[index], record.variant, len(record.rolls)
    round = round if 0 < round <= closed else closed
    turns = record.played(index)[:round]
    board = turns[-1].board if turns else variant.new_board()
    sheet = render.Sheet(game.name_of(seat), board, score_of(game, board).total, seat.number)
    when = _("after round {round}", round=round) if round else _("before the first round")
    text = lines(
        dotted(bold(name_of(seat, game)), when, _("score {total}", total=sheet.total)),
        small(_specials(board)),
    )

    longest = max(_SHORTEST_NAME, _ROW_OF_NAMES // len(game.seats))

    def player(other: int) -> Button:
        name = once_said(lambda said: clip(said, longest), game.name_of(game.seats[other]))
        return Button(name, tap("boards", game.id, round, other), enabled=other != index)

    first = max(0, min(index - ROW // 2, len(game.seats) - ROW))
    players = [*map(player, range(len(game.seats))[first : first + ROW])] if len(game.seats) > 1 else []
    *tabs, last = _tabs(game, viewer, "boards")
    for label, step in ((_("Earlier"), -1), (_("Later"), 1)) if closed > 1 else ():
        there = 0 < round + step <= closed
        last.append(
            Button(label, tap("boards" if there else "none", game.id, round + step, index), enabled=there)
        )
    message = Message(text, [*filter(None, (players, *tabs, last))])
    message.attach(partial(seat_board, sheet, variant, round, language))
    return message.add(text=render.describe_board(board, variant, language)) if in_words else message


def dice(language: Language, game: GameView, viewer: SeatView | None, *, in_words: bool) -> Message:
    variant = variant_of(game)
    text = lines(bold(_("How often a roll shows each face")), *(odds_in_words(variant) if in_words else ()))
    return Message(text, [*filter(None, _tabs(game, viewer, "dice"))]).attach(
        partial(dice_odds, variant, language)
    )


def rules(game: GameView, viewer: SeatView | None) -> Message:
    message = rules_of(variant_of(game))
    del message.embeds[1:]  # A chat opens at its foot, where the rulings would be.
    revisit = _("In this game, a longest route may revisit a space.")
    rulings = small(_("`/rail rules` adds our rulings."))
    message.content = lines(revisit if game.longest == Longest.REVISIT else None, rulings)
    message.rows = [*filter(None, _tabs(game, viewer, "ownrules"))]
    return message


def boards_button(game: GameView, viewer: SeatView | None = None) -> Button:
    """The button for everyone's boards, which opens at an opponent's."""
    first = next((index for index, seat in enumerate(game.seats) if seat is not viewer), 0)
    return Button(_("Boards"), tap("boards", game.id, 0, first))


def _tabs(game: GameView, viewer: SeatView | None, shown: str) -> Rows:
    """The Menu's two rows of buttons, of which the last may be empty."""
    playing = viewer and not viewer.left and game.status == Status.PLAYING
    tabs = {
        "score": Button(_("Score"), tap("score", game.id)) if playing else None,
        "boards": boards_button(game, viewer),
        "dice": Button(_("Dice"), tap("odds", game.id)),
        "ownrules": Button(_("Rules"), tap("ownrules", game.id)),
    }
    row = [
        Button(tab.label, tap("none"), enabled=False) if name == shown else tab
        for name, tab in tabs.items()
        if tab
    ]
    return [row, [Button(_("My board"), tap("look", game.id), MAIN)] if viewer else []]


def _specials(board: Board) -> Phrase:
    left = MOST_SPECIALS - len(board.specials)
    if not left:
        return _("No specials left.")
    count = _n("{count} special left.", "{count} specials left.", left)
    if not board.specials:
        return spaced(count, _("None is crossed off."))
    names = commas(special.name for special in SPECIALS if special not in board.specials)
    return spaced(count, _("To choose from: {specials}.", specials=names))
