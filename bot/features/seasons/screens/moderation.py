"""What moderators see: a member's games, what they have just done, and the log."""

import re

from bot.chat.buttons import MAIN, Button, Rows, tap
from bot.chat.message import Message
from bot.chat.questions import asking
from bot.chat.text import date_and_time, dotted, lines, paragraphs, person, plain, small, spaced
from bot.features.seasons.logic.history import History
from bot.features.seasons.logic.log import LogPage
from bot.features.seasons.screens.history import result_line
from bot.features.seasons.values.moderation import Deed, LogEntry
from rules.phrases import Phrase, _, _n, all_of

MOST_BARRED_SHOWN = 40


def _who(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else _("Former player")


def _turning(page: int, pages: int, verb: str, *about: int) -> Rows:
    newer = Button(_("Newer"), tap(verb, *about, page - 1), MAIN, page > 0)
    older = Button(_("Older"), tap(verb, *about, page + 1), MAIN, page + 1 < pages)
    return [[newer, older]] if pages > 1 else []


def _page_of(title: str, page: int, pages: int) -> Phrase:
    return dotted(title, _("page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None)


def games_of(user_id: int, found: History) -> Message:
    if not found.results:
        return Message(_("{player} has not finished a game in this server yet.", player=_who(user_id)))
    how = small(_("Give a game's number to `/rail-admin void`, `strike` or `restore`."))
    message = Message(rows=_turning(found.page, found.pages, "member-games", user_id))
    text = lines(_who(user_id), *map(result_line, found.results), how)
    return message.add(_page_of(_("A member's games"), found.page, found.pages), text)


def _deed(entry: LogEntry) -> Phrase:
    by, player, number = _who(entry.moderator_id), _who(entry.player_id), entry.subject
    match entry.deed:
        case Deed.VOID:
            return _("{moderator} voided game {game}.", moderator=by, game=number)
        case Deed.RESTORE:
            return _("{moderator} restored game {game}.", moderator=by, game=number)
        case Deed.STRIKE:
            return _(
                "{moderator} struck the score of {player} in game {game}.",
                moderator=by,
                player=player,
                game=number,
            )
        case Deed.RESTORE_SCORE:
            return _(
                "{moderator} restored the score of {player} in game {game}.",
                moderator=by,
                player=player,
                game=number,
            )
        case Deed.BAR:
            return _("{moderator} barred {player}.", moderator=by, player=player)
        case Deed.UNBAR:
            return _("{moderator} lifted the bar on {player}.", moderator=by, player=player)
        case Deed.CLOSE_SEASON:
            return _("{moderator} closed season {season}.", moderator=by, season=number)
        case Deed.SEASON_ENDED:
            return _("Season {season} closed on its date.", season=number)
        case Deed.SCHEDULE if number:
            return _n(
                "{moderator} set seasons to last {count} month.",
                "{moderator} set seasons to last {count} months.",
                number,
                moderator=by,
            )
        case Deed.SCHEDULE:
            return _("{moderator} set seasons to be closed by hand.", moderator=by)
    return _("This entry cannot be read.")


def ruling_on_own(deed: Deed, game_id: int, reason: str) -> Message:
    """Ask before a moderator voids their own game or strikes their own score.

    The reason is too long for a button's id, so it waits in an embed, from which `reason_in` reads it back.
    """
    if deed == Deed.VOID:
        question, yes, verb = _("Void game {game}?", game=game_id), _("Void it"), "void-own"
    else:
        question, yes, verb = (
            _("Strike your score in game {game}?", game=game_id),
            _("Strike it"),
            "strike-own",
        )
    cost = _("You played in it, so you cannot restore it. Only a moderator who did not play can.")
    message = asking(lines(question, cost), yes, tap(verb, game_id))
    return message.add(_("Why, for the log"), plain(reason)) if reason else message


def reason_in(description: str) -> str:
    """Return the reason as it was typed, without what `plain` added."""
    return re.sub(r"\\(.)", r"\1", description).replace("\u200b", "")


def done(entry: LogEntry, *, deriving: bool = False, in_opening_balance: bool = False) -> Message:
    effect = {
        Deed.VOID: _("It counts in no rating, best score or stats until it is restored."),
        Deed.STRIKE: _("It counts in no best score, mean or daily list here. Ratings are not changed."),
        Deed.BAR: _("They are out of this server's games, cups and leaderboard. Their results stand."),
    }
    if in_opening_balance and entry.deed in (Deed.VOID, Deed.RESTORE):
        effect[Deed.VOID] = _("It counts in no best score or stats until it is restored.")
        fixed = _("No rating changes: this game is from before seasons, and those ratings are fixed.")
        effect[entry.deed], deriving = spaced(effect.get(entry.deed), fixed), False
    waiting = _("The ratings are being worked out again, and will change shortly.") if deriving else None
    return Message(
        lines(_deed(entry), effect.get(entry.deed), waiting, small(_("This is in `/rail-admin log`.")))
    )


def log(found: LogPage) -> Message:
    if not found.entries:
        return Message(_("No moderator has done anything here yet."))
    shown = [
        lines(
            dotted(date_and_time(entry.at), _deed(entry)),
            small(person(entry.reason)) if entry.reason else None,
        )
        for entry in found.entries
    ]
    barred = [_who(user_id) for user_id in found.barred[:MOST_BARRED_SHOWN]]
    if more := len(found.barred) - len(barred):
        barred.append(_n("{count} other", "{count} others", more))
    message = Message(
        _("**Barred:** {players}.", players=all_of(barred)) if barred else "",
        _turning(found.page, found.pages, "moderation-log"),
    )
    return message.add(_page_of(_("Moderators' log"), found.page, found.pages), paragraphs(*shown))
