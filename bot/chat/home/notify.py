"""A person's pings, quiet hours, language, challenges and holiday, and the controls that change them."""

from collections.abc import Sequence

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.forms import Form, Select, TextBox
from bot.chat.message import Message
from bot.chat.shortcuts import HOME
from bot.chat.text import date_and_time, dotted, game_name, lines, plain, small, spaced
from bot.host.play import holidays
from bot.model.clock import HOLIDAY_PACE, HOLIDAY_SEATS
from bot.model.game import GameView
from bot.model.preferences import LanguageSetting, Notify, Person
from bot.times.quiet_hours import span_to_type, time_of_day
from bot.times.zones import zone_in_words, zone_label
from bot.words.catalogue import NAMES
from bot.words.durations import in_words
from rules.phrases import _, commas

_PINGS = {
    Notify.CHANNEL: _("**Pings:** in the game's channel."),
    Notify.DM: _("**Pings:** by direct message."),
    Notify.OFF: _("**Pings:** off."),
}
_MOST_NAMED = 50

ALLOW_CHALLENGES = Button(_("Allow challenges now"), tap("challenges", 1))
REFUSE_CHALLENGES = Button(_("Refuse all challenges"), tap("challenges", 0))
WHERE = {Notify.CHANNEL: _("In the game's channel"), Notify.DM: _("By direct message"), Notify.OFF: _("Off")}
LANGUAGE_NAMES = {"auto": _("The same as Discord's"), **NAMES}


def settings(person: Person, language: LanguageSetting, games: Sequence[GameView], now: int) -> Message:
    hours = _("**Quiet hours:** none.")
    if person.quiet_from is not None and person.quiet_to is not None:
        start, end = map(time_of_day, (person.quiet_from, person.quiet_to))
        hours = _("**Quiet hours:** {start} to {end}. A ping waits until they end.", start=start, end=end)
    until = person.holiday_until(now)
    text = lines(
        _PINGS[person.notify],
        hours,
        _("**Time zone:** {zone}.", zone=plain(zone_label(person.zone)) or _("not set")),
        language_line(language),
        _challenges(person, now),
        spaced(
            _("**Holiday:** until {when}, or your next move at a table.", when=date_and_time(until))
            if until
            else _("**Holiday:** none."),
            _(
                "You have {time} left, of {most} in any year.",
                time=in_words(holidays.time_left(person, now)),
                most=in_words(holidays.HOLIDAY_ALLOWANCE),
            ),
        ),
        *(_which_wait(games, person.user_id) if until else ()),
        small(_("You get one ping when a round opens and one reminder, and are told when a slow game ends.")),
    )
    times = [Button(_("Quiet hours, time zone, holiday…"), tap("ask-times"), MAIN)]
    if until:
        times.append(Button(_("End my holiday"), tap("end-holiday")))
    left_alone = not person.challenges or person.declined_until > now
    describe = _("Stop describing boards") if person.text_boards else _("Describe boards in words")
    switches = [
        ALLOW_CHALLENGES if left_alone else REFUSE_CHALLENGES,
        Button(describe, tap("text-boards", int(not person.text_boards))),
    ]
    places = {key.value: dotted(_("Pings"), name) for key, name in WHERE.items()}
    selects = (
        Select(_("Pings"), tap("pick-pings"), places, person.notify.value),
        language_select(tap("pick-language"), language),
    )
    return Message(text, [times, switches, [HOME]], selects=selects)


def times_form(person: Person) -> Form:
    span = person.quiet_from, person.quiet_to
    quiet = "" if span[0] is None or span[1] is None else span_to_type((span[0], span[1]))
    fields = (
        TextBox(_("Quiet hours"), "quiet", quiet, _("Hours with no pings, such as 22:00-07:00, or off")),
        TextBox(
            _("Time zone"),
            "timezone",
            zone_in_words(person.zone),
            _("Your time zone: type a large city near you"),
        ),
        TextBox(_("Holiday"), "away", note=_("Have your slow games wait: 5 days, until 3 Jan, or off")),
    )
    return Form(_("Settings"), tap("save-times"), fields)


def language_select(id: str, setting: LanguageSetting) -> Select:
    names = {code: dotted(_("Language"), name) for code, name in LANGUAGE_NAMES.items()}
    return Select(_("Language"), id, names, setting.chosen or "auto")


def language_line(setting: LanguageSetting) -> str:
    if setting.chosen in NAMES:
        return _("**Language:** {language}.", language=NAMES[setting.chosen])
    return _("**Language:** the same as Discord's.")


def _challenges(person: Person, now: int) -> str:
    if not person.challenges:
        return _("**Challenges:** refused, and invitations do not ping you.")
    if person.declined_until > now:
        when = date_and_time(person.declined_until)
        return _("**Challenges:** none until {when}, since you declined one.", when=when)
    return _("**Challenges:** allowed.")


def _which_wait(games: Sequence[GameView], user_id: int) -> tuple[str, ...]:
    tables = sorted((game for game in games if game.traits.clocked and game.round), key=lambda game: game.id)
    waiting = [game.id for game in tables if game.on_holiday(user_id)]
    others = [game.id for game in tables if game.id not in waiting]
    waits, goes_on = (commas(map(game_name, ids[:_MOST_NAMED])) for ids in (waiting, others))
    rule = _(
        "A table waits if it has up to {seats} seats, a pace of {time} or more, and has not opted out. "
        "It does not wait for someone who joined late.",
        seats=HOLIDAY_SEATS,
        time=in_words(HOLIDAY_PACE),
    )
    return (
        waits and _("🏖️ Waiting for you: {games}.", games=waits),
        goes_on and _("⚠️ Going on without you: {games}.", games=goes_on),
        small(rule) if others or not waiting else "",
    )
