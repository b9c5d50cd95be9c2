"""A message as a player reads it: its words and its buttons."""

import re

from bot.chat.buttons import read_tap
from bot.host.play.turns import Stamp


class Screen:
    def __init__(self, message):
        self.message = message
        embeds = (embed.get(part) for embed in message["embeds"] for part in ("title", "description"))
        self.text = "\n".join(filter(None, (message["content"], *embeds)))
        self._buttons = [b for row in message["components"] for b in row["components"] if "custom_id" in b]

    def ids(self, verb, *, disabled_too=False):
        return [
            button["custom_id"]
            for button in self._buttons
            if read_tap(button["custom_id"])[0] == verb and (disabled_too or not button.get("disabled"))
        ]

    @property
    def game(self):
        """The game that the first live button names."""
        ids = (read_tap(button["custom_id"]) for button in self._buttons)
        arguments = next((arguments for verb, arguments in ids if verb != "none"), [])
        return int(arguments[0]) if arguments else None

    @property
    def mark(self):
        return self._buttons[0]["custom_id"].partition("#")[2] if self._buttons else ""

    @property
    def stamp(self):
        """None unless this is the panel of an open round."""
        return next(map(stamp_of, self.ids("undo", disabled_too=True)), None)

    @property
    def waiting(self):
        """Whether the panel's owner has pressed Done."""
        return bool(self.stamp and self.ids("look"))

    @property
    def refused(self):
        """A panel may also warn that its game's posts do not arrive, which refuses nothing."""
        return bool(re.search("⚠️(?! I cannot send the posts)", self.text))

    @property
    def deadline(self):
        found = re.search(r"<t:(\d+)", self.text)
        return found and int(found[1])

    def next_tap(self, source, extras=0.0):
        """A button that brings the turn nearer its end, or with chance `extras` one that opens a menu."""
        if source.random() < extras and (menus := self.ids("menu")):
            return source.choice(menus)
        for verb in ("move", "done", "space", "column", "menu", "back", "reset"):
            if ids := self.ids(verb):
                return source.choice(ids)
        raise AssertionError(f"The panel offers no way on: {self.text}")


def stamp_of(custom_id):
    return Stamp(*map(int, read_tap(custom_id)[1][1:3]))


def posts_in(discord, place):
    return [Screen(message) for message in discord.channels.messages[place.channel].values()]
