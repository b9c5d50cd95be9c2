"""The daily's reminder, and the answers to turning it on and off."""

from bot.chat.game_status import PLAY_DAILY
from bot.chat.message import Message
from bot.chat.text import channel_link, date_and_time, lines, relative, small, spaced
from bot.features.deals.logic.reminders import MOST_UNANSWERED
from bot.features.deals.screens.buttons import REMIND_ME, STOP_REMINDERS
from bot.features.deals.values import Reminder
from bot.model.numbers import DAY
from rules.phrases import _, _n


def started(reminder: Reminder) -> Message:
    text = lines(
        _(
            "From {when}, I will send you one direct message a day if you have not played the daily.",
            when=date_and_time(reminder.alarm_at),
        ),
        small(
            _(
                "It waits for your quiet hours to end, and stops after a week unanswered. Your direct "
                "messages must be open to me."
            )
        ),
    )
    return Message(text, [[PLAY_DAILY, STOP_REMINDERS]])


def stopped() -> Message:
    return Message(_("I will not remind you of the daily."), [[PLAY_DAILY, REMIND_ME]])


def direct_message(reminder: Reminder | None, today: int, streak: int) -> Message:
    """The reminder itself. `reminder` is None if it was stopped while this was on its way."""
    text = spaced(
        _("Today's daily is waiting for you. It ends {when}.", when=relative((today + 1) * DAY)),
        _n("Your streak is {count} day.", "Your streak is {count} days.", streak) if streak else None,
    )
    listed = last = ""
    if reminder and reminder.channel_id:
        where = channel_link(reminder.channel_id)
        listed = _("To be on your server's list, open the daily in {channel} too.", channel=where)
    if reminder and reminder.unanswered >= MOST_UNANSWERED:
        last = _("Unless you play, this is the last reminder.")
    return Message(lines(text, last, small(listed)), [[PLAY_DAILY, STOP_REMINDERS]])
