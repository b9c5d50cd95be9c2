"""A table's controls, which are the same for every player: More time, Pause, Pace, End and Leave."""

from bot.chat.buttons import DANGER, MAIN, ROW, Button, Rows, in_rows, tap
from bot.chat.forms import Form, Select, TextBox
from bot.chat.game_status import clock_line, open_button, trouble_line
from bot.chat.lobby.post import pace_in_words
from bot.chat.message import Message
from bot.chat.table import proposals
from bot.chat.text import dotted, game_name, lines, small
from bot.host.access import controls, referees
from bot.host.actor import Actor
from bot.host.play.agreement import must_agree
from bot.host.play.clock_controls import can_move_here, more_time_stamp
from bot.host.play.removal import seat_key
from bot.model.clock import MORE_TIME_USES
from bot.model.game import GameView
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.times.durations import PRESETS
from bot.words.durations import in_words
from rules.phrases import _, _n

PAUSES = (15 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY)
_MOST_IN_A_SELECT = 25


def with_controls(message: Message, game: GameView, actor: Actor, others: list[GameView]) -> Message:
    """Adds to an open game's post what this person can do with it. `others` are the other games here."""
    seat = game.seat_of(actor.user_id)
    has_say = referees(game, actor) or seat in game.players
    if game.round and (seat or has_say):
        message.rows = [[open_button(game.id, MAIN, wakes=game.asleep)]] if seat else []
        message.rows += _controls(game, actor, has_say)
    if has_say and game.round and game.clock and not game.traits.in_step:
        left = seat and _n(
            "{count} use of More time left",
            "{count} uses of More time left",
            MORE_TIME_USES - seat.extensions,
        )
        message.content = lines(message.content, small(dotted(pace_in_words(game.pace), left)))
    if game.proposal and game.proposal.open:
        message.content = lines(
            message.content, proposals.question(game.proposal.asked, game), proposals.waiting_for(game)
        )
        message.rows += [proposals.buttons(game.proposal.asked, game, seat)] if seat in game.players else []
    message.content = lines(message.content, trouble_line(game))
    if can_move_here(game, actor) and (has_say if game.round else controls(game, actor)):
        message.rows[0:0] = [[Button(_("Move it here"), tap("move-here", game.id), MAIN)]]
    elsewhere = [Button(game_name(other.id), tap("table", other.id)) for other in others[:ROW]]
    message.rows = [*filter(None, (*message.rows, elsewhere))][:ROW]
    return message


def _controls(game: GameView, actor: Actor, has_say: bool) -> Rows:
    seat, own_clock = game.seat_of(actor.user_id), has_say and not game.traits.in_step
    clock, ways_out = [], []
    if own_clock and game.clock:
        spent, awake = bool(seat and seat.extensions >= MORE_TIME_USES), not game.asleep
        clock = [
            Button(
                _("More time"),
                tap("extend", game.id, more_time_stamp(game, seat)),
                enabled=awake and not spent,
            ),
            Button(_("Pause"), tap("ask-pause", game.id), enabled=awake),
            Button(_("Pace"), tap("ask-pace", game.id), enabled=awake),
        ]
    if own_clock:
        ways_out.append(Button(_("End"), tap("ask-end", game.id), DANGER))
    if seat in game.people and game.traits.shared:
        ways_out.append(Button(_("Leave"), tap("ask-leave", game.id), DANGER))
    elif own_clock and game.traits.shared:
        ways_out.append(Button(_("Remove"), tap("whom-to-remove", game.id), DANGER))
    return [clock, ways_out]


def pauses(game: GameView, actor: Actor) -> Message:
    text = lines(
        _(
            "Pause game {game} for how long? You can still draw, and a round's time follows the pause.",
            game=game.id,
        ),
        proposals.agreement_needed(must_agree(game, actor), game),
    )
    buttons = [Button(in_words(seconds), tap("pause-for", game.id, seconds)) for seconds in PAUSES]
    return Message(text, [*in_rows(buttons), [_back(game), Button(_("Until…"), tap("type-pause", game.id))]])


def paces(game: GameView, actor: Actor) -> Message:
    text = lines(
        _(
            "How long for each round of game {game}? This round's time starts afresh, and any pause ends.",
            game=game.id,
        ),
        clock_line(game),
        proposals.agreement_needed(must_agree(game, actor), game),
    )
    lengths = sorted({*PRESETS, game.pace})
    buttons = [Button(in_words(seconds), tap("pace-of", game.id, seconds)) for seconds in lengths]
    return Message(text, [*in_rows(buttons), [_back(game), Button(_("Other…"), tap("type-pace", game.id))]])


def pause_form(game_id: int) -> Form:
    box = TextBox(_("Until when?"), "until", note=_("Such as 2 days, fri 8pm or 3 Jan"))
    return Form(dotted(game_name(game_id), _("Pause")), tap("typed-pause", game_id), (box,))


def pace_form(game_id: int) -> Form:
    box = TextBox(_("Time for each round"), "pace", note=_("Such as 5m, 8 hours or 3 days"))
    return Form(game_name(game_id), tap("typed-pace", game_id), (box,))


def whom_to_remove(game: GameView) -> Message:
    people = [(seat_key(seat), game.name_of(seat)) for seat in (game.people if game.round else game.seats)]
    selects = tuple(
        Select(
            _("Who"), tap("pick-to-remove", game.id, start), dict(people[start : start + _MOST_IN_A_SELECT])
        )
        for start in range(0, len(people), _MOST_IN_A_SELECT)
    )
    return Message(_("Remove whom from game {game}?", game=game.id), [[_back(game)]], selects=selects)


def _back(game: GameView) -> Button:
    return Button(_("Back"), tap("table", game.id))
