"""How a game stands, in a line."""

import discord

from bot.chat.buttons import PLAIN, Button, tap
from bot.chat.text import date_and_time, names, relative, spaced
from bot.host.play.alarms import LAST_CLOCK
from bot.model.game import GameView, Hold, LastClock, Status, Trouble
from bot.model.numbers import DAY
from bot.words.durations import in_words
from rules.phrases import Phrase, _, _n

_TROUBLES = {
    Trouble.GONE: _("its channel is gone, or I am no longer in its server"),
    Trouble.FORBIDDEN: _("I lack View Channel, Send Messages, Embed Links or Attach Files in its channel"),
    Trouble.LOCKED: _("its thread is locked"),
    Trouble.UNREACHABLE: _("Discord is not taking them"),
    Trouble.PRIVATE_THREAD: _("it is in a private thread that I have not joined. Mention me there to add me"),
    Trouble.HIDDEN: _(
        "I cannot see its channel. Allow me View Channel there or, if it is a thread, mention me in it"
    ),
    Trouble.NO_BOT: _("this server has my commands, but not me. An admin can add me with my invite link"),
    Trouble.NO_CONNECT: _("it is in a voice channel, where I need the Connect permission to post"),
    Trouble.UPLOADS_LIMITED: _("Discord has limited file uploads in this server, and my posts are pictures"),
}
_OVER = {Status.FINISHED: _("finished"), Status.ENDED: _("ended"), Status.EXPIRED: _("expired")}


def open_button(game_id: int, style: discord.ButtonStyle = PLAIN, *, wakes: bool = False) -> Button:
    return Button(_("Wake the game") if wakes else _("Open my board"), tap("open", game_id), style)


def clock_line(game: GameView, *, brief: bool = False) -> str:
    if game.hold == Hold.ASLEEP:
        return _("💤 Everyone is away, so the game is asleep. Any player can wake it.")
    if game.hold == Hold.CLOSING:
        return _("The round is closing at every table of the cup.") if game.people else ""
    if game.hold and game.time_left:
        return _(
            "⏸️ The clock is paused, with {time} left. You can still draw.", time=in_words(game.time_left)
        )
    if game.hold:
        return _("⏸️ The clock is paused. You can still draw.")
    if game.waits_until:
        return _(
            "🏖️ The clock waits for {players}, on holiday until {when}. You can still draw.",
            players=names([seat for seat in game.holidaymakers if not seat.done], game),
            when=date_and_time(game.waits_until),
        )
    if game.deadline and game.round:
        exactly = "" if brief else f" ({date_and_time(game.deadline)})"
        return _("The round closes {when}.", when=relative(game.deadline) + exactly)
    return ""


def last_clock_buttons(game: GameView) -> list[Button]:
    label = _n("Start a {count}-day clock", "Start a {count}-day clock", LAST_CLOCK // DAY)
    return (
        [Button(label, tap("clock", game.id))] if game.open and game.last_clock == LastClock.OFFERED else []
    )


def more_time_buttons(game: GameView) -> list[Button]:
    running = game.traits.clocked and game.deadline and game.last_clock != LastClock.RUNNING
    return [Button(_("More time"), tap("more-time", game.id))] if running and not game.traits.in_step else []


def easy_line(game: GameView, round: int) -> str:
    helped = names([seat for seat in game.seats if seat.level and round in seat.stand_ins], game)
    return helped and _(
        "🤖 The easy computer stood in for {players} in round {round}.", players=helped, round=round
    )


def trouble_line(game: GameView) -> str:
    if not game.trouble or not game.open:
        return ""
    mend = _("Once that is mended, `/rail status` sends them again.")
    move = _(
        "The host can move it, with `/rail host resume game:{game}` in another channel of the server.",
        game=game.id,
    )
    advice = {Trouble.GONE: move, Trouble.UNREACHABLE: _("`/rail status` tries again.")}
    cannot = _("⚠️ I cannot send the posts of game {game}: {why}.", game=game.id, why=_TROUBLES[game.trouble])
    if game.traits.in_step:
        return spaced(
            cannot,
            _("Its cup's clock runs on: `/rail board game:{game}` plays it from anywhere.", game=game.id),
            _("An organiser can use `/rail-cup move` in another channel."),
        )
    return spaced(
        cannot,
        _("The game is safe, and its clock is stopped.") if game.round else _("Nobody can see its lobby."),
        advice.get(game.trouble, spaced(mend, move)),
    )


def stage(game: GameView) -> Phrase:
    if game.status == Status.LOBBY:
        return _n("lobby, {count} player", "lobby, {count} players", len(game.seats))
    return _OVER.get(game.status) or _("round {round}", round=game.round)
