"""Keys to the touch board. A key lets one person see and play their own seats for a day.

The bot's token signs a key, so every process accepts it, and a copy of the database cannot make one. A key
also carries a serial number that is stored for its person. Deleting that number ends all of their keys.
"""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache
from itsdangerous import BadData, URLSafeSerializer

from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.errors import Barred, Refused
from bot.model.numbers import DAY
from bot.store.touch_board import TouchBoardQueries
from rules.phrases import _

KEY_LASTS = DAY


class BadKey(Refused):
    """A key that is forged, expired or ended."""

    def __init__(self) -> None:
        super().__init__(
            _("This link no longer works. For a new one, open your board in Discord and press Touch board.")
        )


class Key(NamedTuple):
    """What a key says. The server and channel are those of the panel that carried it."""

    user_id: int
    guild_id: int | None
    channel_id: int
    language: str
    expires_at: int
    serial: int

    @property
    def actor(self) -> Actor:
        """Its person, with no moderator's or organiser's powers."""
        return Actor(self.user_id, "", self.channel_id, self.guild_id)


class BoardKeys:
    def __init__(self, public_url: str, token: Callable[[], str]) -> None:
        self._public_url, self._token = public_url, token
        self._serials = LRUCache[tuple[int, int], int](4096)
        """By person and game. Whoever is forgotten never sits in that game again, so none goes stale."""

    async def link(self, games: Games, actor: Actor, game_id: int, language: str) -> str:
        """The address of one of this person's games on the touch board, with a fresh key in its fragment."""
        user_id = actor.user_id
        if (serial := self._serials.get((user_id, game_id))) is None:
            serial = self._serials[user_id, game_id] = await _serial_of(games.afresh(), user_id)
        key = Key(user_id, actor.guild_id, actor.channel_id, language, games.now() + KEY_LASTS, serial)
        return f"{self._public_url}/#{game_id}/{self._signer().dumps(key)}"

    def read(self, text: str) -> Key:
        """Reads a key that this bot signed, or raises BadKey. `require_current` says if it still holds."""
        try:
            return Key(*self._signer().loads(text))
        except (BadData, UnicodeError):
            raise BadKey from None

    def _signer(self) -> URLSafeSerializer:
        if not (token := self._token()):
            raise BadKey
        return URLSafeSerializer(token, "touch board", signer_kwargs={"digest_method": sha256})


async def require_current(games: Games, key: Key) -> None:
    """Raises BadKey if a key has expired or its person was forgotten, and Barred if they are barred."""
    if games.now() >= key.expires_at:
        raise BadKey
    async with games.read(one_statement=True) as transaction:
        queries = transaction.queries(TouchBoardQueries)
        serial, barred = await queries.serial_and_bar(key.user_id, key.guild_id)
    if serial != key.serial:
        raise BadKey
    if barred:
        raise Barred


async def _serial_of(games: Games, user_id: int) -> int:
    async with games.read(one_statement=True) as transaction:
        serial = await transaction.queries(TouchBoardQueries).serial(user_id)
    if serial is None:
        async with games.write() as transaction:
            queries = transaction.queries(TouchBoardQueries)
            await queries.add_serial(user_id, secrets.randbits(52))
            serial = await queries.serial(user_id)
    assert serial is not None
    return serial
