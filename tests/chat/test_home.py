"""The home card, and what its buttons lead to. Nothing here is typed but `/railroad`."""

from dataclasses import fields

import discord
import pytest

from bot.chat.buttons import LONGEST_ID, read_tap
from bot.chat.lobby import drafts
from bot.chat.refusals import refusal_message
from bot.chat.routing import TAPS
from bot.model.errors import Advice, Refused
from bot.model.numbers import DAY, HOUR
from bot.model.options import OPTIONS, Options
from bot.times.durations import LONGEST
from rules import VARIANTS
from tests.support.forms import open_form, pick, submit


async def go(player, *labels):
    await player.say("railroad")
    for label in labels:
        await player.tap(label)
    return player.last


async def test_a_newcomers_card_leads_with_the_tutorial_and_later_counts_the_games_that_wait(server):
    ada = server.player("Ada")
    card = await go(ada)
    assert card.private
    assert card.labels[0] == "Start the tutorial"
    assert {"Continue", "Solo", "Play someone", "New table", "Learn", "Me"} <= set(card.labels)
    assert not {"Set up", "Post this card", "Cups"} & set(card.labels)

    await go(ada, "Solo", "Play alone")
    assert (await go(ada)).labels[0] == "Continue (1)"
    assert "round 1 of 7" in (await ada.tap("Continue (1)")).text
    await go(ada, "Solo", "Easy")
    assert "Your games" in (await go(ada, "Continue (2)")).text
    assert "End" in (await pick(ada, "See a game, or leave it", "1")).labels


async def test_a_direct_message_offers_only_what_works_there(server):
    card = await go(server.player("Ada", manage_guild=True).in_dm())
    assert "Solo" in card.labels
    assert not {"Play someone", "New table", "Set up", "Cups"} & set(card.labels)


async def test_a_solo_game_takes_its_variant_and_opponent_from_the_card(server):
    ada = server.player("Ada")
    await go(ada, "Solo")
    await pick(ada, "Variant", "meteor")
    await pick(ada, OPTIONS["longest"].help, "revisit")
    await pick(ada, "Variant", "lava")
    await ada.tap("Easy")
    game = await server.game()
    assert game.options == Options(variant="lava", longest="revisit", hints=True)
    assert [seat.level for seat in game.seats] == ["", "easy"]


async def test_every_option_of_a_table_can_be_set_with_no_command(server):
    ada = server.player("Ada")
    await go(ada, "New table")
    await pick(ada, "Variant", "meteor")
    await pick(ada, "Time for each round", str(HOUR))
    await pick(ada, "More options", *(option.value for option in ada.last.select("More options").options))
    await pick(ada, "Time for each round", str(LONGEST))
    editor = await ada.tap("Open the table")
    await submit(ada, await open_form(ada, editor.labels[0]), title="Ada", seats="3", start="when full")
    options = (await server.game()).options
    assert [each.name for each in fields(Options) if getattr(options, each.name) == each.default] == []
    assert options.pace == LONGEST


def test_the_longest_draft_fits_in_every_id():
    extras = ",".join(drafts.extras_select("", "").options)
    draft = f"{max(VARIANTS, key=len)},{LONGEST},{extras}"
    assert len(f"rail:challenge-picked:{draft}") <= LONGEST_ID


@pytest.mark.parametrize("draft", ["nonsense", "59", str(LONGEST + 1), "²"])
async def test_a_draft_that_cannot_be_read_opens_nothing(server, draft):
    ada = server.player("Ada")
    await go(ada)
    assert "do not know that button" in (await ada.press(f"rail:open-table:{draft}")).text
    assert not server.posts()


