"""Checks in one channel. Posts are made and edited by the same calls as a game's."""

import time
from collections.abc import Awaitable
from datetime import timedelta
from secrets import token_hex
from typing import Any
from urllib.parse import urlsplit

import discord

from bot.chat.buttons import Button, Rows, mark_of, marked, tap
from bot.chat.message import Message
from bot.chat.permissions import missing_permissions
from bot.chat.thread_requests import public_thread_type
from bot.doctor.report import Doubt, Fault
from bot.doctor.samples import Samples
from render import Picture
from rules.phrases import all_of

SLOW_PANEL, SLOW_REPLAY = 1.5, 10
"""Seconds. A tap must be answered in 3, and a post sent in 25."""

_NOTE = "A check by `railroad-ink doctor`. This message will be deleted."
_REWORDED = "A check by `railroad-ink doctor`. This message was edited, and will be deleted."
_CHANGED = "Discord does not behave as this release expects. Upgrade the bot, or report this line."


class ChannelChecks:
    def __init__(self, client: discord.Client, channel_id: int, samples: Samples) -> None:
        self._client, self._samples = client, samples
        self._here = client.get_partial_messageable(channel_id)
        self._nonce = token_hex(12)
        self._shown = ""
        self._panel_took = 0.0
        self.emoji: discord.PartialEmoji | None = None
        self.channel: discord.abc.GuildChannel | discord.Thread | None = None
        self.posts: list[discord.Message] = []
        self.thread: discord.Thread | None = None
        self.may = discord.Permissions.none()

    async def find(self) -> str:
        found = await self._client.fetch_channel(self._here.id)
        if isinstance(found, discord.abc.PrivateChannel) or not isinstance(found, discord.abc.Messageable):
            raise Fault(
                "Games are not posted there. Name a server's text channel, or a thread or forum post."
            )
        # Fetched again through its server, which knows the roles.
        guild = await self._client.fetch_guild(found.guild.id)
        self.channel = await guild.fetch_channel(found.id)
        return f"#{found.name}, in {guild.name}."

    async def permissions(self) -> str:
        channel = self.channel
        assert channel and self._client.user
        in_thread = isinstance(channel, discord.Thread)
        if isinstance(channel, discord.Thread):
            channel = await channel.guild.fetch_channel(channel.parent_id)
        self.may = channel.permissions_for(await channel.guild.fetch_member(self._client.user.id))
        if in_thread and not self.may.send_messages:
            # discord.py takes these away with Send Messages, which a thread does not need. A post will tell.
            self.may.update(embed_links=True, attach_files=True)
        in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
        missing = missing_permissions(self.may, in_thread=in_thread, in_voice=in_voice)
        if isinstance(self.channel, discord.TextChannel):
            missing += missing_permissions(self.may, in_thread=True, new_thread=True)
        if missing:
            raise Fault(
                f"The bot lacks {all_of(list(dict.fromkeys(missing)))}. Allow that for its role, under Edit "
                "Channel, Permissions."
            )
        return "the bot has all that it needs."

    async def post(self) -> str:
        started = time.perf_counter()
        posted = await self._send(self._here, self._samples.first, self._nonce)
        self._panel_took = time.perf_counter() - started
        self._shown = _picture_in(posted)
        if not posted.embeds[0].to_dict()["image"].get("description"):
            raise Doubt("It was posted, but Discord dropped its alt text. Report this line.")
        return "posted, with its alt text and a button."

    async def no_doubles(self) -> str:
        first = self.posts[0]
        if (await self._send(self._here, self._samples.first, self._nonce)).id != first.id:
            raise Fault(f"A post that was sent again appeared twice. {_CHANGED}")
        history = self._here.history(after=first.created_at - timedelta(seconds=1))
        if self._nonce not in [mark_of(message) async for message in history]:
            raise Fault("The bot cannot find its own post again. Give it Read Message History.")
        return "a post that is sent again appears once, and can be found in the history."

    async def replace(self) -> str:
        edited = await self._edit(self._message(self._samples.last, self._nonce, "Replaced").to_replace())
        if _picture_in(edited) == self._shown or len(edited.attachments) > 1:
            raise Fault(f"The old picture is still there. {_CHANGED}")
        return "the new picture took the old one's place."

    async def keep(self) -> str:
        message = self._message(self._samples.last, self._nonce)
        message.content = _REWORDED
        edited = await self._edit(message.to_reword())
        _picture_in(edited)
        if (edited.content, edited.embeds[0].title) != (_REWORDED, "Replaced") or len(edited.attachments) > 1:
            raise Fault(f"The post is not as the edit should have left it. {_CHANGED}")
        return "the text changed, and the picture is still shown."

    async def panel(self) -> str:
        """A player's panel shows its board as a bare attachment, outside any embed, and replaces it."""
        first, last = (Message(_NOTE, self._rows(token_hex(12))) for _each in range(2))
        posted = await self._here.send(**first.attach(self._samples.first).to_send())
        self.posts.append(posted)
        before = _attachment_in(posted)
        after = _attachment_in(await posted.edit(**last.attach(self._samples.last).to_replace()))
        if after.id == before.id:
            raise Fault(f"The old picture is still there. {_CHANGED}")
        if not (before.description and after.description):
            raise Doubt("It was posted, but Discord dropped its alt text. Report this line.")
        return "posted as a bare attachment with its alt text, and replaced."

    async def new_thread(self) -> str:
        assert isinstance(self.channel, discord.TextChannel)
        self.thread = await self.channel.create_thread(
            name="Railroad Ink: doctor", type=public_thread_type(self.channel), auto_archive_duration=60
        )
        # Discord announces a thread in its channel, in the name of whoever made it.
        async for message in self._here.history(after=self.posts[0]):
            announced = message.type == discord.MessageType.thread_created and message.reference
            if announced and announced.channel_id == self.thread.id:
                self.posts.append(message)
        inside = self._client.get_partial_messageable(self.thread.id)
        _picture_in(await self._send(inside, self._samples.first, token_hex(12)))
        return "made one, and posted a picture in it."

    async def upload(self) -> str:
        panel, replay, started = self._samples.first, self._samples.replay, time.perf_counter()
        _picture_in(await self._send(self._here, replay, token_hex(12)))
        took = time.perf_counter() - started
        times = (
            f"a board of {len(panel.data) // 1000} KB took {self._panel_took:.1f} s, "
            f"and a replay of {len(replay.data) // 1000} KB took {took:.1f} s."
        )
        if self._panel_took > SLOW_PANEL or took > SLOW_REPLAY:
            raise Doubt(
                f"{times} Taps will feel slow. If that is so every time, use a host with a faster line."
            )
        return times

    def _message(self, picture: Picture, nonce: str, title: str = "Posted") -> Message:
        return Message(_NOTE, self._rows(nonce)).add(title, picture=picture)

    def _rows(self, nonce: str) -> Rows:
        return marked([[Button("Check", tap("doctor"), enabled=False, emoji=self.emoji)]], nonce)

    async def _send(self, place: discord.PartialMessageable, picture: Picture, nonce: str) -> discord.Message:
        posted: discord.Message = await place.send(nonce=nonce, **self._message(picture, nonce).to_send())
        if posted not in self.posts:
            self.posts.append(posted)
        return posted

    def _edit(self, parts: dict[str, Any]) -> Awaitable[discord.Message]:
        return self._here.get_partial_message(self.posts[0].id).edit(**parts)


def _attachment_in(message: discord.Message) -> discord.Attachment:
    """Its one attachment, which Discord shows as a picture only if it has found its size."""
    if len(message.attachments) > 1:
        raise Fault(f"The old picture is still there. {_CHANGED}")
    if not message.attachments or not message.attachments[0].width:
        raise Fault(f"Discord took the message, but shows no picture in it. {_CHANGED}")
    return message.attachments[0]


def _picture_in(message: discord.Message) -> str:
    """Where the embed's picture is stored. The rest of its address changes with every look."""
    url = urlsplit((message.embeds and message.embeds[0].image.url) or "")
    if url.scheme != "https":
        raise Fault("Discord took the message, but shows no picture in it. Give the bot Embed Links.")
    return url.path
