"""Public messages: sending with a nonce, editing, and history."""

from collections import defaultdict

from tests.load.standin import payloads
from tests.load.standin.responses import refusal

NONCE_LIFE = 28
"""Discord's is a few minutes. This ends before a post's lease, so recovery cannot lean on the nonce."""


class Channels:
    def __init__(self, clock):
        self.clock = clock
        self.messages = defaultdict(dict)
        """By channel, then by id, oldest first."""
        self._nonces = {}

    def add(self, channel):
        id = self.clock.new_id()
        self.messages[channel][id] = payloads.message(id, channel)
        return self.messages[channel][id]

    def send(self, body, channel):
        key = channel, body.get("nonce")
        message, sent_at = self._nonces.get(key, (None, 0))
        if not body.get("enforce_nonce") or self.clock.now() > sent_at + NONCE_LIFE:
            message = payloads.change(self.add(int(channel)), body)
            self._nonces[key] = message, self.clock.now()
        return message

    def edit(self, body, channel, id):
        if not (message := self.messages[int(channel)].get(int(id))):
            raise refusal(404, 10008, "Unknown Message")
        return payloads.change(message, body)

    def delete(self, _, channel, id):
        if not self.messages[int(channel)].pop(int(id), None):
            raise refusal(404, 10008, "Unknown Message")

    def history(self, query, channel):
        later = [m for id, m in self.messages[int(channel)].items() if id > int(query["after"])]
        return later[: int(query["limit"])][::-1]
