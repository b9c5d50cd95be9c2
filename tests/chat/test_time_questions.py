"""A typed time that is not clear is asked about, and the answer carries on with the whole command."""

from datetime import UTC, datetime

import pytest

from bot.chat.request import Request, read_request
from tests.support.forms import edit, open_form, pick, prefilled, submit

LIST = "Pick from the list"


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


@pytest.fixture
async def ada(server):
    """Her zone is UTC, where it is just after midnight on Thursday 1 January 2026."""
    ada = server.player("Ada", manage_guild=True, manage_events=True)
    await ada.say("notify", timezone="UTC")
    return ada


def games(server):
    return server.sql("SELECT count(*) FROM games")[0][0]


def option(seen, label):
    return next(each.value for each in seen.selects[0].options if label in each.label)


async def test_a_meaning_is_tapped_after_a_restart_and_nothing_else_is_lost(server, ada):
    title = 'a:"b" \\ **@everyone** 🚂'
    question = await ada.say("new", start="sat 4 Jan 8pm", title=title, seats=3, variant="lava", hints=True)
    assert question.private
    assert games(server) == 0
    await server.restart()
    await ada.tap(question.labels[0])
    game = await server.game()
    assert (game.options.start.at, game.options.seats, game.variant) == (utc("2026-01-03 20:00"), 3, "lava")
    assert (game.options.title, game.options.hints) == (title, True)
    assert "You chose Sat, Jan 3" in question.text
    assert question.labels == ["Home"]
    assert "Game 1 is open" in ada.followups[0].text


async def test_a_doubled_tap_opens_one_table(server, ada):
    question = await ada.say("new", pace="12")
    tapped, before = question.id_of("12 hours"), (question.stored.embeds, question.stored.components)
    await ada.press(tapped, question)
    assert "has been answered" in (await ada.press(tapped, question)).text
    question.stored.embeds, question.stored.components = (
        before  # As a tap that was already on its way has it.
    )
    assert "has been answered" in (await ada.press(tapped, question)).text
    assert games(server) == 1


async def test_each_unclear_option_is_asked_in_turn_though_their_texts_are_the_same(server, ada):
    await ada.say("new", title="8", start="8", pace="8")
    await ada.tap("8 hours")
    await ada.tap("8 minutes", ada.followups[0])
    game = await server.game()
    assert (game.options.title, game.pace) == ("8", 8 * 3600)
    assert game.options.start.at == utc("2026-01-01 00:08")


async def test_a_button_answers_only_its_own_question(server, ada):
    hours = (await ada.say("new", pace="12")).id_of("12 hours")
    assert "has been answered" in (await ada.press(hours, await ada.say("new", start="soon"))).text
    assert games(server) == 0


async def test_a_day_and_hour_are_picked_and_then_the_missing_zone(server):
    ben = server.player("Ben")
    await ben.say("new", start="whenever", seats=5)
    await submit(ben, await open_form(ben, "Pick a day and time…"), day="2026-01-09", hour="07", minute="45")
    question = ben.followups[0]
    assert "your time zone" in question.text
    await pick(ben, LIST, option(question, "Tokyo"), on=question)
    game = await server.game()
    assert (game.options.start.at, game.options.seats) == (utc("2026-01-08 22:45"), 5)


async def test_the_picker_keeps_the_day_and_the_place_that_were_typed(server, ada):
    await ada.say("new", start="29 Jan UTC+5:30")
    form = await open_form(ada, "Pick a day and time…")
    assert prefilled(form)["day"] == ["2026-01-29"]
    await submit(ada, form, hour="12")
    assert (await server.game()).options.start.at == utc("2026-01-29 06:30")


async def test_a_slip_is_typed_again(server, ada):
    await ada.say("new", pace="5 mnutes", seats=2)
    form = await open_form(ada, "Type it again…")
    assert prefilled(form) == {"text": "5 mnutes"}
    await submit(ada, form, text="5 minutes")
    game = await server.game()
    assert (game.pace, game.options.seats) == (300, 2)


