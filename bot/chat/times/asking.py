"""Asking what a typed time means: its meanings as buttons, a list or a picker, and a way to type it again.

The command that is waiting is written in the question's own footer, so nothing about it is stored.
"""

from datetime import date, time, timedelta
from urllib.parse import quote

import discord

from bot.chat.buttons import MAIN, Button, in_rows, tap
from bot.chat.forms import MOST_OPTIONS, Form, Select, TextBox
from bot.chat.message import Embed, Message
from bot.chat.refusals import refusal_in_words
from bot.chat.request import Request, read_request
from bot.chat.text import clip, dotted
from bot.model.errors import Unclear, Wanted
from bot.times.days import day_label
from bot.times.wall_times import time_label
from bot.times.zones import zone_in_words
from render.language import Language
from rules.phrases import _

_LONGEST_FOOTER, _LONGEST_VALUE = 2048, 100
_HOURS = {f"{hour:02}": hour for hour in range(24)}


class _Footer(Embed):
    """Small print, in which Discord shows no markup, mention or link, and changes nothing."""

    def in_language(self, language: Language) -> discord.Embed:
        return discord.Embed().set_footer(text=self.text)


def question(unclear: Unclear, request: Request) -> Message:
    """Only the reason, if the text did not come from this request or the request is too long to carry."""
    reason, field, written = refusal_in_words(unclear), request.field_of(unclear), request.written()
    if field is None or clip(written, _LONGEST_FOOTER) != written:
        return Message(reason)
    meanings = [Button(label, tap("meant", field, _in_id(text)), MAIN) for label, text in unclear.meanings]
    others = [*_picker_button(unclear, field), Button(_("Type it again…"), retype_id(field))]
    choices = {text: label for label, text in unclear.choices[:MOST_OPTIONS] if len(text) <= _LONGEST_VALUE}
    selects = (Select(_("Pick from the list"), tap("meant-from-list", field), choices),) if choices else ()
    return Message(reason, [*in_rows(meanings), others], [_Footer("", written, None)], selects=selects)


def waiting_in(message: discord.Message) -> Request | None:
    """The command or form that a question is holding."""
    written = next((embed.footer.text for embed in message.embeds), None)
    return read_request(written) if written else None


def retype_id(field: str) -> str:
    """Every question about that field has this button."""
    return tap("retype", field)


def _in_id(text: str) -> str:
    return quote(text, safe=" /+<>")


def _picker_button(unclear: Unclear, field: str) -> list[Button]:
    if unclear.wanted == Wanted.QUIET_HOURS:
        return [Button(_("Pick the hours…"), tap("pick-hours", field))]
    if unclear.wanted in (Wanted.START, Wanted.HOLIDAY_END, Wanted.PAUSE_END):
        day = unclear.day.toordinal() if unclear.day else 0
        return [Button(_("Pick a day and time…"), tap("pick-time", field, day, _in_id(unclear.zone)))]
    return []


def retyping(field: str, text: str) -> Form:
    return Form(_("Type it again…"), tap("retyped", field), (TextBox(_("What you meant"), "text", text),))


def time_picker(field: str, today: date, chosen: date, zone: str) -> Form:
    """Its days start today, or as much later as it takes to reach the chosen one."""
    first = max(today, chosen - timedelta(MOST_OPTIONS - 1))
    days = {str(day := first + timedelta(later)): day_label(day) for later in range(MOST_OPTIONS)}
    minutes = {f"{minute:02}": f":{minute:02}" for minute in range(0, 60, 5)}
    fields = (
        Select(_("Day"), "day", days, str(chosen)),
        _hour_select(_("Hour"), "hour", "20"),
        Select(_("Minute"), "minute", minutes, "00"),
    )
    return Form(
        dotted(_("Day and time"), zone_in_words(zone)), tap("picked-time", field, _in_id(zone)), fields
    )


def hours_picker(field: str) -> Form:
    fields = (_hour_select(_("From"), "from", "22"), _hour_select(_("Until"), "until", "07"))
    return Form(_("Quiet hours"), tap("picked-hours", field), fields)


def _hour_select(label: str, id: str, chosen: str) -> Select:
    return Select(label, id, {value: time_label(time(hour)) for value, hour in _HOURS.items()}, chosen)
