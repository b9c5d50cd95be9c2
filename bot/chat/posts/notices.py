"""The short posts: pings and reminders, which are deleted once they no longer hold."""

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.game_status import (
    clock_line,
    open_button,
    table_buttons,
    trouble_line,
)
from bot.chat.lobby import notices
from bot.chat.message import Message
from bot.chat.posts import news
from bot.chat.posts.ratings import own_outcome
from bot.chat.table import proposals
from bot.chat.text import channel_link, lines, relative, small, spaced
from bot.model import events
from bot.model.events import Event
from bot.model.game import GameView, Status
from bot.model.lobby_events import Invited, LobbyEvent, RoleCalled
from bot.model.posts import Post, PostKind
from rules.phrases import Phrase, _


def mentions(post: Post) -> str:
    return "" if post.direct else " ".join(f"<@{user}>" for user in post.users)


def notice(post: Post, game: GameView) -> Message:
    """Any post that is only a line or two."""
    if isinstance(post.event, RoleCalled):
        return notices.role_call(post.event, game)
    buttons = [open_button(game.id, MAIN)]
    event = post.event or (Invited() if game.status == Status.LOBBY else None)
    if post.kind == PostKind.TROUBLE:
        text = trouble_line(game)
    elif isinstance(event, LobbyEvent):
        told, buttons = notices.told(event, game)
        text = spaced(_heading(post, game), told)
    elif post.event:
        text = spaced(_heading(post, game), *_news(post.event, post, game))
        buttons = _buttons(post.event, game)
    else:
        buttons += table_buttons(game) if post.kind == PostKind.REMINDER else []
        text = spaced(
            _turn(post, game), game.deadline and _("It closes {when}.", when=relative(game.deadline))
        )
    excuse = _("I could not send you a direct message, so this is here instead.") if post.dms_closed else ""
    outcome = own_outcome(game, post.users[0]) if post.direct and post.users else None
    return Message(lines(spaced(mentions(post), text), outcome, small(excuse)), [buttons], pings=post.users)


def _heading(post: Post, game: GameView) -> Phrase:
    if post.direct:
        return _("**Game {game}** in {channel}:", game=game.id, channel=channel_link(game.channel_id))
    return _("**Game {game}:**", game=game.id)


def _turn(post: Post, game: GameView) -> Phrase:
    if post.kind == PostKind.REMINDER:
        return _("Round {round} of game {game} is still waiting for you.", round=post.round, game=game.id)
    return _("Round {round} of game {game} is open.", round=post.round, game=game.id)


def _buttons(event: Event, game: GameView) -> list[Button]:
    match event:
        case events.Proposed():
            return proposals.buttons(event, game)
        case events.Finished():
            return [Button(_("See the results"), tap("past", game.id), MAIN)]
        case events.FellAsleep():
            return [open_button(game.id, MAIN, wakes=True)]
    return [open_button(game.id)]


def _news(event: Event, post: Post, game: GameView) -> tuple[str, ...]:
    match event:
        case events.Woken() | events.CupResumed() | events.PaceChanged() | events.HolidayEnded():
            return news.sentence(event, game), clock_line(game, brief=True)
        case events.Ended():
            kept = _("`/rail export` still gives its record.") if game.round > 1 else ""
            return news.sentence(event, game), kept
        case events.Finished():
            return (_("The game is over."),)
        case events.WentAway():
            return (
                _("You missed two rounds in a row, so you are away: the table no longer waits for you."),
                _("Open your board to come back."),
            )
        case events.FellAsleep():
            return (_("Nobody came to this round, so the game is asleep. Open your board to wake it."),)
        case events.Proposed():
            return (proposals.question(event, game),)
    return (news.sentence(event, game),)
