"""The buttons that several of this feature's screens offer."""

from bot.chat.buttons import Button, tap
from rules.phrases import _

PAST_DAILIES = Button(_("Past dailies"), tap("past-dailies"))
ENTER_A_CODE = Button(_("Enter a code"), tap("ask-code"))
REMIND_ME = Button(_("Remind me"), tap("remind-daily"))
STOP_REMINDERS = Button(_("Stop reminders"), tap("stop-reminders"))
