"""A person's pings, quiet hours, language, challenges and holiday, as `/rail notify` shows them."""

from collections.abc import Sequence

from bot.chat.buttons import Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.text import date_and_time, game_name, lines, plain, small, spaced
from bot.host.play import holidays
from bot.model.clock import HOLIDAY_PACE, HOLIDAY_SEATS
from bot.model.game import GameView
from bot.model.preferences import LanguageSetting, Notify, Person
from bot.times.quiet_hours import time_of_day
from bot.times.zones import zone_label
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
    buttons = [Button(_("End my holiday"), tap("end-holiday"))] if until else []
    if not person.challenges or person.declined_until > now:
        buttons.append(ALLOW_CHALLENGES)
    return Message(text, in_rows(buttons))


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
