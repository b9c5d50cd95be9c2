"""Why a request was not carried out, with the buttons that help."""

from bot.chat.buttons import DANGER, GO, MAIN, Button, tap
from bot.chat.game_status import PLAY_DAILY
from bot.chat.message import Message
from bot.chat.shortcuts import CUPS, FORGET_ME, HOME, ME, MY_GAMES, NEW_TABLE, PLAY_SOMEONE, SETTINGS, SOLO
from bot.chat.text import channel_link, plain, spaced
from bot.model.errors import Advice, Barred, NotHere, Refused
from rules.phrases import Phrase, _, all_of

_WORDS = {
    Advice.SOLO_INSTEAD: _("Here, you can play alone or against a computer."),
    Advice.MORE_SEATS: _("Its host can add more."),
    Advice.JOIN_LATE: _("You can still join it."),
    # For someone who typed "resign" as a move. It shows on their panel, which has no such button.
    Advice.LEAVE: _("To leave a game, use `/rail leave`."),
    Advice.LEAVE_YOURSELF: _("You cannot remove yourself, but you can leave."),
    Advice.INVITE_INSTEAD: _("For a chosen few, open a table by invitation."),
    Advice.RUN_THE_CUP: _("An organiser can pause, extend or disqualify, with **Manage** on the cup's post."),
    Advice.ALLOW_A_ROLE: _("Leave it out, or ask an admin to allow it."),
}
"""Only for the advice whose buttons do not speak for themselves."""


def refusal_message(refusal: Refused, *more: Button) -> Message:
    return Message(refusal_in_words(refusal), [[*_helpful_buttons(refusal), *more]])


def refusal_in_words(refusal: Refused) -> Phrase:
    """The words alone, for a screen that has buttons of its own."""
    if isinstance(refusal, NotHere):
        return _(
            "This server keeps its games to {channels}.", channels=all_of(map(channel_link, refusal.channels))
        )
    return spaced(plain(refusal.reason), _WORDS.get(refusal.advice) if refusal.advice else None)


def _helpful_buttons(refusal: Refused) -> list[Button]:
    if isinstance(refusal, Barred):
        return [SETTINGS, FORGET_ME]
    game = refusal.game_id
    match refusal.advice:
        case Advice.START_A_GAME | Advice.START_ANOTHER:
            return [PLAY_SOMEONE, SOLO, HOME]
        case Advice.PLAY_SOLO | Advice.SOLO_INSTEAD | Advice.SOLO_TO_REVIEW | Advice.PLAY_A_COMPUTER:
            return [SOLO, HOME]
        case Advice.OPEN_A_TABLE:
            return [PLAY_SOMEONE, NEW_TABLE]
        case Advice.CHALLENGE_SOMEONE | Advice.INVITE_INSTEAD | Advice.ALLOW_A_ROLE:
            return [NEW_TABLE, HOME]
        case Advice.MORE_SEATS:
            return [Button(_("Edit"), tap("edit-table", game)), PLAY_SOMEONE, NEW_TABLE]
        case Advice.LIST_GAMES | Advice.OPEN_THE_BOARD:
            return [MY_GAMES, HOME]
        case Advice.OPEN_THE_DAILY:
            return [PLAY_DAILY, HOME]
        case Advice.LEAVE | Advice.LEAVE_ALL_THE_SAME | Advice.LEAVE_YOURSELF:
            return [
                Button(_("Leave"), tap("ask-leave", game) if game else tap("ask-leave-here"), DANGER),
                HOME,
            ]
        case Advice.REVIEW_AGAIN | Advice.SEE_OWN_STATS:
            return [ME, HOME]
        case Advice.JOIN_LATE:
            return [Button(_("Join"), tap("enter", game), MAIN)]
        case Advice.ACCEPT:
            return [Button(_("Accept"), tap("enter", game), GO)]
        case Advice.SEE_CUPS | Advice.RUN_THE_CUP:
            return [CUPS, HOME]
        case None:
            return [HOME]
