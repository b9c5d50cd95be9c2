"""Routes each command, button, select and form to the function that answers it."""

import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.chat.buttons import read_tap
from bot.chat.command_sync import FOR_USERS_TOO
from bot.chat.reply import Reply, serve
from bot.chat.services import services_of
from bot.chat.text import clip
from bot.model.errors import Advice, Damaged, Refused, StoreError
from render.language import Language
from rules import RulesError
from rules.phrases import _

log = logging.getLogger(__name__)

P = ParamSpec("P")
Interaction = discord.Interaction[Any]
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Suggestions = Iterable[tuple[str, Any]]
"""What to show, and the value that it stands for."""

LARGEST_NUMBER = 2**31 - 1
MOST_CHOICES, LONGEST_CHOICE = 25, 100

rail = app_commands.Group(
    name="rail",
    description=_("Play Railroad Ink"),
    extras={FOR_USERS_TOO: True},
)
rail_admin = app_commands.Group(
    name="rail-admin",
    description=_("Railroad Ink settings for this server"),
    guild_only=True,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True),
    default_permissions=discord.Permissions(manage_guild=True),
)

RETIRED = "retired"
"""The verb that answers any button which the bot no longer has. Its first argument was its game."""
TAPS: dict[str, Callable[..., Awaitable[None]]] = {}


def answered(
    handler: Callable[Concatenate[Reply, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Make a command's callback of a function that takes a Reply."""

    @wraps(handler)
    async def callback(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await serve(interaction, lambda reply: handler(reply, *args, **kwargs))

    return callback


async def language_of(interaction: Interaction) -> Language:
    return (await services_of(interaction).languages.audience(interaction)).private


def suggesting(
    source: Callable[[Interaction, str], Awaitable[Suggestions]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[Any]]]]:
    """Make an autocomplete that keeps to Discord's limits, and answers whatever goes wrong."""

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        try:
            found = list(await source(interaction, str(typed)))[:MOST_CHOICES]
        except (Refused, RulesError, Damaged, StoreError):
            return []  # The command itself will say why.
        except Exception:
            log.exception("An autocomplete failed")
            return []
        say = (await language_of(interaction)).say
        return [
            app_commands.Choice(name=clip(say(name), LONGEST_CHOICE), value=value) for name, value in found
        ]

    return callback


def on_tap(*verbs: str) -> Callable[[Handler], Handler]:
    """Handle these buttons, selects or forms. The annotations say how to read the id's arguments."""

    def register(handler: Handler) -> Handler:
        TAPS.update(dict.fromkeys(verbs, handler))
        return handler

    return register


async def route_tap(interaction: Interaction) -> None:
    await serve(interaction, run_tap)


def tapped_id(reply: Reply) -> str:
    return reply.request.name


@cache
def _readers(handler: Callable[..., object]) -> list[Callable[[str], object]]:
    _reply, *parameters = inspect.signature(handler).parameters.values()
    return [parameter.annotation for parameter in parameters]


async def run_tap(reply: Reply) -> None:
    verb, texts = read_tap(tapped_id(reply))
    if verb and verb not in TAPS:
        verb, texts = RETIRED, texts[:1]
    try:
        handler = TAPS[verb]
        arguments = [read(text) for read, text in zip(_readers(handler), texts, strict=True)]
        if any(isinstance(argument, int) and abs(argument) > LARGEST_NUMBER for argument in arguments):
            raise ValueError
    except (KeyError, ValueError):
        raise Refused(_("I do not know that button."), Advice.OPEN_THE_BOARD) from None
    await handler(reply, *arguments)
