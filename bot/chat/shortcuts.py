"""The buttons that many screens offer as a next step."""

from bot.chat.buttons import MAIN, Button, tap
from rules.phrases import _

HOME = Button(_("Home"), tap("home"))
MY_GAMES = Button(_("My games"), tap("my-games"))
SOLO = Button(_("Solo"), tap("solo-card", ""))
PLAY_SOMEONE = Button(_("Play someone"), tap("play-someone"), MAIN)
NEW_TABLE = Button(_("New table"), tap("table-card"))
TUTORIAL = Button(_("Start the tutorial"), tap("tutorial"), MAIN)
LEARN = Button(_("Learn"), tap("learn"))
ME = Button(_("Me"), tap("me"))
SETTINGS = Button(_("Settings"), tap("settings"))
FORGET_ME = Button(_("Forget me"), tap("ask-forget"))
SET_UP = Button(_("Set up"), tap("set-up"))
CUPS = Button(_("Cups"), tap("cups"))
