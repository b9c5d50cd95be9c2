"""Answering a refusal with buttons of this feature's own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.buttons import Button
from bot.chat.message import Message
from bot.chat.refusals import refusal_in_words
from bot.chat.reply import Reply
from bot.model.errors import Refused


@asynccontextmanager
async def offering(reply: Reply, kind: type[Refused], *buttons: Button) -> AsyncIterator[None]:
    """Answers one kind of refusal from its block, with these buttons under the reason."""
    try:
        yield
    except kind as refusal:
        await reply.games.take_request()
        await reply.private(Message(refusal_in_words(refusal), [[*buttons]]))
