"""How a game stands, in a line."""

import discord

from bot.chat.buttons import MAIN, PLAIN, Button, tap
from bot.chat.text import date_and_time, dotted, game_title, names, once_said, relative, spaced
from bot.model.game import GameView, Status, Trouble
from render.describe import isolated
from rules.phrases import Phrase, _, _n, commas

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
PLAY_DAILY = Button(_("Play today's daily"), tap("daily"), MAIN)


def open_button(game_id: int, style: discord.ButtonStyle = PLAIN, *, wakes: bool = False) -> Button:
    return Button(_("Wake the game") if wakes else _("Open my board"), tap("open", game_id), style)


def clock_line(game: GameView, *, brief: bool = False) -> str:
    if game.asleep:
        return _("💤 Nobody came to this round, so the game is asleep. Any player can wake it.")
    if game.closing:
        return _("The round is closing at every table of the cup.") if game.people else ""
    if not game.round or not game.clock:
        return ""
    if not game.deadline:
        return _("⏸️ The clock is paused. You can still draw.")
    exactly = "" if brief else f" ({date_and_time(game.deadline)})"
    return _("The round closes {when}.", when=relative(game.deadline) + exactly)


def table_buttons(game: GameView) -> list[Button]:
    """The button that opens a table's controls. A cup's table and a solo game have no clock of their own."""
    has_controls = game.open and game.traits.clocked and not game.traits.in_step
    return [Button(_("Table"), tap("table", game.id))] if has_controls else []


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
        "To move it, use `/rail status game:{game}` in another channel of the server.",
        game=game.id,
    )
    advice = {Trouble.GONE: move, Trouble.UNREACHABLE: _("`/rail status` tries again.")}
    cannot = _("⚠️ I cannot send the posts of game {game}: {why}.", game=game.id, why=_TROUBLES[game.trouble])
    if game.traits.in_step:
        return spaced(
            cannot,
            _("Its cup's clock runs on: **Continue**, in `/railroad`, plays it from anywhere."),
            _("An organiser can use `/rail-cup move` in another channel."),
        )
    return spaced(
        cannot,
        _("The game is safe, and its clock is stopped.") if game.round else _("Nobody can see its lobby."),
        advice.get(game.trouble, spaced(mend, move)),
    )


def game_label(game: GameView) -> str:
    """Names a game in a list of choices."""
    players = commas(once_said(isolated, game.name_of(seat)) for seat in game.seats)
    return dotted(game_title(game), game.options.title and isolated(game.options.title), stage(game), players)


def stage(game: GameView) -> Phrase:
    if game.status == Status.LOBBY:
        return _n("lobby, {count} player", "lobby, {count} players", len(game.seats))
    return _OVER.get(game.status) or _("round {round}", round=game.round)
