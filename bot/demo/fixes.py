"""Makes simcord do what Discord would, where the two differ."""

from typing import Any

import simcord
from simcord.backend.serializers import guild_create_payload
from simcord.preview._markdown import _FIELD_POLICIES


def format_embeds_fully() -> None:
    """Discord shows small print, and the names of channels and roles, in an embed's text too."""
    _FIELD_POLICIES["embed_description"].update(subtext=True, mentions=True)


def translate_commands(env: simcord.Env, locale: str) -> None:
    """Puts the registered commands into one language, since the preview ignores their translations."""
    for commands in env.backend.commands.values():
        for command in commands.values():
            _translate(command, locale)


def _translate(part: dict[str, Any], locale: str) -> None:
    for field in ("name", "description"):
        if translated := (part.get(f"{field}_localizations") or {}).get(locale):
            part[field] = translated
    for inner in (*(part.get("options") or ()), *(part.get("choices") or ())):
        _translate(inner, locale)


def announce_joining(env: simcord.Env, guild_id: int) -> None:
    """Tells the bot that it was added to a server. To simcord, a new one is back from an outage."""
    payload = dict(guild_create_payload(env.backend, env.backend.get_guild(guild_id)))
    del payload["unavailable"]
    env.backend.emit("GUILD_CREATE", payload)
