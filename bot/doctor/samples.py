"""Real pictures, from a game that the easy computer plays."""

from dataclasses import dataclass
from functools import cache
from random import Random

import render
from bot.ai.play import play_game
from bot.model.levels import Level
from rules import BASE, Longest


@dataclass(frozen=True, slots=True)
class Samples:
    first: render.Picture
    last: render.Picture
    replay: render.Picture
    """The largest kind that the bot uploads."""


@cache
def samples() -> Samples:
    dice, title = Random(0), "Doctor"
    rolls = [BASE.roll(dice) for _ in range(BASE.rounds)]
    turns = list(play_game(BASE, rolls, Level.EASY, Longest.CLASSIC).played(0))
    first, last = (render.panel(turn, title=title, total=0) for turn in (turns[0], turns[-1]))
    return Samples(first, last, render.replay(turns, title=title, longest=Longest.CLASSIC))
