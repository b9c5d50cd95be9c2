"""Every sentence that a player sees is marked for translation.

The tests imported here run again in the pseudo-language, and fail on any unmarked text.
"""

import pytest
from discord import app_commands

from bot.chat.message import Message
from bot.chat.refusals import refusal_message
from bot.model.errors import Advice, Refused
from bot.words.catalogue import NAMES
from rules.phrases import Phrase
from tests.support.commands import rail, rail_admin, rail_cup
from tests.support.pseudo_language import PSEUDO, extracted, unmarked_in


@pytest.fixture
def language():
    return PSEUDO


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["lava", "meteor", "rivers", "lakes"])
async def test_a_game_in_words_and_looking_back_on_it(server, variant):
    ada, ben = await server.table("Ada", "Ben", variant=variant)
    assert "round 1 of 6" in (await ada.say("board", text=True)).text
    assert "round 1 of 6" not in ada.last.message.content
    space = next(iter((await ada.suggestions("place", "space")).values()))
    assert await ada.suggestions("place", "route", space=space)
    await ada.tap_turn()
    await ada.say("draw", moves="D4 H.H.")
    await ben.say("draw", moves="nonsense")
    await ben.type_turn()
    await ada.play_out(ben)
    for command in ("stats", "history", "leaderboard", "replay", "export", "status", "notify", "forget-me"):
        await ada.say(command)
    assert await ada.suggestions("export", "game")


async def test_unmarked_text_is_found(server, monkeypatch):
    monkeypatch.setattr("bot.chat.panel.lessons.lessons_offer", lambda _: Message("Try the tutorial"))
    await server.player("Ada").say("solo")
    assert unmarked_in(server.env.http_requests) == ["Try the tutorial"]
    server.env.http_requests.clear()


def test_every_description_and_choice_of_a_command_is_marked():
    commands = [
        command for group in (rail, rail_admin, rail_cup) for command in (group, *group.walk_commands())
    ]
    options = [option for c in commands if isinstance(c, app_commands.Command) for option in c.parameters]
    texts = [command.description for command in commands]
    texts += [option.locale_description.message for option in options]
    texts += [choice.name for option in options for choice in option.choices if choice.value not in NAMES]
    assert [text for text in texts if text not in extracted() and not isinstance(text, Phrase)] == []


@pytest.mark.parametrize("advice", Advice)
def test_the_words_and_buttons_of_every_advice_are_marked(advice):
    message = refusal_message(Refused(advice=advice, game_id=3))
    texts = [message.content, *(button.label for button in message.rows[0])]
    assert [text for text in texts if str(text) and PSEUDO.say(text) == text] == []


async def test_every_page_of_the_home_card(server):
    ada = server.player("Ada", manage_guild=True)
    for label in (await ada.say("railroad")).labels:
        newcomer = server.player("Ben", manage_guild=True)
        await newcomer.tap(label, await newcomer.say("railroad"))
    await ada.tap("Me", await ada.say("railroad"))
    assert "Pings" in (await ada.tap("Settings")).text
