"""The short posts: pings, reminders, and news of the table."""

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.screens import proposals
from bot.chat.screens.status import last_clock_buttons, trouble_line
from bot.chat.text import name_of
from bot.host.play.alarms import LAST_CLOCK, stalls_after
from bot.host.times.durations import in_words
from bot.model.events import (
    Deserted,
    Ended,
    Event,
    Extended,
    FellAsleep,
    Finished,
    HostChanged,
    LastClockStarted,
    Left,
    NewDaily,
    PaceChanged,
    Paused,
    Proposed,
    Removed,
    Resumed,
    Stalled,
    WentAway,
    Woken,
)
from bot.store.models import Game, Post, PostKind, Status


def mentions(post: Post) -> str:
    return "" if post.direct else "".join(f"<@{user}> " for user in post.users)


def ping(post: Post, game: Game) -> Message:
    where = f" in <#{game.channel_id}>" if post.direct else ""
    closes = f" It closes <t:{game.deadline}:R>." if game.deadline else ""
    buttons = [Button("Open my board", tap("open", game.id), MAIN)]
    if post.kind == PostKind.TROUBLE:
        text = trouble_line(game)
    elif post.event:
        text, buttons = (
            f"**Game {game.id}**{where}: {_news(post.event, post, game)}",
            _buttons(post.event, game),
        )
    elif game.status == Status.LOBBY:
        text = f"You are invited to a rematch: game {game.id}{where}."
        buttons = [
            Button("How to play", tap("help")) if post.direct else Button("Join", tap("enter", game.id), MAIN)
        ]
    elif post.kind == PostKind.REMINDER:
        text = f"Round {post.round} of game {game.id}{where} is still waiting for you.{closes}"
    else:
        text = f"Round {post.round} of game {game.id} is open{where}.{closes}"
    if post.dms_closed:
        text += "\n-# I could not send you a direct message, so this is here instead."
    return Message(mentions(post) + text, [buttons], pings=post.users)


def notice(post: Post, game: Game) -> Message:
    assert post.event
    text = f"{mentions(post)}**Game {game.id}:** {_news(post.event, post, game)}"
    return Message(text, [_buttons(post.event, game)], pings=post.users)


def _buttons(event: Event, game: Game) -> list[Button]:
    match event:
        case Proposed():
            return proposals.buttons(event, game)
        case Finished():
            return [Button("See the results", tap("past", game.id), MAIN)]
        case FellAsleep():
            return [Button("Wake the game", tap("open", game.id), MAIN)]
        case Stalled():
            return [Button("Open my board", tap("open", game.id)), *last_clock_buttons(game)]
    return [Button("Open my board", tap("open", game.id))]


def _news(event: Event, post: Post, game: Game) -> str:
    def who(number: int | None) -> str:
        return name_of(seat, game) if (seat := game.seat_numbered(number)) else "A moderator"

    closes = f" The round closes <t:{game.deadline}:R>." if game.deadline and post.round == game.round else ""
    host = game.seat_of(game.host_id)
    hosting = f" {name_of(host, game)} is now the host." if host and getattr(event, "new_host", False) else ""
    match event:
        case Woken():
            return f"{who(event.seat)} is back, and the game is awake.{closes}"
        case Left():
            return f"{who(event.seat)} has left.{hosting}"
        case Removed():
            return f"{who(event.by)} removed {who(event.seat)} from the table.{hosting}"
        case HostChanged():
            return f"The host is away or gone, so {who(event.seat)} is now the host."
        case Deserted():
            return "Everyone has left, so the game is over."
        case Ended():
            return f"{who(event.by)} ended the game early. `/rail export` still gives its record."
        case Finished():
            return "The game is over."
        case Paused():
            return "The clock is paused."
        case Resumed():
            return f"The game goes on.{closes}"
        case Extended():
            return f"This round is {in_words(event.seconds)} longer.{closes}"
        case PaceChanged():
            return f"Each round now has {in_words(event.seconds)}.{closes}"
        case Stalled():
            return (
                f"Round {post.round} has been open for {in_words(stalls_after(game))}. Any player can "
                f"now start a clock of {in_words(LAST_CLOCK)}, after which the computer finishes the "
                "missing turns."
            )
        case LastClockStarted():
            return f"{who(event.by)} started this round's last clock.{closes}"
        case WentAway():
            return (
                "You missed two rounds in a row, so you are away: the table no longer waits for you, and "
                "being away at the end is a forfeit. Open your board to come back."
            )
        case FellAsleep():
            return "Everyone is away, so the game is asleep. Open your board to come back and wake it."
        case Proposed():
            return proposals.question(event, game)
        case NewDaily():
            return "Today's daily is ready."
