"""A contest on the same dice: its card, which spoils nothing, and its boards."""

import render
from bot.chat.buttons import MAIN, Button, Rows, tap
from bot.chat.forms import Form, TextBox
from bot.chat.message import Message
from bot.chat.past_boards import LookBack, board_button
from bot.chat.text import (
    bold,
    day_in_words,
    dotted,
    lines,
    ordinal,
    paragraphs,
    person,
    placed,
    small,
    variant_title,
)
from bot.features.deals.logic.contests import Boards, Comparison
from bot.features.deals.screens.buttons import PAST_DAILIES
from bot.features.deals.values import Ranking
from bot.model.game import GameView
from render.language import Language
from rules import VARIANTS, Longest
from rules.phrases import Phrase, _, _n

_LISTED = 10
FIRST_ATTEMPT = _("First attempt: no hints.")
PRACTICE = _("Replayed for practice.")


def offers(game: GameView, last_closed_day: int) -> Rows:
    """The buttons under a result that use its dice again. A daily that still ranks offers past ones."""
    if game.day is not None and game.day > last_closed_day:
        return [[PAST_DAILIES]]
    again = Button(_("Play these dice again"), tap("dice-again", game.id))
    post = Button(_("Challenge on these dice"), tap("dice-card", game.id))
    return [[again, post]] if game.traits.dice_reusable else []


def card(ranking: Ranking) -> Message:
    code, entries = ranking.code, ranking.entries
    rule = _("Here, longest routes may revisit a space.") if ranking.longest == Longest.REVISIT else None
    invitation = _("The same dice for everyone. Play in your own time: your first attempt is ranked.")
    more = len(entries) - _LISTED
    table = lines(
        *(_line(ranking, index) for index in range(len(entries[:_LISTED]))),
        _n("and {count} more", "and {count} more", more) if more > 0 else None,
    )
    text = paragraphs(
        lines(invitation, rule),
        table or _("Nobody has finished yet."),
        lines(
            _("From anywhere: `/rail solo dice:{code}`", code=code),
            _("Anyone with this code sees the names and scores."),
        ),
    )
    buttons = [
        play_button(code),
        Button(_("Boards"), tap("dice-boards", code, 0)),
        Button(_("Refresh"), refresh_id(code)),
    ]
    return Message(rows=[buttons]).add(_title(ranking), text)


def play_button(code: str) -> Button:
    return Button(_("Play"), tap("dice-play", code), MAIN)


def code_form() -> Form:
    box = TextBox(_("Code"), "code", note=_("Ten letters and digits, as on a challenge's card"))
    return Form(_("Enter a code"), tap("typed-code"), (box,))


def refresh_id(code: str) -> str:
    return tap("dice-ranking", code)


def boards(language: Language, found: Boards, user_id: int) -> Message:
    ranking, page = found.ranking, found.page
    variant, entries = VARIANTS[ranking.variant], {index: ranking.entries[index] for index in found.boards}
    sheets = [
        render.Sheet(entry.name, found.boards[index], entry.total, index + 1, ordinal(ranking.places[index]))
        for index, entry in entries.items()
    ]
    reviews = [
        board_button(
            LookBack.REVIEW, entry.game_id, entry.seat, entry.name, entry.total, own=entry.user_id == user_id
        )
        for entry in entries.values()
    ]
    paging = [
        Button(_("Previous"), tap("dice-boards", ranking.code, page - 1), enabled=page > 0),
        Button(_("Next"), tap("dice-boards", ranking.code, page + 1), enabled=page + 1 < found.pages),
    ]
    text = lines(
        bold(_title(ranking)),
        _own_place(ranking, user_id),
        *(_line(ranking, index) for index in entries if found.text_boards),
        small(_("Choose a name to review that board.")),
    )
    message = Message(text, [reviews, paging] if found.pages > 1 else [reviews])
    (picture,) = render.round_sheets(variant, variant.rounds + 1, None, sheets, language)
    return message.attach(picture)


def comparison_line(found: Comparison, user_id: int | None) -> Phrase:
    practice = None
    if not found.first and found.first_total is not None:
        practice = _("Practice: your first attempt scored {total}.", total=found.first_total)
    that_day = None
    if found.day is not None and found.rank_that_day and found.rank_that_day[1] > 1:
        that_day = _(
            "In the daily of {date}, this would have come **{place}** of {players:,}.",
            date=day_in_words(found.day),
            place=ordinal(found.rank_that_day[0]),
            players=found.rank_that_day[1],
        )
    return lines(practice, that_day, found.ranking and _own_place(found.ranking, user_id))


def comparison_buttons(found: Comparison) -> list[Button]:
    ranking = found.ranking
    return (
        [Button(_("Compare boards"), tap("dice-compare", ranking.code), MAIN)]
        if ranking and ranking.entries
        else []
    )


def _own_place(ranking: Ranking, user_id: int | None) -> Phrase | None:
    if not (place := ranking.place_of(user_id)):
        return None
    return _(
        "You are **{place}** of {players:,} in the challenge.",
        place=ordinal(place),
        players=len(ranking.entries),
    )


def _title(ranking: Ranking) -> Phrase:
    return dotted(_("Same-dice challenge"), variant_title(ranking.variant))


def _line(ranking: Ranking, index: int) -> Phrase:
    entry = ranking.entries[index]
    hints = _n("{count} hint", "{count} hints", entry.hints) if entry.hints else None
    if len(ranking.entries) == 1:  # A medal needs someone to have been beaten.
        return dotted(person(entry.name), bold(entry.total), hints)
    return dotted(placed(ranking.places[index], entry.name, entry.total), hints)
