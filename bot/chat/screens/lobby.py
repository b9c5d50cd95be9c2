"""The lobby's post."""

from bot.chat.buttons import GO, MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.screens.status import open_button
from bot.chat.text import bold, dotted, game_title, lines, name_of, paragraphs, relative, revisits, spaced
from bot.host.play.lobby import next_seat
from bot.host.replay import variant_of
from bot.model.game import GameView, Seat, Status
from bot.model.levels import Level
from bot.words.durations import in_words
from rules.phrases import Phrase, _, _n

LEVELS = {
    Level.EASY: _("Easy"),
    Level.NORMAL: _("Normal"),
    Level.STRONG: _("Strong"),
    Level.EXPERT: _("Expert"),
}


def lobby(game: GameView) -> Message:
    def seated(seat: Seat) -> Phrase:
        name, hosts = name_of(seat, game), seat is game.seat_of(game.host_id)
        return spaced("🤖" if seat.level else "🚂", _("{player} (host)", player=name) if hosts else name)

    settings = dotted(
        _n("{count} round", "{count} rounds", variant_of(game).rounds),
        pace_in_words(game.pace),
        _("longest routes may revisit a space") if revisits(game) else None,
        _("hints allowed, so not rated") if game.hints else None,
    )
    if game.status == Status.LOBBY:
        free = len(game.seats) < game.most_seats
        closing = _("The host presses Start. This lobby expires {when}.", when=relative(game.deadline))
        buttons = [
            Button(_("Join"), tap("join", game.id), MAIN, free),
            Button(_("Leave"), tap("stand", game.id)),
            Button(_("Add computer"), tap("computer", game.id), enabled=free),
            Button(_("Start"), tap("start", game.id), GO),
        ]
    elif game.round:
        closing, buttons = _("The game has started."), [open_button(game.id)]
    else:
        over = _("This lobby expired.") if game.status == Status.EXPIRED else _("This lobby was closed.")
        closing, buttons = (
            spaced(over, _("`/rail new` opens another.")),
            [Button(_("How to play"), tap("help"))],
        )
    heading = _("Players: {taken} of {seats}", taken=len(game.seats), seats=game.most_seats)
    seats = lines(bold(heading), *map(seated, game.seats))
    return Message(rows=[buttons]).add(game_title(game), paragraphs(settings, seats, closing))


def pace_in_words(pace: int | None) -> Phrase:
    return _("{time} a round", time=in_words(pace)) if pace else in_words(None)


def computer_levels(game: GameView) -> Message:
    text = lines(
        _("Which computer joins game {game}?", game=game.id),
        _("**Easy** plays at once, and plans nothing."),
        _("**Normal** is a fair match after a few games."),
        _("**Strong** is a close game for a practised player."),
        _("**Expert** is very hard to beat."),
    )
    return Message(
        text,
        [
            [
                Button(name, tap("level", game.id, level, next_seat(game)), MAIN)
                for level, name in LEVELS.items()
            ]
        ],
    )
