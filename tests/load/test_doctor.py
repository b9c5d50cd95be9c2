"""`doctor --channel`, against the stand-in."""

import asyncio
import json
import sys

import pytest
from discord.http import Route
from typer.testing import CliRunner

import render
from bot.cli import app
from tests.load.standin import TOKEN, BotProcess
from tests.load.standin.application import ENTRY_POINT
from tests.load.standin.guild import FORUM, HOME, NEWS, THREAD, VOICE
from tests.load.standin.responses import as_json, refusal

pytestmark = pytest.mark.slow

OTHER = HOME.channel + 1


@pytest.fixture
def doctor(discord, clean_settings, monkeypatch, errors_logged):
    monkeypatch.setattr(Route, "BASE", f"{discord.address}/api")
    monkeypatch.setattr("bot.doctor.channel.SLOW_PANEL", 60)  # The machine may be busy.
    monkeypatch.setattr("bot.doctor.channel.SLOW_REPLAY", 60)

    async def run(channel=HOME.channel, token=TOKEN):
        arguments = ["doctor", "--channel", str(channel)] if channel else ["doctor"]
        result = await asyncio.to_thread(
            CliRunner().invoke, app, arguments, env={"DISCORD_TOKEN": token}, catch_exceptions=False
        )
        assert token not in result.output
        return result

    return run


def lines(result, verdict):
    found = (line.split(None, 1)[1] for line in result.output.splitlines() if line.startswith(verdict))
    return dict(line.split(": ", 1) for line in found)


def left_behind(discord):
    return [*discord.emoji, *(id for posts in discord.channels.messages.values() for id in posts)]


def refusing(method, ending, status, code):
    async def weather(request, handle):
        if request.method == method and ending in request.path:
            return refusal(status, code, "No").response
        return handle()

    return weather


async def test_the_real_command_passes_over_http_alone_and_cleans_up(discord, tmp_path):
    link = f"https://discord.com/channels/{HOME.guild}/{HOME.channel}"
    process = BotProcess(
        discord, tmp_path, command=[sys.executable, "-m", "bot", "doctor", "--channel", link]
    )
    assert await process.exit_code() == 0, process.log
    for name in (
        "Login",
        "Commands",
        "Emoji",
        "Permissions",
        "Replacing a picture",
        "Panel",
        "Thread",
        "Clean-up",
    ):
        assert f"\nok      {name}: " in process.log
    assert " KB took " in process.log
    assert not left_behind(discord) and not discord.gateway.sessions and not list(tmp_path.glob("*.db"))
    assert [
        c["thread_metadata"]["archived"] for c in discord.guild.channels.values() if c["type"] == THREAD
    ] == [True]
    assert {command["name"] for command in discord.application.commands} >= {"rail", "rail-admin"}


async def test_a_bot_that_has_run_is_left_as_it_was(discord, doctor):
    discord.guild.permissions.manage_threads = True
    discord.application.commands = [ENTRY_POINT]
    tiles = [
        discord.application.add_emoji({"name": render.emoji_name(tile)}) for tile in render.emoji_tiles()
    ]
    assert (await asyncio.to_thread(CliRunner().invoke, app, ["migrate"])).exit_code == 0
    assert "has now taken" in lines(await doctor(), "ok")["Commands"]
    commands = discord.application.commands
    result = await doctor(f"<#{HOME.channel}>")
    assert result.exit_code == 0 and result.output.endswith("All is well.\n")
    assert discord.application.commands is commands and commands[-1]["type"] == ENTRY_POINT["type"]
    assert left_behind(discord) == tiles and list(discord.guild.channels) == [HOME.channel]


async def test_without_a_channel_or_with_a_bad_one_nothing_is_asked_of_discord(discord, doctor):
    asked = []

    async def note(request, handle):
        asked.append(request.path)
        return handle()

    discord.weather = note
    assert (await doctor(None)).exit_code == 0
    bad = await doctor("#trains")
    assert bad.exit_code == 2 and "Copy Link" in bad.output and not asked


async def test_a_wrong_token_ends_the_checks(doctor):
    result = await doctor(token="not.the.token")
    assert (
        result.exit_code == 1 and "Reset Token" in lines(result, "FAULT")["Login"] and not lines(result, "ok")
    )


def installs(*scopes):
    params = {"scopes": scopes, "permissions": "0"}
    return {"integration_types_config": {"0": {"oauth2_install_params": params}}}


