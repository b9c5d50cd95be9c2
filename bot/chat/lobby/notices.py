"""The short posts of a table that is gathering."""

import discord

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.game_status import open_button
from bot.chat.lobby.post import answer_buttons, edit_button, host_name, table_title, terms_in_brief
from bot.chat.lobby.prompts import terms_buttons
from bot.chat.message import Message
from bot.chat.text import bold, lines, name_of, names, spaced
from bot.host.lobby.admission import takes_players
from bot.model import lobby_events as events
from bot.model.game import GameView
from bot.model.lobby_events import LobbyEvent
from rules.phrases import Phrase, _, _n, all_of

Notice = tuple[str, list[Button]]


def told(event: LobbyEvent, game: GameView) -> Notice:
    join = join_button(game)
    start = [edit_button(game.id), Button(_("Start"), tap("start", game.id), MAIN)]
    match event:
        case events.Invited():
            return invitation(game)
        case events.RoleCalled():
            return _(
                "{player} is gathering a table: {title}.",
                player=host_name(game),
                title=bold(table_title(game)),
            ), [join]
        case events.Declined():
            return _("Your challenge was declined."), [Button(_("Play solo"), tap("solo"))]
        case events.InvitationDeclined():
            people = all_of(f"<@{user}>" for user in game.setup.declined_by)
            return _("Your invitation was declined by {people}.", people=people), start
        case events.RemovedFromLobby():
            return _("You were removed from its lobby."), [Button(_("Play solo"), tap("solo"))]
        case events.GuestsJoined():
            return _guests(game), start
        case events.JoinedInPlay():
            return joined_in_play(event, game), [open_button(game.id)]
        case events.TermsChanged():
            return lines(_("The table has changed. Are you still in?"), terms_in_brief(game)), terms_buttons(
                game
            )
        case events.StartMissed(outage=True):
            return _("I was down at the time set for it, so I have left its start to you."), start
        case events.StartMissed():
            return _(
                "Nobody was ready to play you at the time set for it, so I have left its start to you."
            ), start
        case events.StartedWithout():
            return _(
                "It started without you, since you had not accepted its change. That costs you nothing."
            ), [join]


def role_call(event: events.RoleCalled, game: GameView) -> Message:
    text, buttons = told(event, game)
    return Message(spaced(f"<@&{event.role}>", text), [buttons], role_pings=(event.role,))


def join_button(game: GameView, style: discord.ButtonStyle = MAIN) -> Button:
    return Button(_("Join"), tap("enter", game.id), style, takes_players(game))


def invitation(game: GameView) -> Notice:
    host = host_name(game)
    if game.setup.challenge:
        return lines(_("{player} challenges you.", player=host), terms_in_brief(game)), answer_buttons(game)
    if game.round:
        return _("You are invited, and it has started."), answer_buttons(game)
    return lines(_("{player} invites you to play.", player=host), terms_in_brief(game)), answer_buttons(game)


def joined_in_play(event: events.JoinedInPlay, game: GameView) -> str:
    if not (seat := game.seat_numbered(event.seat)):
        return ""
    if seat.guest:
        return _("{player} joined late, as a guest with no place.", player=name_of(seat, game))
    return _("{player} joined in round 1.", player=name_of(seat, game))


def _guests(game: GameView) -> Phrase:
    guests = [seat for seat in reversed(game.people) if seat.user_id != game.host_id]
    return spaced(
        _n("{players} has joined.", "{players} have joined.", len(guests), players=names(guests, game)),
        _("{taken} of {seats} seats are taken.", taken=len(game.seats), seats=game.options.seats),
    )
