"""The lobby's post."""

from bot.chat.buttons import GO, MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.text import dotted, game_title, lines, longest_in_words, name_of
from bot.host.play.lobby import next_seat
from bot.host.replay import variant_of
from bot.host.times.durations import in_words
from bot.model.levels import Level
from bot.store.models import Game, Seat, Status

_LEVELS = {
    Level.EASY: "**Easy** plays at once, and plans nothing.",
    Level.NORMAL: "**Normal** is a fair match for a practised player.",
    Level.EXPERT: "**Expert** is very hard to beat.",
}


def lobby(game: Game) -> Message:
    def seated(seat: Seat) -> str:
        role = " (host)" if seat.user_id and seat.user_id == game.host_id else ""
        return f"{'🤖' if seat.level else '🚂'} {name_of(seat, game)}{role}"

    settings = dotted(
        f"{variant_of(game).rounds} rounds",
        f"{in_words(game.pace)} a round" if game.pace else "no clock",
        longest_in_words(game),
        "hints allowed, so not rated" if game.hints else None,
    )
    if game.status == Status.LOBBY:
        free = len(game.seats) < game.most_seats
        closing = f"The host presses Start. This lobby expires <t:{game.deadline}:R>."
        buttons = [
            Button("Join", tap("join", game.id), MAIN, free),
            Button("Leave", tap("stand", game.id)),
            Button("Add computer", tap("computer", game.id), enabled=free),
            Button("Start", tap("start", game.id), GO),
        ]
    elif game.round:
        closing, buttons = "The game has started.", [Button("Open my board", tap("open", game.id))]
    else:
        closing = "This lobby expired." if game.status == Status.EXPIRED else "This lobby was closed."
        closing += " `/rail new` opens another."
        buttons = [Button("How to play", tap("help"))]
    seats = lines(f"**Players: {len(game.seats)} of {game.most_seats}**", *map(seated, game.seats))
    return Message(rows=[buttons]).add(game_title(game), f"{settings}\n\n{seats}\n\n{closing}")


def computer_levels(game: Game) -> Message:
    buttons = [Button(level.title(), tap("level", game.id, level, next_seat(game)), MAIN) for level in Level]
    return Message(lines(f"Which computer joins game {game.id}?", *_LEVELS.values()), [buttons])
