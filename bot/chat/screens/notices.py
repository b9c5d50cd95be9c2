"""The short posts: pings, reminders, and news of the table."""

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.screens import proposals
from bot.chat.screens.status import clock_line, last_clock_buttons, open_button, trouble_line
from bot.chat.text import channel_link, lines, name_of, relative, small, spaced
from bot.host.play.alarms import LAST_CLOCK, stalls_after
from bot.host.results.ranking import decided_by_forfeit
from bot.model import events
from bot.model.events import (
    Event,
)
from bot.model.game import GameView, Status
from bot.model.posts import Post, PostKind
from bot.words.durations import in_words
from rules.phrases import Phrase, _


def mentions(post: Post) -> str:
    return "" if post.direct else " ".join(f"<@{user}>" for user in post.users)


def notice(post: Post, game: GameView) -> Message:
    """Any post that is only a line or two."""
    buttons = [open_button(game.id, MAIN)]
    if post.kind == PostKind.TROUBLE:
        text = trouble_line(game)
    elif post.event:
        heading = _("**Game {game}:**", game=game.id)
        if post.direct:
            heading = _("**Game {game}** in {channel}:", game=game.id, channel=channel_link(game.channel_id))
        text, buttons = spaced(heading, *_news(post.event, post, game)), _buttons(post.event, game)
    elif game.status == Status.LOBBY:
        text, buttons = _invitation(post, game)
    else:
        text = spaced(
            _turn(post, game), game.deadline and _("It closes {when}.", when=relative(game.deadline))
        )
    excuse = _("I could not send you a direct message, so this is here instead.") if post.dms_closed else ""
    return Message(lines(spaced(mentions(post), text), small(excuse)), [buttons], pings=post.users)


def _invitation(post: Post, game: GameView) -> tuple[Phrase, list[Button]]:
    if post.direct:
        where = channel_link(game.channel_id)
        text = _("You are invited to a rematch: game {game} in {channel}.", game=game.id, channel=where)
        return text, [Button(_("How to play"), tap("help"))]
    text = _("You are invited to a rematch: game {game}.", game=game.id)
    return text, [Button(_("Join"), tap("enter", game.id), MAIN)]


def _turn(post: Post, game: GameView) -> Phrase:
    named = {"round": post.round, "game": game.id, "channel": channel_link(game.channel_id)}
    if post.kind != PostKind.REMINDER:
        if post.direct:
            return _("Round {round} of game {game} is open in {channel}.", **named)
        return _("Round {round} of game {game} is open.", **named)
    if post.direct:
        return _("Round {round} of game {game} in {channel} is still waiting for you.", **named)
    return _("Round {round} of game {game} is still waiting for you.", **named)


def _buttons(event: Event, game: GameView) -> list[Button]:
    match event:
        case events.Proposed():
            return proposals.buttons(event, game)
        case events.Finished():
            return [Button(_("See the results"), tap("past", game.id), MAIN)]
        case events.FellAsleep():
            return [open_button(game.id, MAIN, wakes=True)]
    return [open_button(game.id), *(last_clock_buttons(game) if event == events.Stalled() else [])]


def _news(event: Event, post: Post, game: GameView) -> tuple[str, ...]:
    def who(number: int | None) -> Phrase:
        return name_of(seat, game) if (seat := game.seat_numbered(number)) else _("A moderator")

    closes = clock_line(game, brief=True) if game.deadline and post.round == game.round else ""
    host = game.seat_of(game.host_id)
    hosting = _("{player} is now the host.", player=name_of(host, game)) if host else ""
    sole = game.open and sum(not seat.left for seat in game.seats) == 1 and decided_by_forfeit(game)
    alone = _("Whoever is left wins: play on for a score, or use `/rail end`.") if sole else ""
    match event:
        case events.Woken():
            return _("{player} is back, and the game is awake.", player=who(event.seat)), closes
        case events.Left():
            return _("{player} has left.", player=who(event.seat)), hosting if event.new_host else "", alone
        case events.Removed():
            removed = _("{host} removed {player} from the table.", host=who(event.by), player=who(event.seat))
            return removed, hosting if event.new_host else "", alone
        case events.HostChanged():
            return (_("The host is away or gone, so {player} is now the host.", player=who(event.seat)),)
        case events.Deserted():
            return (_("Everyone has left, so the game is over."),)
        case events.Ended():
            kept = _("`/rail export` still gives its record.") if game.round > 1 else ""
            return _("{host} ended the game early.", host=who(event.by)), kept
        case events.Finished():
            return (_("The game is over."),)
        case events.Paused():
            return (_("The clock is paused."),)
        case events.Resumed():
            return _("The game goes on."), closes
        case events.Extended():
            return _("This round is {time} longer.", time=in_words(event.seconds)), closes
        case events.PaceChanged():
            return _("Each round now has {time}.", time=in_words(event.seconds)), closes
        case events.Stalled():
            return (
                _(
                    "Round {round} has been open for {time}.",
                    round=post.round,
                    time=in_words(stalls_after(game)),
                ),
                _("Any player can now start a clock of {time}.", time=in_words(LAST_CLOCK)),
                _("When that runs out, the computer finishes the missing turns."),
            )
        case events.LastClockStarted():
            return _("{player} started this round's last clock.", player=who(event.by)), closes
        case events.WentAway():
            return (
                _("You missed two rounds in a row, so you are away: the table no longer waits for you."),
                _("Being away at the end is a forfeit. Open your board to come back."),
            )
        case events.FellAsleep():
            return (_("Everyone is away, so the game is asleep. Open your board to come back and wake it."),)
        case events.Proposed():
            return (proposals.question(event, game),)
        case events.NewDaily():
            return ()  # A server's, and no game's.
