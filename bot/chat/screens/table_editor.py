"""Where a host changes a table: a private message of switches, and a form for what must be typed."""

from collections.abc import Mapping

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.forms import Form, PeopleSelect, Select, TextBox
from bot.chat.message import Message
from bot.chat.screens.lobby import guest_list, settings, start_line, table_title
from bot.chat.text import bold, dotted, lines, paragraphs, spaced
from bot.host.admission import awaited_guests
from bot.host.play import role_pings
from bot.host.play.invitations import MOST_PICKED
from bot.host.play.lobby_edits import LONGEST_TITLE, details_to_type
from bot.model.game import LONG_ROUND, GameView
from bot.model.table_setup import Admission
from rules import VARIANTS
from rules.phrases import _


def editor(game: GameView, roles: Mapping[int, str], note: str = "") -> Message:
    """`roles` are the names of those that may be pinged."""
    setup, to_all = game.setup, game.setup.admission == Admission.OPEN
    seats = _("{taken} of {seats} seats taken", taken=len(game.seats), seats=game.most_seats)
    late = _("Latecomers may join.") if setup.late_joins else _("Nobody joins once it has started.")
    summary = lines(
        bold(table_title(game)),
        dotted(settings(game), seats),
        _("It has started.") if game.round else start_line(game),
        spaced(guest_list(game) or _("Open to all."), late),
    )
    details = _("Title and seats…") if game.round else _("Title, variant, seats, pace, start…")
    switches = [
        Button(
            _("Make it invitation only") if to_all else _("Open it to all"),
            tap("admit", game.id, int(not to_all)),
        ),
        Button(
            _("Bar latecomers") if setup.late_joins else _("Allow latecomers"),
            tap("latecomers", game.id, int(not setup.late_joins)),
        ),
    ]
    if not game.round and ((game.pace or LONG_ROUND) >= LONG_ROUND or not setup.holidays):
        label = _("Do not wait for holidays") if setup.holidays else _("Wait for holidays")
        switches.append(Button(label, tap("wait-for-holidays", game.id, int(not setup.holidays))))
    selects: list[Select | PeopleSelect] = [
        PeopleSelect(_("Invite people"), tap("invite", game.id), awaited_guests(game)[:MOST_PICKED])
    ]
    if roles and role_pings.may_call(game):
        named = {str(role): name for role, name in roles.items()}
        selects.append(Select(_("Ping a role"), tap("ping-role", game.id), named))
    rows = [[Button(details, tap("details", game.id), MAIN)], switches]
    return Message(paragraphs(note, summary), rows, selects=tuple(selects))


def details_form(game: GameView, zone: str) -> Form:
    typed = details_to_type(game, zone)
    variants = {name: variant.title for name, variant in VARIANTS.items()}
    fields: tuple[TextBox | Select, ...] = (
        TextBox(_("Title"), "title", typed["title"], longest=2 * LONGEST_TITLE),
        TextBox(_("Seats"), "seats", typed["seats"], longest=4),
        Select(_("Variant"), "variant", variants, game.variant),
        TextBox(_("Time for each round"), "pace", typed["pace"], _("Such as 5m, 8 hours or none")),
        TextBox(
            _("Start"),
            "start",
            typed["start"],
            _("Such as in 20m, fri 8pm London, or when full. Leave it empty to press Start yourself"),
        ),
    )
    title = _("Edit game {game}", game=game.id)
    return Form(title, tap("save-details", game.id), fields[:2] if game.round else fields)
