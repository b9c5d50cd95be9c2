"""Looking back on one board: the review's pages, the replay, and the choice of whose."""

import render
from bot.ai import reasons
from bot.ai.review import Progress, Review
from bot.chat.buttons import MAIN, ROW, Button, Rows, in_rows, tap
from bot.chat.message import Message
from bot.chat.panel.choices import tile_in_words
from bot.chat.panel.reasons import in_words, spaces_named
from bot.chat.past_boards import LookBack, Shown, board_button, board_id
from bot.chat.text import bold, dotted, game_title, lines, name_of, small, spaced
from bot.features.coach.logic.past_games import PastBoard, boards_of
from bot.host.replay import score_of, variant_of
from bot.model.game import GameView
from render.describe import round_title
from render.language import Language
from render.review import Version, enlarged, side_by_side
from rules import Board, Draw, Longest, Turn, write_moves
from rules.phrases import Phrase, _, _n, joined

_NOTICEABLE = 0.05
_MOST_REASONS, _MOST_LABELS = 2, 6
_MOST_WORDED = 7
"""Moves of one turn. A variant may allow many more than a message has room for."""
_BOARDS_A_PAGE = 2 * ROW
_EXPERT = _("Expert")


def review(language: Language, past: PastBoard, found: Review, page: int, shown: Shown) -> Message:
    """Page 0 is the overview, then come the rounds, and last the expert's own board."""
    if page <= 0:
        return _overview(language, past, found)
    if page > len(found.rounds):
        return _final_boards(language, past, found, shown)
    judged = found.rounds[page - 1]
    best = judged.best if judged.lost >= _NOTICEABLE else judged.played
    return round_page(language, past, judged.played, best, judged.lost, shown)


def round_page(
    language: Language, past: PastBoard, played: Turn, best: Turn, lost: float | None, shown: Shown
) -> Message:
    game, page = past.game, played.round
    own = Version(_name(past), played, score_of(game, played.board).total)
    title = bold(round_title(played.variant, played.round))
    if best.board == played.board:
        text = lines(title, _("✓ The expert finds nothing better."), _moves(past, played))
        picture = enlarged(own, None, (), language)
        return _screen(language, past, text, picture, [_paging(past, page)], played.board)

    experts = Version(_EXPERT, best, score_of(game, best.board).total, by_expert=True)
    found = reasons.reasons(best, played, Longest(game.longest))[:_MOST_REASONS]
    named = [*dict.fromkeys(space for reason in found for space in spaces_named(reason))][:_MOST_LABELS]
    why = [in_words(r, _turn_name(past) if isinstance(r, reasons.Fault) else _("The expert")) for r in found]
    text = lines(
        dotted(title, lost and _cost(played, lost)),
        *why or [_("The expert's turn scores no more for now, but it expects more from the rounds to come.")],
        _patience(own.total - experts.total) if why else None,
        _moves(past, played),
        _moves(past, best, by_expert=True),
    )
    views = {Shown.BOTH: _("Both"), Shown.PLAYED: _board_name(past), Shown.EXPERT: _("Expert's")}
    rows = [_views(past, page, views, shown), _paging(past, page)]
    if shown == Shown.BOTH:
        return _screen(language, past, text, side_by_side((own, experts), named, language), rows)
    one, other = (own, best) if shown == Shown.PLAYED else (experts, played)
    return _screen(language, past, text, enlarged(one, other, named, language), rows, one.turn.board)


def _overview(language: Language, past: PastBoard, found: Review) -> Message:
    losses = [judged.lost if judged.lost >= _NOTICEABLE else 0.0 for judged in found.rounds]
    worst = losses.index(max(losses)) + 1 if any(losses) else None
    by_round = (
        _("Round {round}: {points:.1f} lost.", round=n, points=lost) for n, lost in enumerate(losses, 1)
    )
    text = lines(
        dotted(bold(_("Review")), game_title(past.game)),
        _totals(past, found),
        None if worst else _("The expert finds nothing better in any round."),
        spaced(*by_round) if past.text_boards else None,
        small(_("Points lost are the expert's estimates, made without seeing later dice.")),
    )
    more = [Button(_("Replay"), board_id(LookBack.REPLAY, past.game.id, past.seat.number))]
    onward = [Button(_("Worst round"), _page_id(past, worst, "worst"))] if worst else []
    rows = [[*more, *_other_boards(past, LookBack.REVIEW)], [*_paging(past, 0), *onward]]
    return _screen(language, past, text, render.loss_chart(losses, language), rows)


def _final_boards(language: Language, past: PastBoard, found: Review, shown: Shown) -> Message:
    game, page = past.game, len(found.rounds) + 1
    shown = Shown.PLAYED if shown == Shown.PLAYED else Shown.EXPERT
    name: str = _EXPERT
    board = found.expert_board
    if shown == Shown.PLAYED:
        name, board = _name(past), past.record.board(past.index)
    sheet = render.Sheet(name, board, score_of(game, board).total, past.seat.number)
    picture = render.final_board(sheet, variant_of(game), Longest(game.longest), language)
    views = {Shown.PLAYED: _board_name(past), Shown.EXPERT: _("Expert's")}
    rows = [_views(past, page, views, shown), _paging(past, page, last=True)]
    text = lines(bold(_("The expert's own game")), _totals(past, found))
    return _screen(language, past, text, picture, rows, board)


