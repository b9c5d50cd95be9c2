"""The choice of whose board to look back on, and a board's replay."""

import render
from bot.chat.buttons import ROW, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.past_boards import LookBack, Shown, board_button, board_id, board_label
from bot.chat.text import bold, dotted, game_title, lines
from bot.features.coach.logic.past_games import PastBoard, boards_of
from bot.features.coach.logic.uploads import Paper
from bot.model.game import GameView
from render.language import Language
from rules import Longest, write_moves
from rules.phrases import _

PAPER_TITLE = _("Your record")
_BOARDS_A_PAGE = 2 * ROW


def other_boards(past: PastBoard, wanted: LookBack) -> list[Button]:
    several = past.whole_game and len(boards_of(past.game)) > 1
    return [Button(_("Another board"), tap("whose", past.game.id, wanted, 0))] if several else []


def replay(language: Language, past: PastBoard) -> Message:
    game = past.game
    turns = [turn for turn in past.record.played(past.index) if not turn.resigned]
    picture = render.replay(
        turns, title=game.name_of(past.seat), longest=Longest(game.longest), language=language
    )
    to_review = [Button(_("Review"), board_id(LookBack.REVIEW, game.id, past.seat.number))]
    buttons = [*(to_review if game.traits.recorded else []), *other_boards(past, LookBack.REPLAY)]
    in_notation = (
        _("Round {round}: `{moves}`", round=t.round, moves=write_moves(t.moves) or "-") for t in turns
    )
    message = Message(dotted(bold(_("Replay")), game_title(game)), [buttons] if buttons else []).attach(
        picture
    )
    return message.add(text=lines(*in_notation)) if past.text_boards else message


def whose_board(game: GameView, wanted: LookBack, page: int, user_id: int) -> Message:
    buttons = [
        board_button(
            wanted,
            game.id,
            standing.seat.number,
            game.name_of(standing.seat),
            standing.score.total,
            own=standing.seat.user_id == user_id,
        )
        for standing in boards_of(game)
    ]
    return _choice(game_title(game), wanted, buttons, page, tap("whose", game.id, wanted))


def whose_paper(_language: Language, paper: Paper, page: int) -> Message:
    buttons = [
        Button(
            board_label(paper.record.names[seat - 1], paper.record.score(seat - 1).total),
            tap("paper", paper.key, seat, 0, Shown.BOTH),
        )
        for seat in paper.seats
    ]
    return _choice(PAPER_TITLE, LookBack.REVIEW, buttons, page, tap("paper-whose", paper.key))


def _choice(title: str, wanted: LookBack, buttons: list[Button], page: int, page_id: str) -> Message:
    pages = -(-len(buttons) // _BOARDS_A_PAGE)
    page %= pages
    more = [[Button(_("More players"), f"{page_id}:{page + 1}")]] if pages > 1 else []
    question = (
        _("Whose board shall I review?") if wanted == LookBack.REVIEW else _("Whose board shall I replay?")
    )
    return Message(
        lines(bold(title), question), in_rows(buttons[page * _BOARDS_A_PAGE :][:_BOARDS_A_PAGE]) + more
    )
