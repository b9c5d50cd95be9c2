"""A message as a plain value, and what discord.py needs to send it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import discord

from bot.chat.buttons import Button, Rows
from bot.chat.forms import AnySelect
from bot.chat.text import clip
from render import Picture
from render.language import ENGLISH, Language

RED = 0xB3261E
LONGEST_CONTENT, LONGEST_LABEL = 2000, 80
_BUTTON = discord.ComponentType.button.value

Drawing = Callable[[], Picture | Sequence[Picture]]
"""A `partial` of a function in `render`, for a `Lane` to draw. Further pages get embeds of their own."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True, slots=True)
class Embed:
    title: str
    text: str
    picture: File | Drawing | None

    def in_language(self, language: Language) -> discord.Embed:
        parts: dict[str, Any] = {"title": language.say(self.title), "description": language.say(self.text)}
        assert not callable(self.picture), "It has not been drawn."
        if self.picture:  # Nothing says that Discord copies the attachment's alt text.
            parts["image"] = {"url": f"attachment://{self.picture.name}", "description": self.picture.alt}
        return discord.Embed.from_dict({"type": "rich", "color": RED} | {k: v for k, v in parts.items() if v})


@dataclass(slots=True)
class Message:
    """A message to send. Its words are phrases, which are put into a language only as it is sent."""

    content: str = ""
    rows: Rows = field(default_factory=list)
    embeds: list[Embed] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    pings: tuple[int, ...] = ()
    _undrawn: list[Drawing] = field(default_factory=list)
    role_pings: tuple[int, ...] = ()
    selects: tuple[AnySelect, ...] = ()
    """Each takes a row, above the buttons."""

    def add(self, title: str = "", text: str = "", picture: Picture | Drawing | None = None) -> "Message":
        """Adds an embed, with or without a picture."""
        if isinstance(picture, Picture):
            self.attach(picture)
        self.embeds.append(Embed(title, text, self.files[-1] if isinstance(picture, Picture) else picture))
        return self

    def attach(self, picture: Picture | Drawing) -> "Message":
        """Adds a picture outside any embed, where it is shown wider."""
        if isinstance(picture, Picture):
            name = f"picture-{len(self.files) + 1}.{picture.suffix}"
            self.files.append(File(name, picture.data, picture.alt))
        else:
            self._undrawn.append(picture)
        return self

    async def drawn_by(self, draw: Callable[[Drawing], Awaitable[Picture | Sequence[Picture]]]) -> "Message":
        async def pages(drawing: Drawing) -> Sequence[Picture]:
            drawn = await draw(drawing)
            return [drawn] if isinstance(drawn, Picture) else drawn

        while self._undrawn:
            for page in await pages(self._undrawn.pop(0)):
                self.attach(page)
        embeds, self.embeds = self.embeds, []
        for embed in embeds:
            if callable(embed.picture):
                first, *others = await pages(embed.picture)
                self.add(embed.title, embed.text, first)
                for page in others:
                    self.add(picture=page)
            else:
                self.embeds.append(embed)
        return self

    @property
    def upload_size(self) -> int:
        return sum(len(file.data) for file in self.files)

    def to_send(self, language: Language = ENGLISH) -> dict[str, Any]:
        parts = self.to_replace(language)
        parts["files"] = parts.pop("attachments")
        return {name: part for name, part in parts.items() if part is not None}

    def to_replace(self, language: Language = ENGLISH) -> dict[str, Any]:
        files = [discord.File(BytesIO(file.data), file.name, description=file.alt) for file in self.files]
        embeds = [embed.in_language(language) for embed in self.embeds]
        return self.to_reword(language) | {"embeds": embeds, "attachments": files}

    def to_reword(self, language: Language = ENGLISH) -> dict[str, Any]:
        """The arguments of an edit that leaves the embeds and their pictures as they are.

        One that changes an embed must upload its picture again: it has to name the files to keep, and Discord
        is reported not to list one that an embed shows.
        """
        users = [discord.Object(user) for user in self.pings]
        roles = [discord.Object(role) for role in self.role_pings] or False
        return {
            "content": clip(language.say(self.content), LONGEST_CONTENT) or None,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=roles, users=users, replied_user=False
            ),
            "view": self._view(language),
        }

    def _view(self, language: Language) -> discord.ui.View | None:
        if not (self.rows or self.selects):
            return None
        view = _Keys([[_button(button, language) for button in row] for row in self.rows])
        for select in self.selects:
            view.add_item(select.in_language(language))
        # discord.py keeps no stopped view, so none can expire. Taps are routed by their ids.
        view.stop()
        return view


class _Keys(discord.ui.View):
    """A view whose buttons are plain JSON. As items, a panel's two dozen are slow to make and collect."""

    def __init__(self, rows: list[list[dict[str, Any]]]) -> None:
        super().__init__(timeout=None)
        self.rows = [
            {"type": discord.ComponentType.action_row.value, "components": row} for row in rows if row
        ]

    def to_components(self) -> list[dict[str, Any]]:
        return [*super().to_components(), *self.rows]


def _button(button: Button, language: Language) -> dict[str, Any]:
    sent: dict[str, Any] = {
        "type": _BUTTON,
        "url" if button.style == discord.ButtonStyle.link else "custom_id": button.id,
        "style": button.style.value,
        "disabled": not button.enabled,
    }
    if button.label:
        sent["label"] = clip(language.say(button.label), LONGEST_LABEL)
    if button.emoji:
        sent["emoji"] = button.emoji.to_dict()
    return sent
