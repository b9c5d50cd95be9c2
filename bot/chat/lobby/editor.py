"""Where a host changes a lobby: a private message of switches, and a form for the other options."""

from collections.abc import Mapping

from bot.chat.buttons import DANGER, GO, MAIN, Button, in_rows, tap
from bot.chat.forms import Form, PeopleSelect, Select, TextBox
from bot.chat.lobby.post import guest_list, settings, start_line, table_title
from bot.chat.message import Message
from bot.chat.shortcuts import HOME
from bot.chat.text import bold, dotted, lines, paragraphs
from bot.host.lobby import role_pings
from bot.host.lobby.admission import awaited_guests, has_free_seat
from bot.host.lobby.invitations import MOST_PICKED
from bot.host.lobby.typed_options import as_typed
from bot.model.game import GameView
from bot.model.options import OPTIONS, Choice, Switch
from rules.phrases import _


def editor(game: GameView, roles: Mapping[int, str], note: str = "") -> Message:
    """The editor of a lobby. `roles` has the names of the roles that may be pinged."""
    seats = _("{taken} of {seats} seats taken", taken=len(game.seats), seats=game.options.seats)
    summary = lines(
        bold(table_title(game)),
        dotted(settings(game), seats),
        start_line(game),
        guest_list(game) or _("Open to all."),
    )
    switches = [
        Button(option.buttons[flipped], tap("switch", game.id, name, int(flipped)))
        for name, option in OPTIONS.items()
        if isinstance(option, Switch) and option.buttons
        for flipped in [not getattr(game.options, name)]
    ]
    selects: list[Select | PeopleSelect] = [
        PeopleSelect(_("Invite people"), tap("invite", game.id), awaited_guests(game)[:MOST_PICKED])
    ]
    if roles and role_pings.may_call(game):
        named = {str(role): name for role, name in roles.items()}
        selects.append(Select(_("Ping a role"), tap("ping-role", game.id), named))
    details = Button(_("Title, variant, seats, pace, start…"), tap("details", game.id), MAIN)
    seating = [Button(_("Add computer"), tap("computer", game.id))] if has_free_seat(game) else []
    if len(game.seats) > 1:
        seating.append(Button(_("Remove"), tap("whom-to-remove", game.id), DANGER))
    rows = [[details], *in_rows(switches), [*seating, Button(_("Start"), tap("start", game.id), GO), HOME]]
    return Message(paragraphs(note, summary), rows, selects=tuple(selects))


def details_form(game: GameView, zone: str) -> Form:
    def field(name: str, typed: str) -> Select | TextBox:
        option = OPTIONS[name]
        if isinstance(option, Choice):
            return Select(option.label, name, option.choices, typed)
        return TextBox(option.label, name, typed, option.example)

    fields = tuple(field(name, typed) for name, typed in as_typed(game.options, zone).items())
    return Form(_("Edit game {game}", game=game.id), tap("save-details", game.id), fields)
