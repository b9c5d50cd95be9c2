import asyncio
from types import SimpleNamespace

from yarl import URL

from bot.chat.request_pace import A_SECOND, RequestPace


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


async def test_a_closed_round_is_shrunk_later_when_requests_are_short(server, monkeypatch):
    ada, ben = await server.table("Ada", "Ben")
    first = server.post("Round 1 of")
    with monkeypatch.context() as busy:
        busy.setattr(RequestPace, "crowded", True)
        await ada.play_round(ben)
        assert first.files and server.post("Round 2 of")
    await server.wait(seconds=31)
    assert not first.files
