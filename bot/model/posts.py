"""Messages that are owed to Discord, or kept up to date there."""

from dataclasses import dataclass, field
from enum import StrEnum
from secrets import token_hex
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.model.events import Event
from bot.model.numbers import Count, Id, Time


class OwnerKind(StrEnum):
    GAME = "game"
    SERVER = "server"
    PERSON = "person"
    CUP = "cup"
    CONTEST = "contest"
    """Its id is its secret code, as a number."""
    SUBSCRIBER = "subscriber"
    """A person, for the direct messages that they have asked a feature for."""


class Owner(NamedTuple):
    """What a post or an alarm belongs to. One owner's posts go out in order."""

    kind: OwnerKind
    id: int

    @staticmethod
    def game(id: int) -> "Owner":
        return Owner(OwnerKind.GAME, id)

    @staticmethod
    def server(id: int) -> "Owner":
        return Owner(OwnerKind.SERVER, id)

    @staticmethod
    def person(id: int) -> "Owner":
        return Owner(OwnerKind.PERSON, id)

    @staticmethod
    def cup(id: int) -> "Owner":
        return Owner(OwnerKind.CUP, id)

    def __str__(self) -> str:
        """Names the owner for the log, which holds no person's id and no secret code."""
        public = self.kind in (OwnerKind.GAME, OwnerKind.SERVER, OwnerKind.CUP)
        return f"{self.kind} {self.id}" if public else f"a {self.kind}"


class PostKind(StrEnum):
    LOBBY = "lobby"
    ROUND = "round"
    SOLO = "solo"
    """A solo game's one post, which follows it from round to round."""
    RESULT = "result"
    NOTICE = "notice"
    """A lobby's ping of a role."""
    PROPOSAL = "proposal"
    PING = "ping"
    REMINDER = "reminder"
    ALERT = "alert"
    """An event, told only to those whom it pings."""
    TROUBLE = "trouble"
    WAITING = "waiting"
    """A person's list of the games that wait for them."""
    ANNOUNCEMENT = "announcement"
    """A feature's post that is sent once, and never changed."""
    NOTICEBOARD = "noticeboard"
    """A feature's post that is edited whenever its owner's posts are refreshed."""


OF_A_FEATURE = (PostKind.ANNOUNCEMENT, PostKind.NOTICEBOARD)
KEPT_CURRENT = (PostKind.LOBBY, PostKind.ROUND, PostKind.SOLO, PostKind.PROPOSAL, PostKind.NOTICEBOARD)
"""These are edited as what they show changes."""
ONLY_A_PING = (PostKind.PING, PostKind.REMINDER, PostKind.ALERT, PostKind.TROUBLE)


@dataclass
class Post:
    owner: Owner
    kind: PostKind
    round: Count = 0
    users: tuple[Id, ...] = ()
    """Whom to ping. Once it is sent, those to whom the ping still applies."""
    direct: bool = False
    event: Event | None = None
    dms_closed: bool = False
    """It was meant as a direct message, which Discord refused."""
    id: int = 0
    nonce: Annotated[str, Field(pattern="^[0-9a-f]{1,25}$")] = field(default_factory=lambda: token_hex(12))
    tried_at: Time | None = None
    """Since when a send may have reached Discord without our hearing back."""
    message_id: Id | None = None
    sent_at: Time = 0
    shown: str = ""
    """A digest of what its message was drawn from, so that an edit need not repeat what is there."""
    spent: bool = False
    """Its message no longer holds, and is to be deleted."""
