import asyncio
import os
import pickle
import signal
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from bot.ai import easy, worker
from bot.ai.levels import Level
from bot.ai.play import finish_turn, play_game
from bot.ai.thinker import Thinker, ThinkerUnavailable, Thought
from rules import BASE, METEOR, Board, Longest, Resign, Turn
from tests.ai.games import assert_finishes, drafts, rolls_of
from tests.ai.workers import REAL, worker_command

ROLLS = rolls_of(BASE, 1)
DRAFT = Turn.open(BASE, Board(), 1, ROLLS[0])
AT_EASY = Thought(easy.finish_turn(DRAFT), Level.EASY)


def worker_that(behaviour, **options):
    """The real worker, but instead of loading the engine it runs this for each turn, then plays as easy."""
    changes = f"""
import threading, time, types
from bot.ai import easy, play
from rules import *
def finish_turn(turn, level, longest):
    {behaviour}
    return easy.finish_turn(turn)
play.finish_turn, play.warm_up = finish_turn, lambda level: None
"""
    return worker_command(changes, **options)


@asynccontextmanager
async def thinking(**options):
    thinker = Thinker(**options)
    try:
        yield thinker
    finally:
        await thinker.close()


def ask(thinker, turn=DRAFT):
    return thinker.finish_turn(turn, Level.EXPERT, Longest.CLASSIC)


async def test_the_real_worker_plays_and_reviews():
    *_, draft = drafts(METEOR, 1)
    expected = finish_turn(draft, Level.EXPERT, Longest.REVISIT)
    record = play_game(BASE, ROLLS[:2], Level.EASY, Longest.CLASSIC)
    resigned = replace(record, turns=(*record.turns, (record.turns[0][0], (Resign(),))), names=("A", "B"))
    async with thinking(**REAL) as thinker:
        assert await thinker.finish_turn(draft, Level.EXPERT, Longest.REVISIT) == Thought(
            expected, Level.EXPERT
        )
        review = await thinker.review(resigned, 1)
    (only,) = review.rounds
    assert only.played == record.played(0)[0]
    assert only.lost > 0
    assert_finishes(DRAFT, only.best)
    assert review.expert_score == play_game(BASE, ROLLS[:2], Level.EXPERT, Longest.CLASSIC).score(0).total


async def test_easy_starts_no_worker(tmp_path):
    started = tmp_path / "started"
    async with thinking(command=(sys.executable, "-c", f"open({str(started)!r}, 'w')")) as thinker:
        assert await thinker.finish_turn(DRAFT, Level.EASY, Longest.CLASSIC) == AT_EASY
        assert not started.exists()
        assert await ask(thinker) == AT_EASY
        assert started.exists()


@pytest.mark.parametrize(
    "fault",
    [
        "os._exit(1)",
        "threading.Event().wait()",
        "raise ValueError",
        "return turn",
        "return turn.play(Resign())",
        "return types.SimpleNamespace(moves=read_moves('D4 H.H.'))",
    ],
)
async def test_a_failed_turn_falls_back_to_easy_and_the_next_one_works(fault):
    command = worker_that(f"if turn.round == 1: {fault}")
    async with thinking(command=command, job_limit=1 if "wait" in fault else 60) as thinker:
        assert await ask(thinker) == AT_EASY
        assert (await ask(thinker, replace(DRAFT, round=2))).level == Level.EXPERT
        with pytest.raises(ThinkerUnavailable):
            await thinker.solo_score(BASE, ROLLS, Longest.CLASSIC)


@pytest.mark.parametrize("command", [("no-such-program",), (sys.executable, "-c", "input()")])
async def test_a_worker_that_never_starts_falls_back_to_easy(command):
    async with thinking(command=command, start_limit=0.2) as thinker:
        assert await ask(thinker) == AT_EASY
        with pytest.raises(ThinkerUnavailable, match="a moment ago"):
            await thinker.review(play_game(BASE, ROLLS, Level.EASY, Longest.CLASSIC), 0)


async def test_a_full_queue_falls_back_to_easy():
    async with thinking(command=worker_that("print('noise')"), most_jobs=2) as thinker:
        thoughts = await asyncio.gather(*(ask(thinker) for _ in range(3)))
        assert [thought.level for thought in thoughts] == [Level.EXPERT, Level.EXPERT, Level.EASY]
        assert (await ask(thinker)).level == Level.EXPERT


async def test_a_turn_that_waited_too_long_falls_back_to_easy():
    async with thinking(command=worker_that("time.sleep(0.6)"), wait_limit=0.5) as thinker:
        first, second = await asyncio.gather(ask(thinker), ask(thinker))
    assert (first.level, second) == (Level.EXPERT, AT_EASY)


async def test_whole_games_leave_room_for_turns():
    async with thinking(command=worker_that("time.sleep(0.02)"), most_games=1) as thinker:
        game = asyncio.create_task(thinker.solo_score(BASE, ROLLS, Longest.CLASSIC))
        await asyncio.sleep(0)
        with pytest.raises(ThinkerUnavailable, match="full"):
            await thinker.solo_score(BASE, ROLLS, Longest.CLASSIC)
        assert (await ask(thinker)).level == Level.EXPERT
        assert not game.done()
        assert await game == play_game(BASE, ROLLS, Level.EASY, Longest.CLASSIC).score(0).total


async def test_closing_releases_whoever_is_waiting():
    async with thinking(command=worker_that("if turn.round == 1: threading.Event().wait()")) as thinker:
        await ask(thinker, replace(DRAFT, round=2))
        waiting = asyncio.gather(ask(thinker), ask(thinker))
        await asyncio.sleep(0)
    assert await waiting == [AT_EASY, AT_EASY]
    assert await ask(thinker) == AT_EASY


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
def test_the_worker_ignores_signals_and_goes_with_its_parent_even_in_mid_thought():
    def send(turn):
        pickle.dump((worker.moves_to_finish, (turn, Level.EXPERT, Longest.CLASSIC)), process.stdin)
        process.stdin.flush()

    command = worker_that("while turn.round == 2: pass", low_priority=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as process:
        try:
            pickle.load(process.stdout)
            process.send_signal(signal.SIGINT)
            process.send_signal(signal.SIGTERM)
            send(DRAFT)
            assert pickle.load(process.stdout) == (True, AT_EASY.turn.moves)
            assert os.getpriority(os.PRIO_PROCESS, process.pid) >= min(os.nice(0) + 10, 19)
            send(replace(DRAFT, round=2))
            process.stdin.close()  # This is all that the worker sees of its parent's death.
            assert process.wait(60) == 0
        finally:
            process.kill()
