"""Discord's objects, with the fields that discord.py needs."""

import json
import re
from dataclasses import dataclass
from itertools import count

import discord

APPLICATION = 900_000_000_000_000_001
PRIVATE, LOADING = 64, 128
ORGANISER = 999
"""The one user who has Manage Events."""
_UPLOADS = count(1)
SOME_DAY = "2026-01-01T00:00:00+00:00"
_PERMISSIONS = str(discord.Permissions.text().value | discord.Permissions(view_channel=True).value)


@dataclass(frozen=True, slots=True)
class Place:
    guild: int
    channel: int

    @staticmethod
    def numbered(number, servers=100):
        """Neighbouring numbers are on different shards."""
        return Place((10**9 + number % servers) << 22, 10**17 + number)


def user(id):
    return {"id": str(id), "username": f"Player {id}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"username": "Railroad Ink", "bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "Railroad Ink",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def message(id, channel):
    return {
        "id": str(id),
        "channel_id": str(channel),
        "author": BOT,
        "type": 0,
        "flags": 0,
        "content": "",
        "timestamp": SOME_DAY,
        "edited_timestamp": None,
        **{name: [] for name in ("attachments", "embeds", "components", "mentions", "mention_roles")},
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    }


def change(message, body):
    """Apply a send or an edit. Only text files are kept, under a field of our own."""
    message |= {name: body[name] or [] for name in ("embeds", "components") if name in body}
    message["content"] = body.get("content", message["content"]) or ""
    message["flags"] &= ~LOADING
    if "attachments" in body:
        alts = {each.get("filename"): each.get("description") for each in body["attachments"]}
        message["attachments"] = [
            {"id": str(next(_UPLOADS)), "filename": name, "size": len(data), "url": "", "proxy_url": ""}
            | {"description": alts.get(name)}
            | ({"text": data.decode("utf-8-sig")} if name.endswith((".txt", ".csv")) else {})
            | ({"width": int.from_bytes(data[16:20])} if data.startswith(b"\x89PNG") else {})
            for name, data in body.get("files", {}).items()
        ]
    for image in (embed.get("image", {}) for embed in message["embeds"]):
        if (name := image.get("url", "").removeprefix("attachment://")) in body.get("files", {}):
            image["url"] = f"https://cdn.invalid/attachments/{next(_UPLOADS)}/{name}"
    return message


def interaction(id, place, user_id, data, tapped):
    may = str(discord.Permissions(manage_events=user_id == ORGANISER).value)
    member = {"user": user(user_id), "roles": [], "joined_at": SOME_DAY, "flags": 0, "permissions": may}
    return {
        "id": str(id),
        "token": f"token-{id}",
        "application_id": str(APPLICATION),
        "version": 1,
        "type": 3 if tapped else 2,
        "data": data,
        "guild_id": str(place.guild),
        "channel": {"id": str(place.channel), "type": 0, "name": "trains", "position": 0},
        "member": member,
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": 10 << 20,
    } | ({"message": tapped} if tapped else {})


def command(name, options):
    kinds = {str: 3, int: 4, bool: 5}
    given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
    group, name = name.split() if name.startswith("rail-") else ("rail", name)
    return {"id": "1", "name": group, "type": 1, "options": [{"name": name, "type": 1, "options": given}]}


def read_body(content_type, raw):
    """A request's JSON, with any uploads under "files". aiohttp's own reader would cost more than a tap."""
    if "boundary=" not in content_type:
        return json.loads(raw or "{}")
    body, files = {}, {}
    for part in raw.split(b"--" + content_type.partition("boundary=")[2].strip('"').encode())[1:-1]:
        head, _, data = part[:-2].partition(b"\r\n\r\n")
        if name := re.search(rb'filename="(.*?)"', head):
            files[name[1].decode()] = data
        else:
            body = json.loads(data)
    body.get("data", body)["files"] = files
    return body
