"""The application: its settings in the portal, its commands and its emoji."""

from tests.load.standin import payloads
from tests.load.standin.responses import refusal

ENTRY_POINT = {"id": "4", "type": 4, "name": "launch", "description": "", "handler": 2}
"""The command that enabling Activities adds."""


class Application:
    def __init__(self, clock):
        self.clock = clock
        self.info = dict(payloads.APPLICATION_INFO)
        self.commands, self.emoji = [], []

    def set_commands(self, commands):
        if any(old["type"] == 4 for old in self.commands) and not any(new["type"] == 4 for new in commands):
            raise refusal(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
        allowed = {*map(int, self.info.get("integration_types_config") or [0])}
        if any({*(command.get("integration_types") or ())} - allowed for command in commands):
            raise refusal(400, 50035, "Invalid Form Body")
        known = {"application_id": str(payloads.APPLICATION), "description": ""}
        self.commands = [{"id": str(self.clock.new_id())} | known | command for command in commands]
        return self.commands

    def add_emoji(self, body):
        self.emoji.append({"id": str(self.clock.new_id()), "name": body["name"]})
        return self.emoji[-1]

    def delete_emoji(self, _, id):
        self.emoji[:] = [emoji for emoji in self.emoji if emoji["id"] != id]
