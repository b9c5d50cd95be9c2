"""What people and servers have chosen."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.model.numbers import DAY, Day, Id, Seconds, Time

Minutes = Annotated[int, Field(ge=0, lt=1440)]


class Notify(StrEnum):
    CHANNEL = "channel"
    DM = "dm"
    OFF = "off"


class LanguageSetting(NamedTuple):
    """A person's or a server's, as codes such as "de"."""

    chosen: str = ""
    """Empty to follow Discord."""
    in_discord: str = "en"


@dataclass
class Person:
    user_id: int
    notify: Notify = Notify.CHANNEL
    zone: str = ""
    quiet_from: Minutes | None = None
    """Minutes after local midnight."""
    quiet_to: Minutes | None = None
    text_boards: bool = False
    offered_tutorial: bool = False
    holidays: tuple[tuple[Time, Time], ...] = ()
    """From when and until when, oldest first."""
    alarm_at: Time | None = None
    """Set while their games have yet to hear that a holiday began or ended."""
    challenges: bool = True
    """Whether they may be challenged, and pinged by an invitation."""
    declined_until: Time = 0
    """They declined a challenge, and are not asked again until then."""

    def holiday_until(self, now: int) -> int:
        """0 if they are not on one."""
        return self.holidays[-1][1] if self.holidays and self.holidays[-1][1] > now else 0


@dataclass(frozen=True, slots=True)
class Role:
    """One that a lobby may ping."""

    id: Id
    pinged_at: Time = 0


@dataclass
class Server:
    guild_id: int
    pace: Seconds = DAY
    channels: tuple[Id, ...] = ()
    """Where games may start; empty for anywhere."""
    daily_channel_id: Id | None = None
    daily_posted: Day = 0
    roles: tuple[Role, ...] = ()
