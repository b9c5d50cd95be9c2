import asyncio
from types import SimpleNamespace

import pytest
from yarl import URL

from bot.chat.request_pace import A_SECOND, RequestPace
from bot.client import create_bot
from bot.store.processes import GONE_AFTER, Presence


async def test_only_a_request_past_the_seconds_limit_waits_and_never_an_answer(monkeypatch):
    pace, waits = RequestPace(), []

    async def note(seconds):
        waits.append(seconds)

    async def send(path):
        await pace.wait(None, None, SimpleNamespace(url=URL(f"http://127.0.0.1/api/{path}")))

    with monkeypatch.context() as frozen:
        frozen.setattr(asyncio, "sleep", note)
        frozen.setattr(asyncio.get_running_loop(), "time", lambda: 100.0)
        for path in ["channels/1/messages"] * A_SECOND + ["interactions/1/a/callback", "webhooks/1/a"]:
            await send(path)
        assert waits == [] and pace.crowded
        await send("channels/2/messages")
    assert waits == [1]


@pytest.mark.parametrize("processes", [1, 2, 5, 100])
async def test_processes_on_their_own_shards_stay_under_the_limit_together(
    processes, clean_settings, monkeypatch
):
    monkeypatch.setenv("SHARD_COUNT", str(processes))
    monkeypatch.setenv("SHARD_IDS", "0")
    pace, now, sent, seconds = create_bot().pace, 0.0, 0, 25

    async def sleep(span):
        nonlocal now
        now += span

    with monkeypatch.context() as virtual:
        virtual.setattr(asyncio, "sleep", sleep)
        virtual.setattr(asyncio.get_running_loop(), "time", lambda: now)
        while now < seconds - 0.01:
            await pace.wait(None, None, SimpleNamespace(url=URL("http://127.0.0.1/api/channels/1")))
            sent += now < seconds - 0.01
    assert 0.9 * A_SECOND <= processes * sent / seconds <= A_SECOND


async def test_processes_that_overlap_divide_the_limit_until_one_stops_or_is_killed(harness):
    old, new, other = (Presence(harness.another_process().store, 0.5) for _ in range(3))
    now = harness.now
    assert [await each.check_in(now) for each in (old, other)] == [0.5, 0.5]
    assert sum([await each.check_in(now) for each in (new, old, other)]) == pytest.approx(1)
    await old.check_out()
    assert await new.check_in(now) == 0.5
    await old.check_in(now)
    later = now + GONE_AFTER + 1
    assert [await each.check_in(later) for each in (new, other)] == [0.5, 0.5]


async def test_a_running_client_slows_down_for_a_process_that_overlaps_it(server):
    await Presence(server.games.store, 1).check_in(int(server.env.now().timestamp()))
    await server.within(server.bot._share_requests())
    assert server.bot.pace.share == 0.5


async def test_a_closed_round_is_shrunk_later_when_requests_are_short(server, monkeypatch):
    ada, ben = await server.table("Ada", "Ben")
    first = server.post("Round 1 of")
    with monkeypatch.context() as busy:
        busy.setattr(RequestPace, "crowded", True)
        await ada.play_round(ben)
        assert first.files and server.post("Round 2 of")
    await server.wait(seconds=31)
    assert not first.files
