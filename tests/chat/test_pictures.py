"""Nobody's board waits for someone else's pictures, or for a worker that has failed."""

import asyncio
import os
import signal
import sys
import threading
import time
from functools import partial
from types import SimpleNamespace

import pytest

import render
from bot.ai.thinker import Thinker
from bot.chat import pictures
from bot.chat.message import Message
from bot.model.levels import Level
from bot.workers.spare_time import SpareTime
from rules import LAVA, Longest
from tests.ai.workers import worker_that
from tests.play import random_turns

TURN = random_turns(LAVA, 1)[-1]
PANEL = partial(render.panel, TURN, title="Ada", total=7)


def pid_once_ready(worker):
    end = time.monotonic() + 120
    while not worker.ready:
        assert time.monotonic() < end
        worker.start()
        time.sleep(0.02)
    return worker.process.submit(os.getpid, 60).result()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("fault", ["SIGKILL", "SIGSTOP"])
async def test_a_panel_does_not_wait_for_a_dead_or_hung_worker_to_be_replaced(fault, monkeypatch):
    worker, expected = pictures.PictureWorker(), PANEL()
    monkeypatch.setattr(pictures, "JOB_LIMIT", 0.5)
    try:
        assert await worker.draw(PANEL) == expected, "before it has started"
        first = pid_once_ready(worker)
        may_start, start = threading.Event(), worker.process.start
        monkeypatch.setattr(worker.process, "start", lambda: may_start.wait() and start())
        os.kill(first, getattr(signal, fault))
        assert [await worker.draw(PANEL) for _ in range(3)] == [expected] * 3
        may_start.set()
        assert pid_once_ready(worker) != first
        monkeypatch.setattr(pictures, "PATIENCE", 60)
        monkeypatch.setattr("render.private.Canvas", None)  # This process cannot draw now.
        assert await worker.draw(PANEL) == expected
    finally:
        worker.process.close()


@pytest.mark.parametrize(
    ("askers", "spare", "on_the_loop"), [(1, True, 1), (2, True, 2), (8, True, 0), (1, False, 0)]
)
async def test_the_loop_draws_a_panel_only_with_time_to_spare_and_no_queue(
    askers, spare, on_the_loop, monkeypatch
):
    monkeypatch.setattr(SpareTime, "any_left", lambda _: spare)
    lane, here, expected = pictures.Lane("test", threads=1, places=8), [], PANEL()

    def at_once(drawing, draw=pictures._at_once):
        here.append(drawing)
        return draw(drawing)

    monkeypatch.setattr(pictures, "_at_once", at_once)
    made = await asyncio.gather(
        *(lane.compose_panel(asker, lambda: Message().attach(PANEL)) for asker in range(askers))
    )
    assert [message.files[0].data for message in made] == [expected.data] * askers
    assert len(here) == on_the_loop


def test_spare_time_allows_a_burst_ends_under_load_and_comes_back():
    clock = SimpleNamespace(now=0, cpu=0)
    spare = SpareTime(lambda: clock.now, lambda: clock.cpu)

    def after(taps, share):
        for _ in range(taps):
            clock.now, clock.cpu = clock.now + 0.01, clock.cpu + 0.01 * share
            left = spare.any_left()
        return left

    assert after(100_000, 0.6)
    assert after(10, 1), "a burst"
    assert not after(10, 1), "however long it was idle before"
    assert not after(100_000, 1)
    assert after(20, 0.1), "however long it was busy before"


async def test_askers_take_turns_in_a_lane():
    lane, drawn = pictures.Lane("test", threads=1), []
    askers = ["Ada"] * 50 + ["Ben", "Cy"]
    await asyncio.gather(*(lane.draw(asker, lambda asker=asker: drawn.append(asker)) for asker in askers))
    assert drawn[:4] == ["Ada", "Ben", "Cy", "Ada"] and len(drawn) == 52


async def test_the_expert_gives_way_while_boards_queue_but_not_for_ever():
    lane, release, events = pictures.Lane("test", threads=1), threading.Event(), []

    async def give_way():
        await lane.give_way(600)
        events.append("thinking")

    thinker = Thinker(prepare=worker_that("pass"), low_priority=False, give_way=give_way)
    queue = asyncio.gather(*(lane.draw(asker, release.wait) for asker in range(5)))
    thought = asyncio.create_task(thinker.finish_turn(TURN.rewound(), Level.EXPERT, Longest.CLASSIC))
    try:
        await asyncio.sleep(0)
        await lane.give_way(0.1)
        events.append("the queue moves")
    finally:
        release.set()
        await asyncio.gather(queue, thought)
        await thinker.close()
    assert events == ["the queue moves", "thinking"] and thought.result().level == Level.EXPERT


async def test_a_board_is_drawn_while_heavy_pictures_are_stuck(server):
    ada, _ = await server.table("Ada", "Ben")
    release, services = threading.Event(), server.bot.services
    stuck = asyncio.gather(*(services.heavy_pictures.draw(asker, release.wait) for asker in (ada.id, 2, 3)))
    try:
        assert (await ada.say("board")).files
    finally:
        release.set()
        await stuck
