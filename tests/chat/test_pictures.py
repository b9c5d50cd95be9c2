"""Nobody's board waits for someone else's pictures."""

import asyncio
import threading
from functools import partial

import pytest

import render
from bot.ai.thinker import Thinker
from bot.chat import pictures
from bot.chat.message import Message
from bot.features.coach.logic import past_games
from bot.model.levels import Level
from rules import LAVA, Longest
from tests.ai.workers import worker_that
from tests.support.play import random_turns

TURN = random_turns(LAVA, 1)[-1]
PANEL = partial(render.panel, TURN, title="Ada", total=7)


async def test_a_panel_is_drawn_on_the_loop_and_other_pictures_in_a_thread():
    lane, threads = pictures.Lane("test", threads=1), []

    def drawing():
        threads.append(threading.current_thread())
        return PANEL()

    for make in (lane.compose_panel, lane.draw):
        message = await make("Ada", lambda: Message().attach(drawing))
        assert message.files[0].data == PANEL().data
    assert [thread is threading.current_thread() for thread in threads] == [True, False]


async def test_work_gives_way_to_panels_that_came_together():
    lane, made = pictures.Lane("test", threads=1, places=2), []

    def screen():
        made.append(Message())
        return made[-1]

    taps = asyncio.gather(*(lane.compose_panel(asker, screen) for asker in range(20)))
    await asyncio.sleep(0)
    await lane.give_way(600)
    assert len(made) >= 20 - pictures.SHORT_QUEUE
    await taps


async def test_askers_take_turns_in_a_lane():
    lane, drawn = pictures.Lane("test", threads=1), []
    askers = ["Ada"] * 50 + ["Ben", "Cy"]
    await asyncio.gather(*(lane.draw(asker, lambda asker=asker: drawn.append(asker)) for asker in askers))
    assert drawn[:4] == ["Ada", "Ben", "Cy", "Ada"]
    assert len(drawn) == 52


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
    assert events == ["the queue moves", "thinking"]
    assert thought.result().level == Level.EXPERT


async def test_a_board_is_drawn_while_heavy_pictures_are_stuck(server):
    ada, _ = await server.table("Ada", "Ben")
    release, services = threading.Event(), server.bot.services
    stuck = asyncio.gather(*(services.heavy_pictures.draw(asker, release.wait) for asker in (ada.id, 2, 3)))
    try:
        assert (await ada.say("board")).files
    finally:
        release.set()
        await stuck


@pytest.mark.slow
async def test_a_replay_is_not_even_loaded_until_its_askers_last_one_is_drawn(server, monkeypatch):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_out(ben)
    steps, load = [], past_games.past_game
    monkeypatch.setattr(past_games, "past_game", lambda *args: steps.append("loaded") or load(*args))

    async def earlier_replay():
        async with server.bot.services.heavy_requests.turn(ada.id):
            await asyncio.sleep(0.3)
            steps.append("the earlier one is drawn")

    earlier = asyncio.create_task(earlier_replay())
    assert (await ada.say("replay", game=1)).files
    await earlier
    assert steps == ["the earlier one is drawn", "loaded"]
