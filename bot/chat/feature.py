"""What a feature adds to the chat. Each method does nothing until a feature overrides it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from discord import app_commands

from bot.chat.buttons import Button, Rows
from bot.chat.message import Message
from bot.host.actor import Actor
from bot.host.feature import HostFeature
from bot.host.games import Games
from bot.host.owed_work import OwedWork
from bot.model.events import FeaturePost
from bot.model.game import GameView
from render.language import Language

if TYPE_CHECKING:
    from bot.chat.reply import Reply
    from bot.chat.services import Services


class Section(Enum):
    """A page of the home card."""

    HOME = auto()
    LEARN = auto()
    ME = auto()


class ResultNote(NamedTuple):
    """What a feature adds to a player's own result: a line of text, and buttons that go first."""

    text: str = ""
    buttons: Sequence[Button] = ()


class Feature(HostFeature):
    commands: Sequence[app_commands.Group] = ()
    """Its own top-level commands. Those under `/rail`, and its buttons, register as they are imported."""

    async def do(self, services: "Services", games: Games, work: OwedWork) -> None:
        """Does some owed work in the background, if it is this feature's."""

    async def post(self, games: Games, language: Language, post: FeaturePost) -> Callable[[], Message] | None:
        """How to make a post's message, if its topic is this feature's."""
        return None

    async def home_buttons(self, games: Games, actor: Actor, section: Section) -> list[Button]:
        """Its buttons for one page of this person's home card."""
        return []

    async def result_lines(self, games: Games, game: GameView) -> list[str]:
        """What it has to say under a game's results, for all who see them."""
        return []

    def result_buttons(self, game: GameView) -> list[Button]:
        """Buttons for the first row under a game's result."""
        return []

    def result_rows(self, games: Games, game: GameView) -> Rows:
        """Further rows under a game's result."""
        return []

    async def result_note(self, games: Games, actor: Actor, game: GameView) -> ResultNote:
        """For a player whose game is finished."""
        return ResultNote()

    async def result_screen(self, reply: "Reply", game: GameView, note: str) -> Message | None:
        """A screen of its own to take the place of a player's result, for a game that is finished."""
        return None

    async def play_code(self, reply: "Reply", code: str, note: str) -> bool:
        """Answers `/rail solo dice:`. False if the feature has no such codes."""
        return False


class ResultExtras(NamedTuple):
    """All that the features add to a game's results."""

    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    rows: Sequence[list[Button]] = ()


def result_controls(features: Sequence[Feature], games: Games, game: GameView) -> ResultExtras:
    """The buttons alone, for a player's own result. The lines cost queries, and it does not show them."""
    if game.open:
        return ResultExtras()
    return ResultExtras(
        buttons=[button for feature in features for button in feature.result_buttons(game)],
        rows=[row for feature in features for row in feature.result_rows(games, game)],
    )


async def result_extras(features: Sequence[Feature], games: Games, game: GameView) -> ResultExtras:
    said = [line for feature in features if game.results for line in await feature.result_lines(games, game)]
    return result_controls(features, games, game)._replace(lines=said)
