"""Where reviews and replays meet the core."""

from bot.chat.buttons import Button, tap
from bot.chat.feature import Feature
from bot.features.coach.commands import past_games  # noqa: F401
from bot.model.game import GameView
from rules.phrases import _


class Coach(Feature):
    def result_buttons(self, game: GameView) -> list[Button]:
        return [Button(_("Review"), tap("review", game.id)), Button(_("Replay"), tap("replay", game.id))]


FEATURE = Coach()