async def test_a_person_and_a_role_are_kept(server, ada):
    ben, role = server.player("Ben"), server.guild.create_role("Club", mentionable=True)
    await ada.say("new", opponent=ben.member, pace="soon")
    await pick(ada, LIST, option(ada.last, "2 days"))
    assert "You have challenged" in ada.followups[0].text
    await ada.say("rail-admin roles", action="add", role=role)
    await ada.say("new", ping=role, pace="3")
    await ada.tap("3 days")
    assert server.posts(containing=f"<@&{role.id}>")


async def test_a_renamed_option_is_kept(server, ada):
    await ada.say("rail-cup new", name="Winter", pace="5")
    await ada.tap("5 minutes")
    assert server.sql("SELECT name, pace FROM cups") == [("Winter", 300)]


async def test_a_form_saves_the_rest_and_its_question_changes_only_the_time(server, ada):
    await ada.say("new")
    await edit(ada, title="Eve", pace="7", start="fri 9")
    pace = ada.followups[0]
    await edit(ada, title="Later")
    await ada.tap("7 hours", pace)
    start = ada.followups[0]
    await ada.tap(start.labels[1], start)
    game = await server.game()
    assert (game.options.title, game.pace, game.options.start.at) == (
        "Later",
        7 * 3600,
        utc("2026-01-02 21:00"),
    )


async def test_quiet_hours_are_picked_and_ask_for_a_zone(server):
    ben = server.player("Ben")
    await ben.say("notify", quiet="at bedtime", where="dm")
    await submit(ben, await open_form(ben, "Pick the hours…"), **{"from": "11", "until": "07"})
    question = ben.followups[0]
    settings = await pick(ben, LIST, option(question, "London"), on=question)
    for kept in ("11:00 to 07:00", "Europe/London", "by direct message"):
        assert kept in settings.text


async def test_a_zone_a_holiday_and_a_past_day_are_asked_about(server, ada):
    await ada.say("notify", timezone="IST", away="3")
    await ada.tap("Asia/Kolkata (India)")
    settings = await ada.tap("3 days", ada.followups[0])
    assert "Asia/Kolkata" in settings.text
    assert "End my holiday" in settings.labels
    await ada.say("daily", day="11/12")
    await ada.tap("Wed, Nov 12")
    assert "12 Nov 2025" in ada.followups[0].text


async def test_a_german_is_asked_in_german(ada):
    await ada.say("notify", language="de")
    question = await ada.say("new", start="morgen 8:30")
    assert question.labels[:2] == ["Fr., 2. Jan. 08:30", "Fr., 2. Jan. 20:30"]
    assert "Meinst du" in question.text


@pytest.mark.parametrize(("minutes", "answer"), [(14, "Default pace"), (16, "give it again")])
async def test_a_restricted_command_is_carried_on_only_while_discords_word_is_fresh(server, minutes, answer):
    ben = server.player("Ben")
    commands = {each.name: each.id for each in await server.within(server.bot.tree.fetch_commands())}
    server.guild.set_command_permissions(commands["rail-admin"], {ben.member: True})
    question = await ben.say("rail-admin pace", pace="2")
    await server.env.advance_time(minutes * 60)
    await ben.tap("2 days", question)
    assert answer in ben.followups[0].text


async def test_the_meanings_are_suggested_while_typing(ada):
    found = await ada.suggestions("new", "start", "fri 8:30")
    assert [*found.values()] == ["2026-01-02 08:30 UTC", "2026-01-02 20:30 UTC"]


@pytest.mark.parametrize("text", ["", " ", 'a "b" c:d', "\\", "line\nbreak", "\x00", "🚂 דנה", 'x" seats:9'])
def test_a_request_reads_back_as_it_was(text):
    request = Request("rail:save-details:3", {"title": text, "seats": 4, "thread": False, "start": text})
    assert read_request(request.written()) == request
