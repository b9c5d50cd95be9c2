"""Whatever an autocomplete suggests, its command accepts: as a value, and as a label sent in its place."""

from datetime import date, timedelta
from functools import partial
from random import Random

import pytest
from discord import app_commands

from bot.chat.panel.choices import moves_in_words
from bot.chat.panel.placing import in_notation, route_suggestions, space_suggestions
from bot.model.errors import Refused
from bot.times.past_days import read_past_day
from bot.words.vocabulary import LANGUAGES
from rules import LAVA, METEOR, VARIANTS, Turn, read_moves, read_record
from tests.support.commands import rail, rail_admin
from tests.support.limits import check_choices
from tests.support.play import finish_at_random
from tests.support.readers import READERS

OPTIONS = [
    (command.qualified_name, option.name)
    for group in (rail, rail_admin)
    for command in group.walk_commands()
    if isinstance(command, app_commands.Command)
    for option in command.parameters
    if option.autocomplete
]
TYPED = {
    "pace": ["", "12"],
    "time": ["", "12"],
    "quiet": ["", "11-7"],
    "timezone": ["IST", "+5:30", "utc-3", "buenos", "korea"],
}
"""What to type into an option, where that is more than nothing."""
NEEDED = {"quiet": {"timezone": "London"}}


@pytest.fixture
def refusals(monkeypatch):
    """Every refusal made, however it is then shown."""
    made = []

    def note(refusal, *args, make=Refused.__init__, **kwargs):
        make(refusal, *args, **kwargs)
        made.append(refusal)

    monkeypatch.setattr(Refused, "__init__", note)
    return made


async def suggested(player, command, option, typed="", **others):
    choices = await player.member.autocomplete(player.channel, command, option, typed, **others)
    check_choices(choices)
    assert len({choice["name"][:30] for choice in choices}) == len(choices)
    return [(choice["name"], choice["value"]) for choice in choices]


async def moderator_at_a_lobby(server):
    ada = server.player("Ada", manage_guild=True)
    await ada.say("new", pace="1h")
    return ada


@pytest.mark.parametrize(
    ("command", "option"), [o for o in OPTIONS if o[1] not in ("game", "season", "player", "space", "route")]
)
async def test_a_suggested_setting_is_accepted(server, refusals, command, option):
    ada = server.player("Ada", manage_guild=True)
    for typed in TYPED.get(option, [""]):
        found = await suggested(ada, command, option, typed)
        assert found
        for text in dict.fromkeys(text for pair in found for text in pair):
            await server.env.advance_time(601)  # Or Ada would pass her limit on new games.
            if command.startswith("rail host"):
                await ada.say("new", pace="1m")
                await ada.say("host computer", level="easy")
                await ada.say("host start")
            refusals.clear()
            await ada.say(command.removeprefix("rail "), **NEEDED.get(option, {}), **{option: text})
            assert not refusals, text
            if command.startswith(("rail host", "rail new")):
                await ada.say("leave")
                await confirm(ada)


@pytest.mark.parametrize(("minute", "days_back"), [(0, 2), (59, 2), (60, 1)])
async def test_only_dailies_that_can_be_played_are_suggested(server, refusals, minute, days_back):
    ada, today = server.player("Ada"), server.env.now().date()
    assert server.env.now().hour == server.env.now().minute == 0
    await server.env.advance_time(minute * 60)
    (_, latest), *_ = await suggested(ada, "rail daily", "day")
    assert latest == str(today - timedelta(days_back))
    assert bool(await suggested(ada, "rail daily", "day", "yesterday")) == (days_back == 1)
    assert [value for _, value in await suggested(ada, "rail daily", "day", "today")] == [str(today)]
    assert not await suggested(ada, "rail daily", "day", "366 days ago")
    refusals.clear()
    await ada.say("daily", day=latest)
    assert not refusals


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])
async def test_a_label_in_each_language_means_its_value(server, code):
    ada, language = await moderator_at_a_lobby(server), LANGUAGES[code]
    await server.player("Ben").tap("Join", server.posts()[-1])
    await ada.say("notify", language=code)
    for command, option in (
        *(("new", option) for option in ("pace", "start")),
        *(("notify", option) for option in ("quiet", "away", "timezone")),
        ("daily", "day"),
    ):
        read = READERS[option] if option != "day" else partial(read_past_day, today=date.max)
        found = await suggested(ada, f"rail {command}", option)
        for label, value in found:
            assert read(label, language=language) == read(value), label
        label, _ = found[-1]
        assert label in dict(await suggested(ada, f"rail {command}", option, label.partition(" (")[0]))

    ((ben, _),) = await suggested(ada, "rail host remove", "player")
    assert ben in dict(await suggested(ada, "rail host remove", "player", ben))
    assert (await ada.say("host remove", player=ben)).buttons


