"""HTTP responses in the exact forms that discord.py accepts."""

import json

from aiohttp import web


class Refusal(Exception):
    def __init__(self, response):
        self.response = response


def as_json(data, status=200, headers=None):
    """discord.py reads JSON only if the content type names no charset."""
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json"
    )


def refusal(status, code, text):
    return Refusal(as_json({"code": code, "message": text}, status))


def rate_limited(seconds, *, everywhere=False):
    """Without Via, discord.py takes a 429 for a ban."""
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}
    return as_json(body, 429, {"Via": "1.1 stand-in"})