@pytest.mark.parametrize(
    ("info", "verdict", "mend"),
    [
        ({"interactions_endpoint_url": "https://example.com"}, "FAULT", "Clear it"),
        ({"bot_require_code_grant": True}, "FAULT", "turn off Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"1": {}}}, "FAULT", "tick Guild Install"),
        ({"approximate_guild_count": 2600}, "FAULT", "SHARD_COUNT to 3"),
        (installs("applications.commands"), "WARNING", "add the scope bot"),
        (installs("applications.commands", "bot"), "WARNING", "too few permissions"),
    ],
)
async def test_install_settings(discord, doctor, info, verdict, mend):
    discord.application.info |= info
    result = await doctor()
    assert mend in lines(result, verdict)["Install settings"]
    assert result.exit_code == (verdict == "FAULT") and "All is well" not in result.output


async def test_user_installs_need_a_restart_once_they_are_allowed(discord, doctor):
    assert "tick User Install" in lines(await doctor(), "ok")["User installs"]
    discord.application.info |= {"integration_types_config": {"0": {}, "1": {}}}
    assert "Restart the bot" in lines(await doctor(), "WARNING")["User installs"]
    discord.application.commands = []
    assert "integration_type=1" in lines(await doctor(), "ok")["User installs"]


async def test_another_releases_commands_are_not_replaced(discord, doctor):
    old = discord.application.set_commands([{"name": "rail", "type": 1, "description": "Old"}])
    assert "Start the bot" in lines(await doctor(), "FAULT")["Commands"]
    assert discord.application.commands is old


@pytest.mark.parametrize(
    ("refused", "check", "mend"),
    [
        (("PUT", "/commands", 400, 50035), "Commands", "Upgrade the bot"),
        (("POST", "/emojis", 400, 30008), "Emoji", "Emojis page"),
        (("GET", "/channels/", 403, 50001), "Channel", "Invite the bot"),
        (("GET", "/channels/", 404, 10003), "Channel", "Check the id"),
        (("GET", "/members/", 503, 0), "Permissions", "discordstatus.com"),
        (("POST", "/messages", 403, 400001), "Picture", "limited uploads"),
        (("POST", "/messages", 403, 50013), "Picture", "permissions"),
        (("PATCH", "/messages/", 400, 50035), "Replacing a picture", "Upgrade the bot"),
        (("POST", "/threads", 400, 160006), "Thread", "Archive some"),
    ],
)
async def test_a_refusal_is_named_with_its_mend_and_nothing_is_left(discord, doctor, refused, check, mend):
    discord.weather = refusing(*refused)
    result = await doctor()
    faults = lines(result, "FAULT")
    assert result.exit_code == 1 and next(iter(faults)) == check and mend in faults[check]
    assert not left_behind(discord)


async def test_what_cannot_be_cleaned_up_is_listed(discord, doctor):
    discord.weather = refusing("DELETE", "/emojis/", 403, 0)
    assert "emoji doctor_trial" in lines(await doctor(), "FAULT")["Clean-up"]
    assert len(left_behind(discord)) == 1
    discord.weather = refusing("POST", "/emojis", 400, 50035)
    assert (await doctor()).exit_code == 0 and not left_behind(discord)


async def test_missing_permissions_are_named(discord, doctor):
    discord.guild.permissions.update(attach_files=False, create_public_threads=False)
    assert "lacks Attach Files and Create Public Threads" in lines(await doctor(), "FAULT")["Permissions"]


async def test_other_kinds_of_channel(discord, doctor):
    discord.guild.add_channel(OTHER, VOICE)
    assert "Connect" in lines(await doctor(OTHER), "FAULT")["Permissions"]
    discord.guild.add_channel(OTHER, FORUM)
    assert "Name a server's text channel" in lines(await doctor(OTHER), "FAULT")["Channel"]
    post = discord.guild.add_thread({"name": "A post"}, str(OTHER))
    discord.guild.permissions.send_messages = False
    result = await doctor(post["id"])
    assert result.exit_code == 0 and list(lines(result, "skipped")) == ["Thread"]


async def test_an_announcement_channel_is_asked_for_its_own_type_of_thread(discord, doctor):
    discord.guild.add_channel(OTHER, NEWS)
    assert "Thread" in lines(await doctor(OTHER), "ok")


@pytest.mark.parametrize(
    ("change", "verdict", "said"),
    [
        ({"width": None}, "FAULT", "shows no picture"),
        ({"id": "1"}, "FAULT", "old picture is still there"),
        ({"description": None}, "WARNING", "alt text"),
    ],
)
async def test_a_bare_attachment_that_is_shown_wrongly_is_noticed(discord, doctor, change, verdict, said):
    async def weather(request, handle):
        response = handle()
        if request.method in ("POST", "PATCH") and "/messages" in request.path:
            message = json.loads(response.body)
            if not message["embeds"]:
                message["attachments"][0] |= change
            return as_json(message)
        return response

    discord.weather = weather
    assert said in lines(await doctor(), verdict)["Panel"]
    assert not left_behind(discord)


def no_picture(message):
    del message["embeds"][0]["image"]


def no_alt_text(message):
    message["embeds"][0]["image"].pop("description")


def same_picture(message):
    message["embeds"][0]["image"]["url"] = "https://cdn.invalid/attachments/1/picture-1.png"


@pytest.mark.parametrize(
    ("methods", "mishap", "verdict", "check"),
    [
        ("POST", no_picture, "FAULT", "Picture"),
        ("POST", no_alt_text, "WARNING", "Picture"),
        ("POST PATCH", same_picture, "FAULT", "Replacing a picture"),
        ("PATCH", no_picture, "FAULT", "Editing a post"),
    ],
)
async def test_a_success_that_shows_the_wrong_thing_is_noticed(
    discord, doctor, methods, mishap, verdict, check
):
    async def weather(request, handle):
        response = handle()
        if request.method in methods and "/messages" in request.path:
            if (message := json.loads(response.body))["embeds"]:
                mishap(message)
            return as_json(message)
        return response

    discord.weather = weather
    assert check in lines(await doctor(), verdict)
    assert not left_behind(discord)


async def test_a_nonce_that_does_not_hold_is_noticed(discord, doctor, monkeypatch):
    monkeypatch.setattr("tests.load.standin.channels.NONCE_LIFE", -1)
    assert "appeared twice" in lines(await doctor(), "FAULT")["No doubles"]
    assert not left_behind(discord)


async def test_slow_uploads_are_a_warning(doctor, monkeypatch):
    monkeypatch.setattr("bot.doctor.channel.SLOW_PANEL", 0)
    result = await doctor()
    assert result.exit_code == 0 and "faster line" in lines(result, "WARNING")["Uploads"]


async def test_no_answer_is_a_fault(discord, doctor, monkeypatch):
    async def silence(request, handle):
        await asyncio.sleep(60)

    monkeypatch.setattr("bot.doctor.report.PATIENCE", 0.2)
    discord.weather = silence
    assert "did not answer" in lines(await doctor(), "FAULT")["Login"]
