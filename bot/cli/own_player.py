"""Loading someone's own player for `simulate`, and refereeing its turns."""

import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from bot.cli.output import fail
from rules import RulesError, Turn

Player = Callable[[Turn], object]


class Foul(Exception):
    """A player failed, or returned something other than a whole legal turn."""


def load_player(name: str) -> Player:
    """Import MODULE:FUNCTION, looking in the working directory first."""
    module, _colon, function = (part.strip() for part in name.rpartition(":"))
    module = ".".join(Path(module.removesuffix(".py")).parts)
    if not module or not function or not module[0].isidentifier():
        fail(f"--player takes MODULE:FUNCTION, such as mine:play for play() in mine.py, and not {name}.")
    sys.path.insert(0, str(Path.cwd()))
    try:
        found: Player | None = getattr(import_module(module), function, None)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            fail(f"There is no module {module} in {Path.cwd()} or among the installed packages.")
        fail(f"{traceback.format_exc()}The module {module} cannot be imported.")
    if not callable(found):
        fail(f"The module {module} has no function {function}.")
    return found


def refereed_turn(player: Player, turn: Turn) -> Turn:
    """Have the player finish a turn. Only its moves are taken, and they are played again from the start."""
    try:
        returned = player(turn)
    except RulesError as error:
        raise Foul(f"round {turn.round}: the turn is illegal. {error}") from None
    except Exception:
        raise Foul(f"round {turn.round}: the player failed.\n{traceback.format_exc().rstrip()}") from None
    if not isinstance(returned, Turn):
        raise Foul(f"round {turn.round}: the player returned {type(returned).__name__}, not a rules.Turn.")
    try:
        played = turn.play_all(returned.moves)
    except RulesError as error:
        raise Foul(f"round {turn.round}: the turn is illegal. {error}") from None
    if reason := "It resigns." if played.resigned else played.unfinished():
        raise Foul(f"round {turn.round}: the turn is unfinished. {reason}")
    return played
