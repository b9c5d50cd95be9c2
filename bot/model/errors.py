"""Why a request was not carried out."""

from collections.abc import Iterable
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from rules.phrases import _


class Advice(Enum):
    """What would work instead. The chat turns each into buttons."""

    START_A_GAME = auto()
    START_ANOTHER = auto()
    PLAY_SOLO = auto()
    SOLO_INSTEAD = auto()
    OPEN_A_TABLE = auto()
    LIST_GAMES = auto()
    OPEN_THE_DAILY = auto()
    OPEN_THE_BOARD = auto()
    LEAVE = auto()
    LEAVE_ALL_THE_SAME = auto()
    LEAVE_YOURSELF = auto()
    SOLO_TO_REVIEW = auto()
    REVIEW_AGAIN = auto()
    SEE_OWN_STATS = auto()
    JOIN_LATE = auto()
    MORE_SEATS = auto()
    CHALLENGE_SOMEONE = auto()
    ACCEPT = auto()
    INVITE_INSTEAD = auto()
    PLAY_A_COMPUTER = auto()
    ALLOW_A_ROLE = auto()
    SEE_CUPS = auto()
    RUN_THE_CUP = auto()


class Refused(Exception):
    """A request that changes nothing. `reason` is a phrase, whose values may be anybody's text."""

    def __init__(self, reason: str = "", advice: Advice | None = None, *, game_id: int = 0) -> None:
        super().__init__(reason)
        self.reason, self.advice, self.game_id = reason, advice, game_id


class Wanted(Enum):
    """What a typed text was to be read as. The value is the usual name of the option that takes it."""

    PACE = "pace"
    LENGTH = "time"
    START = "start"
    HOLIDAY_END = "away"
    PAUSE_END = "until"
    PAST_DAY = "day"
    QUIET_HOURS = "quiet"
    ZONE = "timezone"


class Meaning(NamedTuple):
    """One answer to a question: what to show, and a text that reads as this and nothing else."""

    label: str
    text: str


class Unclear(Refused):
    """A typed time with several meanings, or none that can be used. The chat asks, and then tries again.

    `meanings` are what the text may mean, and `choices` are a longer list to pick from. A picker of days
    counts them in `zone`, and starts on `day`.
    """

    def __init__(
        self,
        reason: str,
        text: str,
        wanted: Wanted,
        meanings: Iterable[Meaning] = (),
        choices: Iterable[Meaning] = (),
        *,
        zone: str = "",
        day: date | None = None,
    ) -> None:
        super().__init__(reason)
        self.text, self.wanted, self.zone, self.day = text, wanted, zone, day
        self.meanings, self.choices = tuple(meanings), tuple(choices)


class NotHere(Refused):
    """The server keeps its games to these channels."""

    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__()
        self.channels = channels


class Barred(Refused):
    def __init__(self) -> None:
        super().__init__(_("This server's moderators have barred you from using me here."))


class RoundsMissed(Refused):
    """They could join, but only by catching up."""


class AlreadyWaiting(Refused):
    """They asked for an opponent, and already have a duel that waits for one."""


class Damaged(Exception):
    """A stored game that the rules cannot replay."""

    def __init__(self, game_id: int, why: object) -> None:
        super().__init__(f"game {game_id} cannot be loaded: {why}")
        self.game_id = game_id


class StoreError(Exception):
    """The database cannot be used. The message is for whoever runs the bot, and holds no password."""


class AlreadyTaken(Exception):
    """Another process has taken this request."""
