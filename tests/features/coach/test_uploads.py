"""`/rail review` with a record attached."""

import json
from dataclasses import replace

import pytest

from bot.ai import easy
from bot.host.replay import record_of
from rules import BASE, METEOR, Record
from tests.cli.commands import command
from tests.support.coaching import play_puzzle, quick_expert
from tests.support.play import random_record

RECORD = random_record(METEOR, 1, name="**Cy** @everyone")


@pytest.fixture
def ada(server):
    server.think_with(quick_expert())
    return server.player("Ada")


def attached(record, encoding="utf-8"):
    return {"record": ("paper.txt", str(record).encode(encoding))}


async def test_a_record_is_reviewed_privately_and_can_be_tried_again_after_a_restart(server, ada):
    review = await ada.say("review", **attached(RECORD, "utf-16"))
    assert review.private
    assert f"\\*\\*Cy\\*\\* @\u200beveryone scored **{RECORD.score(0).total}**" in review.text
    await server.restart()
    assert "Round 1 of 6" in (await ada.tap("Next")).text
    ben = server.player("Ben")
    await ben.say("history")
    assert "no longer have" in (await ben.press(review.id_of("Next"))).text
    server.think_with(quick_expert())
    await ada.tap("Try again")
    assert await ada.turn() == RECORD.played(0)[0].rewound()
    assert "Solved" in (await play_puzzle(ada, easy.finish_turn, 1)).text
    assert "Your record" in (await ada.tap("Review")).text
    await server.wait(days=31)
    assert server.sql("SELECT * FROM uploads") == []


async def test_a_record_of_several_people_asks_whose_board(ada):
    both = replace(RECORD, names=("Cy", "Di"), turns=RECORD.turns * 2)
    await ada.say("review", **attached(both))
    assert "Di scored" in (await ada.tap(f"Di · {both.score(1).total}")).text
    assert "Whose board" in (await ada.tap("Another board")).text


@pytest.mark.parametrize("text", ["B1 H.H.\nB2 RR..", "round 1: H.H.", "", "variant: canals"])
async def test_a_bad_file_gets_the_message_that_score_gives(server, ada, text):
    error = json.loads(command("score", "--json", "-", input=text).stdout)["error"]
    assert (await ada.say("review", **attached(text))).text.replace("\\", "") == error
    assert server.sql("SELECT * FROM uploads") == []


@pytest.mark.parametrize(
    ("text", "why"), [("B1 H.H.", "no whole round"), ("#" * 33_000, "at most 32 KB")], ids=["bare", "large"]
)
async def test_a_file_that_cannot_be_reviewed_says_why(ada, text, why):
    assert why in (await ada.say("review", **attached(text))).text


async def test_bad_files_spend_the_allowance_too(ada):
    for _ in range(30):
        await ada.say("review", **attached("nonsense\nnonsense"))
    assert "limit is 30" in (await ada.say("review", **attached(RECORD))).text


async def test_only_the_latest_five_are_kept(server, ada):
    for seed in range(6):
        await ada.say("review", **attached(random_record(BASE, seed, rounds=1)))
    assert server.sql("SELECT count(*) FROM uploads") == [(5,)]


async def test_a_record_gives_no_hint_for_a_game_in_play(server, ada):
    await ada.say("daily")
    turn, longest = easy.finish_turn(await ada.turn()), record_of(await server.game()).longest
    shuffled = replace(turn.roll, dice=turn.roll.dice[::-1])
    record = Record(BASE, longest, ("Ada",), (shuffled,), ((turn.moves,),))
    assert "playing these dice in game 1" in (await ada.say("review", **attached(record))).text
