"""A message as a plain value, and what discord.py needs to send it."""

from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import discord

from bot.chat.buttons import Rows
from bot.chat.text import clip
from render import Picture

RED = 0xB3261E
LONGEST_CONTENT, LONGEST_LABEL = 2000, 80


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(slots=True)
class Message:
    content: str = ""
    rows: Rows = field(default_factory=list)
    embeds: list[discord.Embed] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    pings: tuple[int, ...] = ()

    def add(self, title: str = "", text: str = "", picture: Picture | None = None) -> "Message":
        """An embed. A picture goes in one too, which keeps it above the buttons."""
        embed = discord.Embed(title=title or None, description=text or None, colour=RED)
        if picture:
            name = f"picture-{len(self.files) + 1}.{picture.suffix}"
            self.files.append(File(name, picture.data, picture.alt))
            # set_image takes no alt text, and nothing says that Discord copies the attachment's.
            image = {"url": f"attachment://{name}", "description": picture.alt}
            embed = discord.Embed.from_dict({**embed.to_dict(), "image": image})
        self.embeds.append(embed)
        return self

    @property
    def upload_size(self) -> int:
        return sum(len(file.data) for file in self.files)

    def to_send(self) -> dict[str, Any]:
        parts = self.to_replace()
        parts["files"] = parts.pop("attachments")
        return {name: part for name, part in parts.items() if part is not None}

    def to_replace(self) -> dict[str, Any]:
        users = [discord.Object(user) for user in self.pings]
        return self.to_update() | {
            "content": clip(self.content, LONGEST_CONTENT) or None,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, users=users, replied_user=False
            ),
        }

    def to_update(self) -> dict[str, Any]:
        """Leaves a post's pings as they are.

        Its pictures are uploaded again: an edit must name the ones to keep, and Discord is reported not to
        list an attachment that an embed shows.
        """
        files = [discord.File(BytesIO(file.data), file.name, description=file.alt) for file in self.files]
        return {"embeds": self.embeds, "attachments": files, "view": self._view()}

    def _view(self) -> discord.ui.View | None:
        if not self.rows:
            return None
        view = discord.ui.View(timeout=None)
        for index, row in enumerate(self.rows):
            for button in row:
                view.add_item(
                    discord.ui.Button(
                        label=button.label and clip(button.label, LONGEST_LABEL),
                        custom_id=button.id,
                        style=button.style,
                        disabled=not button.enabled,
                        emoji=button.emoji,
                        row=index,
                    )
                )
        # discord.py keeps no stopped view, so none can expire. Taps are routed by their ids.
        view.stop()
        return view
