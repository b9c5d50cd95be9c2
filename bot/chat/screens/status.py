"""How a game stands, in a line."""

from bot.chat.buttons import MAIN, ROW, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.text import counted, dotted, game_title, lines, moment, names
from bot.host.play.alarms import LAST_CLOCK, awaited
from bot.host.times.durations import DAY, in_words
from bot.store.models import Game, Hold, LastClock, Status, Trouble

_TROUBLES = {
    Trouble.GONE: "its channel is gone, or I am no longer in its server",
    Trouble.FORBIDDEN: "I lack View Channel, Send Messages, Embed Links or Attach Files in its channel",
    Trouble.LOCKED: "its thread is locked",
    Trouble.UNREACHABLE: "Discord is not taking them",
    Trouble.PRIVATE_THREAD: "it is in a private thread that I have not joined. Mention me there to add me",
    Trouble.NO_BOT: "this server has my commands, but not me. An admin can add me with my invite link",
    Trouble.NO_CONNECT: "it is in a voice channel, where I need the Connect permission to post",
    Trouble.UPLOADS_LIMITED: "Discord has limited file uploads in this server, and my posts are pictures",
}
_LISTED_GAMES, _MOST_GAMES = 25, 50


def clock_line(game: Game, *, brief: bool = False) -> str:
    if game.hold == Hold.ASLEEP:
        return "💤 Everyone is away, so the game is asleep. Any player can wake it."
    if game.hold == Hold.PAUSED:
        left = f", with {in_words(game.time_left)} left" if game.time_left else ""
        return f"⏸️ The clock is paused{left}. You can still draw."
    if game.deadline and game.round:
        return f"The round closes {f'<t:{game.deadline}:R>' if brief else moment(game.deadline)}."
    return ""


def last_clock_buttons(game: Game) -> list[Button]:
    offered = game.open and game.last_clock == LastClock.OFFERED
    return [Button(f"Start a {LAST_CLOCK // DAY}-day clock", tap("clock", game.id))] if offered else []


def easy_line(game: Game, round: int) -> str:
    helped = [seat for seat in game.seats if seat.level and round in seat.stand_ins]
    return f"🤖 The easy computer stood in for {names(helped, game)} in round {round}." if helped else ""


def trouble_line(game: Game) -> str:
    if not game.trouble or not game.open:
        return ""
    mend = "Once that is mended, `/rail status` sends them again."
    move = f"The host can move it, with `/rail host resume game:{game.id}` in another channel of the server."
    advice = {Trouble.GONE: move, Trouble.UNREACHABLE: "`/rail status` tries again."}
    trouble = game.trouble
    state = "The game is safe, and its clock is stopped." if game.round else "Nobody can see its lobby."
    advised = advice.get(trouble, f"{mend} {move}")
    return f"⚠️ I cannot send the posts of game {game.id}: {_TROUBLES[trouble]}. {state} {advised}"


def stage(game: Game) -> str:
    if game.status == Status.LOBBY:
        return f"lobby, {counted(len(game.seats), 'player')}"
    return f"round {game.round}" if game.open else game.status


def my_games(games: list[Game], user_id: int) -> Message:
    if not games:
        return Message(
            "You have no open games. `/rail solo` starts one at once, `/rail new` opens a table, and "
            "`/rail daily` is today's puzzle."
        )

    def my_turn(game: Game) -> bool:
        seat = game.seat_of(user_id)
        return game.status == Status.PLAYING and seat is not None and not seat.done

    def line(game: Game) -> str:
        waiting = f"waiting for {len(awaited(game))}" * (game.status == Status.PLAYING)
        return dotted(
            f"{'🎲' if my_turn(game) else '⏳'} **{game_title(game)}**",
            f"<#{game.channel_id}>" if game.guild_id else None,
            stage(game),
            "**your turn**" if my_turn(game) else waiting,
            game.hold or (f"<t:{game.deadline}:R>" if game.deadline and game.round else None),
        )

    games, unlisted = games[:_MOST_GAMES], games[_MOST_GAMES:]
    ordered = sorted(games, key=lambda game: (not my_turn(game), game.deadline or float("inf")))
    buttons = [Button(game_title(game), tap("open", game.id), MAIN) for game in ordered if my_turn(game)]
    message = Message(rows=in_rows(buttons[: 2 * ROW]))
    if unlisted:
        message.content = (
            f"{counted(len(unlisted), 'idle game')} not listed. `/rail board game:` opens any of them."
        )
    for start in range(0, len(ordered), _LISTED_GAMES):
        message.add("Your games" * (not start), lines(*map(line, ordered[start : start + _LISTED_GAMES])))
    return message
