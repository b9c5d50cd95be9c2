"""Why a request was not carried out, and which command would work."""

from bot.chat.text import channel_link, plain, spaced
from bot.model.errors import Advice, NotHere, Refused
from rules.phrases import Phrase, _, all_of

_ADVICE = {
    Advice.START_A_GAME: _("`/rail new` opens a table, and `/rail solo` starts at once."),
    Advice.START_ANOTHER: _("`/rail new` or `/rail solo` starts another."),
    Advice.PLAY_SOLO: _("`/rail solo` starts one at once."),
    Advice.SOLO_INSTEAD: _("Here, `/rail solo` plays alone or against a computer."),
    Advice.OPEN_A_LOBBY: _("`/rail new` opens one."),
    Advice.OPEN_ANOTHER: _("`/rail new` opens another."),
    Advice.OPEN_A_TABLE: _("`/rail new` opens another table."),
    Advice.OPEN_THE_DAILY: _("`/rail daily` opens it."),
    Advice.OPEN_THE_BOARD: _("`/rail board` opens your game."),
    Advice.LIST_GAMES: _("`/rail games` lists yours."),
    Advice.LEAVE: _("To leave a game, use `/rail leave`."),
    Advice.LEAVE_ALL_THE_SAME: _("To leave it all the same, use `/rail leave`."),
    Advice.LEAVE_YOURSELF: _("To go yourself, use `/rail leave`."),
    Advice.SOLO_TO_REVIEW: _("Play a game with `/rail solo` first."),
    Advice.REVIEW_AGAIN: _("`/rail review` gives a fresh review."),
    Advice.SEE_OWN_STATS: _("Here, `/rail stats` shows your own results."),
    Advice.MORE_SEATS: _("Its host can add more, with `/rail host edit`."),
    Advice.CHALLENGE_SOMEONE: _("`/rail new opponent:` sends one of your own."),
    Advice.INVITE_INSTEAD: _("For a chosen few, use `/rail new invite:True`."),
    Advice.OPEN_A_LOBBY_TO_ALL: _("`/rail new` opens a table that anyone can join."),
    Advice.PLAY_A_COMPUTER: _("`/rail solo opponent:` plays against a computer."),
    Advice.OPEN_A_CUP: _("An organiser opens one with `/rail-cup new`."),
    Advice.RUN_THE_CUP: _("An organiser can pause, extend or disqualify with `/rail-cup`."),
    Advice.WITHDRAW: _("To withdraw all the same, use `/rail-cup leave`."),
    Advice.ALLOW_A_ROLE: _("Use `/rail new` without it, or ask an admin to add it to `/rail-admin roles`."),
}


def refusal_in_words(refusal: Refused) -> Phrase:
    if isinstance(refusal, NotHere):
        return _(
            "This server keeps its games to {channels}.", channels=all_of(map(channel_link, refusal.channels))
        )
    advice = _ADVICE.get(refusal.advice) if refusal.advice else None
    if refusal.advice == Advice.NAME_A_GAME:
        advice = _(
            "Name one of yours with the game option, such as game {game}; `/rail games` lists them.",
            game=refusal.game_id,
        )
    elif refusal.advice == Advice.JOIN_LATE:
        advice = _("You can still join it, with `/rail join game:{game}`.", game=refusal.game_id)
    elif refusal.advice == Advice.ACCEPT:
        advice = _("`/rail join game:{game}` accepts.", game=refusal.game_id)
    return spaced(plain(refusal.reason), advice)
