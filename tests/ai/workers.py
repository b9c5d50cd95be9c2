"""Workers for tests. At its own low priority, one could starve while other tests run."""

from functools import partial

from bot.ai import jobs


def hurry_the_expert(change=setattr):
    """Give the same search a small budget."""
    from bot.ai.engine import player
    from bot.ai.engine.beam import Effort
    from bot.ai.engine.heats import Heat

    reply = Effort(2, 1.0, 3.0)
    plan = player.Plan(Effort(24, 2.0, 4.0), 4, (Heat(4, 2.0, 2, reply), Heat(2, 1.0, 2, reply, reply)))
    change(player, "plan_for", lambda variant, round: plan)


def _load_hurried_engine():
    hurry_the_expert()
    jobs.load_engine()


REAL = {"low_priority": False, "job_limit": 120, "wait_limit": 120, "prepare": _load_hurried_engine}
"""The options for a Thinker that has the real engine."""


def worker_that(behaviour):
    """The real worker, but instead of loading the engine it runs this for each turn, then plays as easy."""
    changes = f"""
import os, sys, threading, time, types
from bot.ai import easy, play
from bot.ai.review import RoundReview
from rules import *
def finish_turn(turn, level, longest):
    {behaviour}
    return easy.finish_turn(turn)
def review_turn(played, longest):
    return RoundReview(played, finish_turn(played.rewound(), "expert", longest), 1)
play.finish_turn = finish_turn
sys.modules["bot.ai.engine.player"] = types.SimpleNamespace(review_turn=review_turn)
"""
    return partial(exec, changes, {})