def _screen(
    language: Language,
    past: PastBoard,
    text: str,
    picture: render.Picture,
    rows: Rows,
    board: Board | None = None,
) -> Message:
    described = board and past.text_boards and render.describe_board(board, variant_of(past.game), language)
    return _with_picture(Message(text, rows), picture, described or "")


def _with_picture(message: Message, picture: render.Picture, description: str) -> Message:
    """Outside an embed, a picture is as wide as the chat."""
    message.attach(picture)
    return message.add(text=description) if description else message


def _totals(past: PastBoard, found: Review) -> Phrase:
    named = {"total": past.record.score(past.index).total, "expert": found.expert_score}
    if past.own:
        return _("You scored **{total}**. On the same dice, the expert scores **{expert}**.", **named)
    return _(
        "{player} scored **{total}**. On the same dice, the expert scores **{expert}**.",
        player=name_of(past.seat, past.game),
        **named,
    )


def _cost(played: Turn, lost: float) -> Phrase:
    if played.round == played.variant.rounds:
        return _("**{points:.0f}** lost", points=lost)
    return _("about **{points:.1f}** lost", points=lost)


def _patience(behind: int) -> Phrase | None:
    if behind <= 0:
        return None
    return _n(
        "For now, the expert is {count} point behind.",
        "For now, the expert is {count} points behind.",
        behind,
    )


def _name(past: PastBoard) -> str:
    return _("You") if past.own else past.game.name_of(past.seat)


def _board_name(past: PastBoard) -> Phrase:
    return _("Yours") if past.own else _("Played")


def _turn_name(past: PastBoard) -> Phrase:
    return _("Your turn") if past.own else _("The turn played")


def _moves(past: PastBoard, turn: Turn, *, by_expert: bool = False) -> Phrase | None:
    """For someone who does without the pictures."""
    if not past.text_boards:
        return None
    name = _("The expert") if by_expert else _turn_name(past)
    if not turn.moves:
        return _("> **{turn}:** nothing.", turn=name)
    moves = (
        _("{space} {tile}", space=move.space, tile=tile_in_words(move.tile))
        if isinstance(move, Draw)
        else move.in_words()
        for move in turn.moves[:_MOST_WORDED]
    )
    return _(
        "> **{turn}:** {moves}. `{notation}`",
        turn=name,
        moves=joined("; ", moves),
        notation=write_moves(turn.moves),
    )


def _page_id(past: PastBoard, page: int, button: str, shown: Shown = Shown.BOTH) -> str:
    """Two buttons may lead to one page, and each needs an id of its own."""
    return f"{tap('coach', past.game.id, past.seat.number, page, shown)}#{button}"


def _paging(past: PastBoard, page: int, *, last: bool = False) -> list[Button]:
    """The bottom row, which stays under the thumb however tall the page is."""
    row = [
        Button(_("Previous"), _page_id(past, page - 1, "previous"), enabled=page > 0),
        Button(_("Next"), _page_id(past, page + 1, "next"), MAIN, enabled=not last),
    ]
    return [*row, Button(_("Overview"), _page_id(past, 0, "overview"))] if page else row


def _views(past: PastBoard, page: int, labels: dict[Shown, Phrase], shown: Shown) -> list[Button]:
    return [
        Button(label, _page_id(past, page, "view", view), enabled=view != shown)
        for view, label in labels.items()
    ]


def _other_boards(past: PastBoard, wanted: LookBack) -> list[Button]:
    several = past.whole_game and len(boards_of(past.game)) > 1
    return [Button(_("Another board"), tap("whose", past.game.id, wanted, 0))] if several else []


def waiting(progress: Progress) -> Phrase:
    if progress.queued:
        return _("The expert is on another game just now. This review is in the queue.")
    bar = "▰" * progress.done + "▱" * (progress.turns - progress.done)
    thinking = _(
        "The expert is thinking: {done} of {turns} turns done.", done=progress.done, turns=progress.turns
    )
    return lines(thinking, bar)


def replay(language: Language, past: PastBoard) -> Message:
    game = past.game
    turns = [turn for turn in past.record.played(past.index) if not turn.resigned]
    picture = render.replay(
        turns, title=game.name_of(past.seat), longest=Longest(game.longest), language=language
    )
    to_review = [Button(_("Review"), board_id(LookBack.REVIEW, game.id, past.seat.number))]
    buttons = [*(to_review if game.traits.recorded else []), *_other_boards(past, LookBack.REPLAY)]
    in_notation = (
        _("Round {round}: `{moves}`", round=t.round, moves=write_moves(t.moves) or "-") for t in turns
    )
    message = Message(dotted(bold(_("Replay")), game_title(game)), [buttons] if buttons else [])
    return _with_picture(message, picture, lines(*in_notation) if past.text_boards else "")


def whose_board(game: GameView, wanted: LookBack, page: int, user_id: int) -> Message:
    boards = boards_of(game)
    pages = -(-len(boards) // _BOARDS_A_PAGE)
    page %= pages
    buttons = [
        board_button(
            wanted,
            game.id,
            standing.seat.number,
            game.name_of(standing.seat),
            standing.score.total,
            own=standing.seat.user_id == user_id,
        )
        for standing in boards[page * _BOARDS_A_PAGE :][:_BOARDS_A_PAGE]
    ]
    more = [[Button(_("More players"), tap("whose", game.id, wanted, page + 1))]] if pages > 1 else []
    question = (
        _("Whose board shall I review?") if wanted == LookBack.REVIEW else _("Whose board shall I replay?")
    )
    return Message(lines(bold(game_title(game)), question), in_rows(buttons) + more)
