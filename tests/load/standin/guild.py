"""One server as HTTP shows it, with its roles, channels and threads."""

import discord

from tests.load.standin import payloads
from tests.load.standin.responses import refusal

HOME = payloads.Place.numbered(0)
TEXT, VOICE, NEWS, NEWS_THREAD, THREAD, FORUM = 0, 2, 5, 10, 11, 15
THREAD_CREATED = 18


class Guild:
    def __init__(self, clock, channels):
        self.clock, self.messages = clock, channels
        self.permissions = discord.Permissions(274878024704 | 1 << 35)
        """Everyone's, and so the bot's."""
        self.channels = {}
        self.add_channel(HOME.channel, TEXT)

    def add_channel(self, id, type, **more):
        self.channels[id] = {
            **{"id": str(id), "type": type, "guild_id": str(HOME.guild), "name": "trains", "position": 0},
            **{"permission_overwrites": [], "bitrate": 64000, "user_limit": 0},
            **more,
        }
        return self.channels[id]

    def fetch(self, _, guild):
        everyone = {"id": guild, "name": "@everyone", "permissions": str(self.permissions.value)}
        return {"id": guild, "name": "Trains", "owner_id": "1", "roles": [everyone]}

    def member(self, _, guild, user):
        return {"user": payloads.user(user), "roles": [], "joined_at": payloads.SOME_DAY, "flags": 0}

    def channel(self, _, channel):
        if int(channel) not in self.channels:
            raise refusal(404, 10003, "Unknown Channel")
        return self.channels[int(channel)]

    def add_thread(self, body, channel):
        if not self.permissions.create_public_threads:
            raise refusal(403, 50013, "Missing Permissions")
        kind = NEWS_THREAD if self.channels.get(int(channel), {}).get("type") == NEWS else THREAD
        if body.get("type", kind) != kind:
            raise refusal(400, 50035, "Invalid Form Body")
        id = self.clock.new_id()
        self.messages.add(int(channel)).update(type=THREAD_CREATED, message_reference={"channel_id": str(id)})
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": payloads.SOME_DAY}
        counts = {"message_count": 0, "member_count": 1, "owner_id": payloads.BOT["id"]}
        return self.add_channel(
            id, kind, name=body["name"], parent_id=channel, thread_metadata=state, **counts
        )

    def edit_thread(self, body, channel):
        thread = self.channel(None, channel)
        thread["thread_metadata"] |= body
        return thread

    def delete_thread(self, _, channel):
        if not self.permissions.manage_threads:
            raise refusal(403, 50013, "Missing Permissions")
        return self.channels.pop(int(channel))
