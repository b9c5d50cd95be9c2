"""A stand-in for Discord on loopback, and the real bot running against it in a process of its own."""

from tests.load.standin.process import BotProcess
from tests.load.standin.server import TOKEN, StandIn

__all__ = ["TOKEN", "BotProcess", "StandIn"]