async def test_picking_a_person_challenges_them_on_the_cards_terms(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await go(ada, "New table")
    await pick(ada, "Variant", "lava")
    assert "You have challenged" in (await pick(ada, "Challenge one person", ben)).text
    await ben.tap("Accept", server.post("challenges"))
    assert (await server.game()).variant == "lava"


async def test_a_lobby_in_another_channel_is_joined_and_left_in_three_taps(server):
    ben = server.player("Ben", channel=server.guild.create_text_channel("chat"))
    assert not {"Join a table", "My games"} & set((await go(ben)).labels)
    await go(server.player("Ada"), "New table", "Open the table")
    assert "You have a seat in game 1" in (await go(ben, "Join a table", "Join game 1")).text
    await go(ben, "My games")
    await pick(ben, "See a game, or leave it", "1")
    await ben.tap("Leave")
    assert [seat.name for seat in (await server.game()).seats] == ["Ada"]


async def test_two_people_find_each_other(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    waiting = await go(ada, "Play someone")
    assert "I will ping you" in waiting.text
    assert waiting.labels[:3] == ["Play today's daily", "Play a computer", "Start the tutorial"]
    assert "Game 1" in (await go(ada, "Play someone")).text
    assert len(server.posts()) == 1

    assert "round 1 of 7" in (await go(ben, "Play someone")).text
    assert (await server.game()).pace == DAY
    assert server.pings(ada)


async def test_a_duel_in_a_hidden_channel_is_passed_over(server):
    hidden = server.guild.create_text_channel(
        "staff",
        overwrites={server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        | {
            server.guild.roles[server.env.backend.bot_user.name]: discord.PermissionOverwrite(
                view_channel=True
            )
        },
    )
    other = server.guild.create_text_channel("other")
    await go(server.player("Ada", channel=hidden, administrator=True), "Play someone")
    assert "Game 2" in (await go(server.player("Ben", channel=other), "Play someone")).text
    await go(server.player("Cy"), "Play someone")
    assert [seat.name for seat in (await server.game(2)).seats] == ["Ben", "Cy"]


async def test_a_game_begun_by_buttons_goes_to_the_servers_channel_for_games(server):
    games = server.guild.create_text_channel("games")
    await server.player("Mo", manage_guild=True).say("rail-admin channels", action="add", channel=games)
    ada = server.player("Ada")
    assert f"<#{games.id}>" in (await go(ada, "Play someone")).text
    await go(ada, "Solo", "Play alone")
    assert f"<#{games.id}>" in (await go(ada, "New table", "Open the table")).text
    assert len(server.posts(games)) == 3
    assert not server.posts()


async def test_looking_for_an_opponent_again_and_again_is_limited(server):
    ada = server.player("Ada")
    for _ in range(10):
        await go(ada, "Play someone", "Stop waiting")
    assert "limit is 10 new games" in (await go(ada, "Play someone")).text
    assert len(server.sql("SELECT id FROM games")) == 10


async def test_someone_with_no_pings_is_not_promised_one(server):
    ada = server.player("Ada")
    await go(ada, "Me", "Settings")
    await pick(ada, "Pings", "off")
    waiting = await go(ada, "Play someone")
    assert "pings are off" in waiting.text
    assert "Settings" in waiting.labels


async def test_settings_change_by_selects_and_a_form(server):
    ada, form = server.player("Ada"), "Quiet hours, time zone, holiday…"
    await go(ada, "Me", "Settings")
    assert "by direct message" in (await pick(ada, "Pings", "dm")).text
    await ada.tap("Describe boards in words")
    await ada.tap("Refuse all challenges")
    await submit(ada, await open_form(ada, form), quiet="22:00-07:00")
    await pick(ada, "Pick from the list", ada.last.selects[0].options[0].value)
    assert "22:00 to 07:00" in (await go(ada, "Me", "Settings")).text
    assert "22:00 to 07:00" in (await submit(ada, await open_form(ada, form), away="3 days")).text
    assert "End my holiday" in ada.last.labels
    assert "**Quiet hours:** none" in (await submit(ada, await open_form(ada, form), quiet="")).text
    assert "End my holiday" in ada.last.labels
    assert server.sql("SELECT notify, text_boards, challenges FROM people") == [("dm", 1, 0)]


async def test_a_private_screen_follows_the_language_just_picked(server):
    ada = server.player("Ada")
    await go(ada, "Me", "Settings")
    assert "Sprache" in (await pick(ada, "Language", "de")).text


async def test_someone_who_is_barred_keeps_their_settings_and_their_way_out(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await go(ben, "Play someone")
    card = await go(ada)
    await server.player("Mo", manage_guild=True).say("rail-admin bar", player=ada.member)
    assert (await ada.tap("Play someone", card)).labels == ["Settings", "Forget me"]
    await ada.tap("Settings")
    assert "**Pings:** off" in (await pick(ada, "Pings", "off")).text
    assert "You are forgotten" in (await go(ada, "Forget me", "Forget me")).text
    assert not (await server.game()).round


async def test_a_game_is_exported_from_me(server):
    ada = server.player("Ada")
    assert "Solo" in (await go(ada, "Me", "Export a game")).labels
    await go(ada, "Solo", "Play alone")
    await ada.play_round()
    await go(ada, "Me", "Export a game")
    record = await pick(ada, "Which game", "1")
    assert (await ada.tap("Home")).id != record.id
    assert len(record.files) == 1


@pytest.mark.parametrize("is_admin", [False, True])
async def test_help_is_short_and_tells_only_an_admin_of_the_set_up(server, is_admin):
    ada = server.player("Ada", manage_guild=is_admin)
    answer = await ada.say("help")
    assert len(answer.text.split()) < 100
    assert ("Set up" in answer.labels) == is_admin
    assert "/rail draw" in (await ada.tap("Commands")).text


async def test_a_member_sees_no_command_for_organisers_or_admins(server):
    offered = server.player("Ada").member.available_commands(server.channel)
    assert {name.split()[0] for name in offered} == {"rail", "railroad"}


@pytest.mark.parametrize("advice", [None, *Advice])
def test_every_refusal_has_a_button_that_works_and_only_a_typed_move_is_told_a_command(advice):
    message = refusal_message(Refused("No.", advice, game_id=1))
    verbs = {read_tap(button.id)[0] for button in message.rows[0]}
    assert verbs
    assert verbs <= TAPS.keys()
    assert ("/rail" in message.content) == (advice == Advice.LEAVE)


@pytest.mark.slow
async def test_no_command_leaves_a_newcomer_without_a_button(server):
    for name in server.player("Ada").member.available_commands(server.channel):
        command = next(each for each in server.bot.tree.walk_commands() if each.qualified_name == name)
        if not any(option.required for option in command.parameters):
            answer = await server.player("Ben").say(name.removeprefix("rail "))
            assert answer.labels or answer.selects, name


async def test_a_spectator_is_offered_a_seat_by_a_button(server):
    await server.table("Ada", "Ben")
    cy = server.player("Cy")
    answer = await cy.tap("Open my board", server.posts()[-1])
    assert "/rail" not in answer.text
    assert "round 1 of 7" in (await cy.tap("Join")).text
