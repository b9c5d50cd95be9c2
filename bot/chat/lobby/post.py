"""The post of a lobby, or of a challenge. Mentions stay out of embeds, where a phone may show a bare id."""

from dataclasses import replace

from bot.chat.buttons import GO, MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.shortcuts import NEW_TABLE
from bot.chat.text import (
    bold,
    dotted,
    game_title,
    lines,
    name_of,
    paragraphs,
    person,
    relative,
    spaced,
    variant_title,
)
from bot.host.lobby.admission import awaited_guests, has_free_seat
from bot.host.lobby.seating import next_seat
from bot.host.lobby.terms import unready
from bot.host.replay import variant_of
from bot.model.game import GameView, Seat, Status
from bot.model.levels import Level
from bot.words.durations import in_words
from rules.phrases import Phrase, _, _n, all_of

LEVELS = {
    Level.EASY: _("Easy"),
    Level.NORMAL: _("Normal"),
    Level.STRONG: _("Strong"),
    Level.EXPERT: _("Expert"),
}


def lobby(game: GameView) -> Message:
    if game.status != Status.LOBBY:
        return Message(rows=[[NEW_TABLE, Button(_("How to play"), tap("help"))]]).add(
            table_title(game), paragraphs(settings(game), _players(game), why_closed(game))
        )
    if game.setup.challenge:
        return _challenge(game)
    free = has_free_seat(game)
    buttons = [
        Button(_("Join"), tap("join", game.id), MAIN, free),
        Button(_("Leave"), tap("stand", game.id)),
        Button(_("Add computer"), tap("computer", game.id), enabled=free),
        edit_button(game.id),
        Button(_("Start"), tap("start", game.id), GO),
    ]
    expiry = None if game.options.start.at else _("This lobby expires {when}.", when=relative(game.deadline))
    text = paragraphs(settings(game), _players(game), spaced(start_line(game), expiry))
    return Message(guest_list(game), [buttons]).add(table_title(game), text)


def _challenge(game: GameView) -> Message:
    call = _("⚔️ {player} challenges {opponent}.", player=host_name(game), opponent=_guests(game))
    text = paragraphs(
        settings(game),
        _("It starts once it is accepted, and expires {when}.", when=relative(game.deadline)),
    )
    buttons = [*answer_buttons(game), Button(_("Withdraw"), tap("stand", game.id))]
    return Message(call, [buttons]).add(table_title(game), text)


def answer_buttons(game: GameView) -> list[Button]:
    return [
        Button(_("Accept") if game.setup.challenge else _("Join"), tap("enter", game.id), GO),
        Button(_("Decline"), tap("turn-down", game.id)),
    ]


def edit_button(game_id: int) -> Button:
    return Button(_("Edit"), tap("edit-table", game_id))


def why_closed(game: GameView) -> Phrase:
    if not game.setup.challenge:
        return _("This lobby expired.") if game.status == Status.EXPIRED else _("This lobby was closed.")
    if game.status == Status.EXPIRED:
        return _("This challenge expired.")
    return _("This challenge was declined.") if game.setup.declined else _("This challenge was withdrawn.")


def table_title(game: GameView) -> Phrase:
    return dotted(person(game.options.title) if game.options.title else None, game_title(game))


def host_name(game: GameView) -> Phrase:
    return name_of(host, game) if (host := game.seat_of(game.host_id)) else _("Former player")


def settings(game: GameView) -> Phrase:
    rounds = _n("{count} round", "{count} rounds", variant_of(game).rounds)
    return dotted(rounds, pace_in_words(game.pace), *_notes(game))


def _notes(game: GameView) -> list[str]:
    """The options worth a mention. A challenge leaves out that it is closed to others."""
    options = game.options
    return (replace(options, invite=False, latecomers=True) if game.setup.challenge else options).notes


def start_line(game: GameView) -> Phrase:
    if game.options.start.at:
        return _(
            "It starts {when}.", when=f"{relative(game.options.start.at)} (<t:{game.options.start.at}:f>)"
        )
    return _("It starts when it is full.") if game.options.start.when_full else _("The host presses Start.")


def terms_in_brief(game: GameView) -> Phrase:
    """All that a player accepts by sitting down."""
    seats = None if game.setup.challenge else _n("{count} seat", "{count} seats", game.options.seats)
    return lines(dotted(variant_title(game.variant), settings(game), seats), start_line(game))


def guest_list(game: GameView) -> str:
    if not game.options.invite:
        return ""
    awaited = _("Invited: {guests}.", guests=_guests(game)) if awaited_guests(game) else None
    return spaced(_("🔒 By invitation only."), awaited)


def _guests(game: GameView) -> Phrase:
    return all_of(f"<@{user}>" for user in awaited_guests(game))


def _players(game: GameView) -> Phrase:
    asked = unready(game)

    def seated(seat: Seat) -> Phrase:
        name, hosts = name_of(seat, game), seat is game.seat_of(game.host_id)
        return dotted(
            spaced("🤖" if seat.level else "🚂", _("{player} (host)", player=name) if hosts else name),
            _("yet to accept a change") if seat in asked else None,
        )

    heading = _("Players: {taken} of {seats}", taken=len(game.seats), seats=game.options.seats)
    return lines(bold(heading), *map(seated, game.seats))


def pace_in_words(pace: int) -> Phrase:
    return _("{time} a round", time=in_words(pace))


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
