"""The short posts: pings, reminders, and news of the table."""

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.screens.status import trouble_line
from bot.chat.text import name_of
from bot.host.pace import in_words
from bot.store.models import Game, Post, PostKind, Status


def mentions(post: Post) -> str:
    return "" if post.direct else "".join(f"<@{user}> " for user in post.users)


def ping(post: Post, game: Game) -> Message:
    where = f" in <#{game.channel_id}>" * post.direct
    closes = f" It closes <t:{game.deadline}:R>." * bool(game.deadline)
    button = Button("Open my board", tap("open", game.id), MAIN)
    if post.kind == PostKind.TROUBLE:
        text = trouble_line(game)
    elif game.status == Status.LOBBY:
        text = f"You are invited to a rematch: game {game.id}{where}."
        button = (
            Button("How to play", tap("help")) if post.direct else Button("Join", tap("enter", game.id), MAIN)
        )
    elif post.kind == PostKind.REMINDER:
        text = f"Round {post.round} of game {game.id}{where} is still waiting for you.{closes}"
    else:
        text = f"Round {post.round} of game {game.id} is open{where}.{closes}"
    if post.detail.get("dms_closed"):
        text += "\n-# I could not send you a direct message, so this is here instead."
    return Message(mentions(post) + text, [[button]], pings=post.users)


def notice(post: Post, game: Game) -> Message:
    detail, names = post.detail, {seat.number: name_of(seat, game) for seat in game.seats}
    who, by = names.get(detail.get("seat", 0)), names.get(detail.get("by", 0), "A moderator")
    seconds = detail.get("seconds")
    news = {
        "woken": f"{who} is back, and the game is awake.",
        "left": f"{who} has left.",
        "removed": f"{by} removed {who} from the table.",
        "deserted": "Everyone has left, so the game is over.",
        "ended": f"{by} ended the game early. `/rail export` still gives its record.",
        "paused": "The clock is paused.",
        "resumed": "The game goes on.",
        "extended": f"This round is {in_words(seconds)} longer.",
        "pace": f"Each round now has {in_words(seconds)}.",
    }[detail["event"]]
    if detail.get("new_host") and game.host_id and (host := game.seat_of(game.host_id)):
        news += f" {name_of(host, game)} is now the host."
    if (
        detail["event"] in ("woken", "resumed", "extended", "pace")
        and game.deadline
        and post.round == game.round
    ):
        news += f" The round closes <t:{game.deadline}:R>."
    return Message(f"**Game {game.id}:** {news}", [[Button("Open my board", tap("open", game.id))]])
