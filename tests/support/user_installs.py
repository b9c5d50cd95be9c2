"""Chats that the bot is not in, which simcord lacks: its servers are dressed up as Discord sends them."""

import re

import discord
from simcord import interactions
from simcord.http import router

GUILD_INSTALL, USER_INSTALL = "0", "1"
PRIVATE_CHANNEL, MOST_FOLLOW_UPS = 2, 5


class UserInstalls:
    """The application allows them from its next login, and one person has added it to their account."""

    def __init__(self, server, monkeypatch, installer):
        self.server, self.installer, self.allowed = server, installer, True
        self._chats, self._follow_ups = {}, []
        self.faults = []
        """Requests that Discord would have refused."""
        payload, dispatch, get_guild = interactions.base_payload, router.dispatch, discord.Client.get_guild

        def as_discord_sends(backend, **named):
            record, sent = payload(backend, **named)
            return record, self._dressed(sent, named["guild_id"], named["user_id"])

        def as_discord_answers(backend, method, path, **named):
            self._check(method, path)
            answer = dispatch(backend, method, path, **named)
            if path.endswith("/applications/@me") and self.allowed:
                answer["integration_types_config"] = {GUILD_INSTALL: {}, USER_INSTALL: {}}
            return answer

        monkeypatch.setattr(interactions, "base_payload", as_discord_sends)
        monkeypatch.setattr(router, "dispatch", as_discord_answers)
        monkeypatch.setattr(
            discord.Client, "get_guild", lambda bot, id: None if id in self._chats else get_guild(bot, id)
        )

    def chat(self, kind, *, external_apps=True):
        """A direct message, a group, or a channel of a server that has not added the bot."""
        guild = self.server.env.create_guild("Without the bot")
        channel = guild.create_text_channel(kind.name)
        self._chats[guild.id] = channel, kind, external_apps
        return guild, channel

    def _dressed(self, sent, guild_id, user_id):
        owners = sent["authorizing_integration_owners"]
        if guild_id not in self._chats:
            owners[GUILD_INSTALL] = str(guild_id or 0)
            if user_id == self.installer.id:
                owners[USER_INSTALL] = str(user_id)
            return sent
        owners[USER_INSTALL] = str(self.installer.id)
        channel, kind, external_apps = self._chats[guild_id]
        if kind == discord.ChannelType.text:
            may = discord.Permissions(int(sent["member"]["permissions"]))
            may.use_external_apps = external_apps
            sent["member"]["permissions"] = str(may.value)
            return sent
        user = sent.pop("member")["user"]
        del sent["guild_id"], sent["guild_locale"]
        chat = {"id": str(channel.id), "type": kind.value, "recipients": [user], "owner_id": user["id"]}
        return sent | {"user": user, "context": PRIVATE_CHANNEL, "channel": chat}

    def _check(self, method, path):
        closed = {str(id) for guild, (channel, *_) in self._chats.items() for id in (guild, channel.id)}
        if (found := re.match(r"/(?:channels|guilds)/(\d+)", path)) and found[1] in closed:
            self.faults.append(f"{method} {path}")
        if method == "POST" and path.startswith("/webhooks/"):
            self._follow_ups.append(path)
            if self._follow_ups.count(path) > MOST_FOLLOW_UPS:
                self.faults.append("A sixth follow-up")
