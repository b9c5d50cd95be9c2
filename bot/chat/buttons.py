"""Buttons, and their ids. An id says all that a tap means, so it works after any restart.

An id is `rail:VERB:ARGUMENT:…`. Posted buttons live for ever, so a verb never changes its arguments.
"""

from typing import NamedTuple

import discord

PREFIX = "rail"
LONGEST_ID = 100
ROW, MOST_ROWS = 5, 5

PLAIN, MAIN = discord.ButtonStyle.secondary, discord.ButtonStyle.primary
GO, DANGER = discord.ButtonStyle.success, discord.ButtonStyle.danger


class Button(NamedTuple):
    label: str | None
    id: str
    style: discord.ButtonStyle = PLAIN
    enabled: bool = True
    emoji: discord.PartialEmoji | None = None


Rows = list[list[Button]]


def link(label: str, url: str) -> Button:
    """A button that opens an address, which it holds in place of an id."""
    return Button(label, url, discord.ButtonStyle.link)


def tap(verb: str, *arguments: object) -> str:
    return ":".join((PREFIX, verb, *["" if argument is None else str(argument) for argument in arguments]))


def read_tap(custom_id: str) -> tuple[str, list[str]]:
    prefix, _, rest = custom_id.partition("#")[0].partition(":")
    verb, *arguments = rest.split(":")
    return verb if prefix == PREFIX else "", arguments


def in_rows(buttons: list[Button]) -> Rows:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


def marked(rows: Rows, mark: str) -> Rows:
    """Sign a post in its first button, so that it can be found again if its sending is in doubt."""
    (first, *others), *below = rows
    return [[first._replace(id=f"{first.id}#{mark}"), *others], *below]


def ids_in(message: discord.Message) -> list[list[str]]:
    return [
        [child.custom_id or "" for child in row.children]
        for row in message.components
        if isinstance(row, discord.ActionRow)
    ]


def mark_of(message: discord.Message) -> str:
    return next((row[0].partition("#")[2] for row in ids_in(message)), "")
