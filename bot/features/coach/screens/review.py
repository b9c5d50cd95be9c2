"""A review's pages: the overview, each round, and the expert's own board."""

from collections.abc import Sequence
from dataclasses import dataclass

import render
from bot.ai.review import Progress, Review
from bot.chat.buttons import GO, MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.past_boards import LookBack, Shown, board_id
from bot.chat.text import bold, dotted, game_title, lines, name_of, person, small, spaced
from bot.chat.turn_comparison import EXPERT
from bot.features.coach.logic.past_games import PastBoard
from bot.features.coach.logic.uploads import Paper
from bot.features.coach.screens.boards import PAPER_TITLE, other_boards
from bot.features.coach.screens.rounds import Viewing, described, round_page
from render.language import Language
from rules import Record, score
from rules.phrases import Phrase, _


@dataclass(frozen=True, slots=True)
class Subject:
    """The board under review, which is from a game or from an uploaded record."""

    title: str
    player: str
    """Its player's name, ready for a message."""
    viewing: Viewing
    record: Record
    index: int
    page_id: str
    """How the id of a button that turns to a page starts."""
    try_id: str
    """How the id of a button that tries a round again starts."""
    buttons: Sequence[Button]
    """Further buttons for the overview."""


def of_game(past: PastBoard) -> Subject:
    game, seat = past.game, past.seat
    replay = Button(_("Replay"), board_id(LookBack.REPLAY, game.id, seat.number))
    return Subject(
        game_title(game),
        name_of(seat, game),
        Viewing(game.name_of(seat), past.own, past.record.longest, past.text_boards),
        past.record,
        past.index,
        tap("coach", game.id, seat.number),
        tap("try", game.id, seat.number),
        [replay, *other_boards(past, LookBack.REVIEW)],
    )


def of_paper(paper: Paper, seat: int) -> Subject:
    record, index = paper.record, paper.index_of(seat)
    return Subject(
        dotted(PAPER_TITLE, record.variant.title),
        person(record.names[index]),
        Viewing(record.names[index], False, record.longest, paper.text_boards),
        record,
        index,
        tap("paper", paper.key, seat),
        tap("paper-try", paper.key, seat),
        [Button(_("Another board"), tap("paper-whose", paper.key, 0))] if paper.seats[1:] else [],
    )


def review(language: Language, subject: Subject, found: Review, page: int, shown: Shown) -> Message:
    """Page 0 is the overview, then come the rounds, and last the expert's own board."""
    if page <= 0:
        return _overview(language, subject, found)
    if page > len(found.rounds):
        return _final_boards(language, subject, found, shown)
    judged = found.rounds[page - 1]
    views = _views(subject, page, subject.viewing.views, shown) if judged.lost else []
    rows = [[*views, _try_button(subject, _("Try again"), page)], _paging(subject, page)]
    return round_page(language, subject.viewing, judged, shown, rows)


def _overview(language: Language, subject: Subject, found: Review) -> Message:
    losses = [judged.lost for judged in found.rounds]
    worst = losses.index(max(losses)) + 1 if any(losses) else None
    by_round = (
        _("Round {round}: {points:.1f} lost.", round=n, points=lost) for n, lost in enumerate(losses, 1)
    )
    text = lines(
        dotted(bold(_("Review")), subject.title),
        _totals(subject, found),
        _("About **{points:.1f}** lost in all.", points=sum(losses))
        if worst
        else _("The expert finds nothing better in any round."),
        spaced(*by_round) if subject.viewing.text_boards else None,
        small(_("Points lost are the expert's estimates, made without seeing later dice.")),
    )
    rows = [[*subject.buttons], _paging(subject, 0)]
    if worst:
        rows[0].insert(0, _try_button(subject, _("Try round {round} again", round=worst), worst))
        rows[1].append(Button(_("Worst round"), _page_id(subject, worst, "worst")))
    return Message(text, [*filter(None, rows)]).attach(render.loss_chart(losses, language))


def _final_boards(language: Language, subject: Subject, found: Review, shown: Shown) -> Message:
    record, viewing, page = subject.record, subject.viewing, len(found.rounds) + 1
    shown = Shown.PLAYED if shown == Shown.PLAYED else Shown.EXPERT
    name: str = EXPERT
    board = found.expert_board
    if shown == Shown.PLAYED:
        name, board = viewing.heading, record.board(subject.index)
    sheet = render.Sheet(name, board, score(board, record.variant, record.longest).total, subject.index + 1)
    views = {view: viewing.views[view] for view in (Shown.PLAYED, Shown.EXPERT)}
    rows = [_views(subject, page, views, shown), _paging(subject, page, last=True)]
    message = Message(lines(bold(_("The expert's own game")), _totals(subject, found)), rows)
    message.attach(render.final_board(sheet, record.variant, record.longest, language))
    return described(message, language, viewing, board, record.variant)


def _totals(subject: Subject, found: Review) -> Phrase:
    named = {"total": subject.record.score(subject.index).total, "expert": found.expert_score}
    if subject.viewing.own:
        return _("You scored **{total}**. On the same dice, the expert scores **{expert}**.", **named)
    return _(
        "{player} scored **{total}**. On the same dice, the expert scores **{expert}**.",
        player=subject.player,
        **named,
    )


def _try_button(subject: Subject, label: Phrase, round: int) -> Button:
    return Button(label, f"{subject.try_id}:{round}", GO)


def _page_id(subject: Subject, page: int, button: str, shown: Shown = Shown.BOTH) -> str:
    """The id of a button to a page. It ends with the button's name, since two may lead to one page."""
    return f"{subject.page_id}:{page}:{shown}#{button}"


def _paging(subject: Subject, page: int, *, last: bool = False) -> list[Button]:
    """The bottom row, which stays under the thumb however tall the page is."""
    row = [
        Button(_("Previous"), _page_id(subject, page - 1, "previous"), enabled=page > 0),
        Button(_("Next"), _page_id(subject, page + 1, "next"), MAIN, enabled=not last),
    ]
    return [*row, Button(_("Overview"), _page_id(subject, 0, "overview"))] if page else row


def _views(subject: Subject, page: int, labels: dict[Shown, Phrase], shown: Shown) -> list[Button]:
    """Buttons for the views not shown. One more would not fit on a phone's row."""
    return [
        Button(label, _page_id(subject, page, "view", view))
        for view, label in labels.items()
        if view != shown
    ]


def waiting(progress: Progress) -> Phrase:
    if progress.queued:
        return _("The expert is on another game just now. This review is in the queue.")
    bar = "▰" * progress.done + "▱" * (progress.turns - progress.done)
    thinking = _(
        "The expert is thinking: {done} of {turns} turns done.", done=progress.done, turns=progress.turns
    )
    return lines(thinking, bar)