async def test_each_command_reads_the_persons_language(server):
    server.load_dice("H.H. HH.. RRR. HRHRo *2", variant=METEOR)
    ada, _ = await server.table("Ada", "Ben", variant="meteor")
    await ada.say("notify", language="de")
    assert await suggested(ada, "rail new", "pace", "2 Ta") == [("2 Tage", "2 days")]
    assert "shield" in dict(await suggested(ada, "rail place", "space", "Schi")).values()
    await ada.say("place", space="Meteor", route="Norden")
    await ada.say("place", space="B1", route="gerade Straße Nord")
    assert (await ada.turn()).moves == tuple(read_moves("meteor N, B1 H.H."))
    answer = await ada.say("notify", timezone="München", quiet="22 bis 7 Uhr", away="für 3 Tage")
    assert "Europe/Berlin (Deutschland)" in answer.text and "22:00" in answer.text
    await ada.say("new", pace="3分")
    assert "3 minutes" in server.posts()[-1].text


async def confirm(player):
    if danger := [b for b in player.last.buttons if b.style.name == "danger"]:
        await player.press(danger[0].custom_id)


async def test_a_suggested_game_is_the_one_acted_on(server):
    ada, _ = await server.table("Ada", "Ben")
    for command in (command for command, option in OPTIONS if option == "game"):
        assert {value for _, value in await suggested(ada, command, "game")} <= {1}
    ((_, game),) = await suggested(ada, "rail board", "game")
    assert "Game 1" in (await ada.say("board", game=game)).text


@pytest.mark.parametrize("form", [0, 1], ids=["label", "value"])
@pytest.mark.parametrize("command", [command for command, option in OPTIONS if option == "player"])
async def test_a_suggested_player_is_accepted(server, refusals, command, form):
    ada = await moderator_at_a_lobby(server)
    for name in ("Ben", "Seat 2: Ben", "**דנה**"):
        await server.player(name).tap("Join", server.posts()[-1])
    found = await suggested(ada, command, "player")
    assert len(found) == 3
    for pair in reversed(found):
        refusals.clear()
        await ada.say(command.removeprefix("rail "), player=pair[form])
        assert not refusals, pair


async def test_a_suggested_move_is_played(server):
    server.load_dice("H.H. HH.. RRR. HRHRo *2", variant=METEOR)
    ada, _ = await server.table("Ada", "Ben", variant="meteor")
    for opening in ("", "meteor N"):
        if opening:
            await ada.say("draw", moves=opening)
        for space in (await suggested(ada, "rail place", "space"))[:2]:
            routes = await suggested(ada, "rail place", "route", space=space[0])
            assert routes
            for route in routes[:4]:
                for form in (0, 1):
                    await ada.say("place", space=space[form], route=route[form])
                    assert str((await ada.turn()).moves[-1]) == f"{space[1]} {route[1]}"
                    await ada.say("undo")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_label_and_value_reads_as_its_move_all_through_a_game(variant):
    source, board = Random(3), variant.new_board()
    for round in range(1, variant.rounds + 1):
        turn = Turn.open(variant, board, round, variant.roll(source))
        for space in sorted({str(move).split()[0] for move in turn.legal_moves()}):
            offered = route_suggestions(turn, space, "")
            assert len({label[:30] for label, _ in offered}) == len(offered)
            legal = {move for move in turn.legal_moves() if str(move).startswith(space)}
            for form in (0, 1):
                assert {read_moves(in_notation(turn, space, pair[form]))[0] for pair in offered} == legal
        for language, (place, space) in zip(LANGUAGES.values(), space_suggestions(turn, ""), strict=False):
            offered = route_suggestions(turn, space, "")[:4]
            said = (
                in_notation(turn, language.say(place), language.say(label), language) for label, _ in offered
            )
            assert [*said] == [f"{space} {value}" for _, value in offered]
        board = finish_at_random(turn, source).board


def test_moves_say_what_they_erase():
    meteor = read_record("variant: meteor\nround 1: R.R. R.R. R.R. H.R. N1\n1: resign").played(0)[0].rewound()
    assert moves_in_words(meteor, read_moves("D1 R.R., D2 R.R., D3 R.R."))[1:] == [
        "straight railway on D2",
        "straight railway on D3 (erases the crater)",
    ]
    board = LAVA.new_board()
    for move in read_moves("D3 .H.H, C4 H.H., E4 H.H., D5 .H.H"):
        board = board.with_tile(move.space, move.tile)
    lava = Turn.open(LAVA, board, 2, LAVA.read_roll(["H.H.", "H.H.", "H.H.", "H.R.", "L.L.", "L.L."]))
    assert moves_in_words(lava, read_moves("D3 L.L.")) == [
        "straight lava on D3 (erases the straight highway)"
    ]
