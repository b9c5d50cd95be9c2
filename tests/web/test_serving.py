"""The touch board's settings, headers and limits, and the doctor's check of it."""

import asyncio
import logging
import re
import socket

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from bot.cli import app
from bot.client import create_bot
from bot.doctor.report import Doubt, Fault
from bot.doctor.touch_board import check_touch_board
from bot.settings import SettingsError, load_settings
from bot.web import pace, waiting
from bot.web.files import PAGE
from tests.support.touch import free_port


@pytest.fixture
async def tab(server, open_tab):
    ada = server.player("Ada")
    await ada.say("solo")
    return await open_tab(ada)


@pytest.mark.parametrize(
    ("given", "port", "url", "address"),
    [
        ("https://Rail.Example.com/", "", "https://rail.example.com", (None, 8080)),
        (' "rail.up.railway.app" ', "3000", "https://rail.up.railway.app", (None, 3000)),
        ("localhost:9000", "", "http://localhost:9000", ("127.0.0.1", 9000)),
        ("localhost.example.com", "", "https://localhost.example.com", (None, 8080)),
        ("http://[::1]:9000", "9001", "http://[::1]:9000", ("::1", 9001)),
    ],
)
def test_an_address_is_read_as_people_type_it(clean_settings, monkeypatch, given, port, url, address):
    monkeypatch.setenv("PUBLIC_URL", given)
    monkeypatch.setenv("PORT", port)
    settings = load_settings()
    assert (settings.public_url, settings.board_address) == (url, address)


@pytest.mark.parametrize(
    ("name", "given", "why"),
    [
        ("PUBLIC_URL", "http://rail.example.com", "https://"),
        ("PUBLIC_URL", "http://localhost.example.com", "https://"),
        ("PUBLIC_URL", "https://example.com/rail", "no path"),
        ("PUBLIC_URL", "https://me:secret@example.com", "no path"),
        ("PUBLIC_URL", "ftp://example.com", "such as"),
        ("PORT", "eighty", "1 to 65535"),
        ("PORT", "70000", "1 to 65535"),
    ],
)
def test_a_bad_setting_is_named(clean_settings, monkeypatch, name, given, why):
    monkeypatch.setenv(name, given)
    with pytest.raises(SettingsError, match=f"{name}.*{why}"):
        load_settings()


async def test_without_an_address_there_is_no_server_and_no_link(clean_settings, monkeypatch):
    monkeypatch.delenv("PUBLIC_URL")
    monkeypatch.setenv("PORT", "anything")
    bot = create_bot()
    assert bot.app.touch_board is None
    assert bot.services.board_keys is None


async def test_a_port_that_is_taken_is_named(clean_settings):
    bot = create_bot()
    with socket.create_server(bot.settings.board_address), pytest.raises(SettingsError, match="PORT"):
        await bot.app.touch_board.start()


async def test_every_answer_has_the_policy_and_only_the_pages_files_are_served(tab, http):
    for path, status in (
        ("", 200),
        ("main.js", 200),
        ("board.webp", 200),
        ("files.py", 404),
        ("api/act", 405),
    ):
        async with http.get(f"{tab.origin}/{path}") as response:
            assert response.status == status
            assert response.headers["Content-Security-Policy"].startswith(
                "default-src 'none'; script-src 'self';"
            )


async def test_a_file_is_not_sent_twice(tab, http):
    async with http.get(f"{tab.origin}/main.js") as first:
        headers = {"If-None-Match": first.headers["ETag"]}
    async with http.get(f"{tab.origin}/main.js", headers=headers) as second:
        assert second.status == 304


def test_the_page_names_no_other_site_and_preloads_each_module():
    texts = {path.name: path.read_text("utf-8") for path in PAGE.iterdir()}
    assert [name for name, text in texts.items() if re.search("https?:|innerHTML", text)] == []
    assert {*re.findall(r"\w+\.js", texts["index.html"])} == {name for name in texts if name.endswith(".js")}


@pytest.mark.parametrize(
    "fields", [{"game": "1"}, {"game": 2**70}, {"action": "leave"}, {"moves": "B1 H.H., " * 50}, {"user": 1}]
)
async def test_a_malformed_request_is_refused(tab, fields):
    assert (await tab.post("act", **{"action": "undo", "round": 1, "revision": 0} | fields))[0] == 400


@pytest.mark.parametrize("moves", ["", "Z9 H.H.", "B1 <b>", "meteor N", "B1 \x00"])
async def test_a_move_that_cannot_be_read_is_refused_in_words(tab, moves):
    assert (await tab.act("draw", moves=moves))["refusal"]
    assert tab.tiles == {}


async def test_a_large_request_is_refused(tab, http):
    headers = {"Authorization": f"Bearer {tab.key}"}
    async with http.post(f"{tab.origin}/api/act", data=b" " * 9000, headers=headers) as response:
        assert response.status == 413


async def test_a_broken_header_puts_no_key_in_the_log(server, tab, caplog):
    caplog.set_level(logging.DEBUG)
    reader, writer = await asyncio.open_connection(*server.bot.settings.board_address)
    writer.write(f"POST /api/look HTTP/1.1\r\nAuthorization: Bearer {tab.key}\x01\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    assert tab.key[:20] not in caplog.text


async def test_a_flood_is_slowed_for_its_sender_alone(server, open_tab, monkeypatch):
    monkeypatch.setattr(pace, "BURST", 5)
    monkeypatch.setattr(pace, "PER_SECOND", 0)
    ada, ben = await server.table("Ada", "Ben")
    tab = await open_tab(ada)
    assert [(await tab.post("look"))[0] for _ in range(6)] == [200] * 4 + [429] * 2
    assert (await open_tab(ben)).screen["round"] == 1


async def test_one_person_has_only_so_many_pages_waiting_and_a_stop_lets_them_go(server, tab):
    names = map(str, range(waiting.MOST_TABS + 1))
    waits = [asyncio.create_task(tab.post("wait", tab=name, version=tab.screen["version"])) for name in names]
    assert (await next(asyncio.as_completed(waits)))[0] == 429
    await server.bot.app.touch_board.stop()
    assert sorted(status for status, _ in await asyncio.gather(*waits)) == [200] * waiting.MOST_TABS + [429]
    with pytest.raises(aiohttp.ClientConnectionError):
        await tab.look()


async def test_the_doctor_knows_the_board_from_silence_and_from_another_site(tab):
    assert "serves the page" in await check_touch_board(tab.origin, 8080)
    with pytest.raises(Doubt, match="Nothing answers"):
        await check_touch_board(f"http://127.0.0.1:{free_port()}", 8080)
    async with TestServer(web.Application()) as other:
        with pytest.raises(Fault, match=r"answers 404.*port 8080"):
            await check_touch_board(f"http://127.0.0.1:{other.port}", 8080)


def test_the_doctor_warns_of_a_board_that_does_not_answer(clean_settings, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not.a.token")
    result = CliRunner().invoke(app, ["doctor"])
    assert "WARNING Touch board: Nothing answers at http://127.0.0.1:" in result.output
    assert result.output.endswith("The bot can run, but heed the warning above.\n")
