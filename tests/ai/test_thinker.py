import asyncio
from contextlib import asynccontextmanager
from ctypes import c_bool
from dataclasses import replace
from functools import partial

import pytest

from bot.ai import easy
from bot.ai.play import finish_turn, play_game
from bot.ai.review import Progress
from bot.ai.thinker import Thinker, Thought
from bot.model.levels import Level
from bot.workers import interruption
from bot.workers.interruption import Interrupted
from bot.workers.process import WorkerUnavailable
from rules import BASE, METEOR, Board, Longest, Resign, Turn
from tests.ai.workers import REAL, hurry_the_expert, worker_that
from tests.support.computer_games import assert_finishes, drafts, rolls_of

pytestmark = pytest.mark.slow

ROLLS = rolls_of(BASE, 1)
DRAFT = Turn.open(BASE, Board(), 1, ROLLS[0])
AT_EASY = Thought(easy.finish_turn(DRAFT), Level.EASY)


def counting_in(path):
    return worker_that(f"with open({str(path)!r}, 'a') as tally: tally.write('.')")


def short_game(seed):
    return play_game(BASE, rolls_of(BASE, seed)[:2], Level.EASY, Longest.CLASSIC)


@asynccontextmanager
async def thinking(**options):
    thinker = Thinker(**{"low_priority": False} | options)
    try:
        yield thinker
    finally:
        await thinker.close()


def ask(thinker, turn=DRAFT, asker=None):
    return thinker.finish_turn(turn, Level.EXPERT, Longest.CLASSIC, asker=asker)


async def test_the_real_worker_plays_and_reviews(monkeypatch):
    hurry_the_expert(monkeypatch.setattr)
    *_, draft = drafts(METEOR, 1)
    expected = finish_turn(draft, Level.EXPERT, Longest.REVISIT)
    record = play_game(BASE, ROLLS[:2], Level.EASY, Longest.CLASSIC)
    resigned = replace(record, turns=(*record.turns, (record.turns[0][0], (Resign(),))), names=("A", "B"))
    async with thinking(**REAL) as thinker:
        assert await thinker.finish_turn(draft, Level.EXPERT, Longest.REVISIT) == Thought(
            expected, Level.EXPERT
        )
        review = await thinker.review(resigned, 1)
    (only,) = review.rounds
    assert only.played == record.played(0)[0]
    assert only.lost > 0
    assert_finishes(DRAFT, only.best)
    assert review.expert_score == play_game(BASE, ROLLS[:2], Level.EXPERT, Longest.CLASSIC).score(0).total


async def test_easy_needs_no_worker(tmp_path):
    tally = tmp_path / "jobs"
    async with thinking(prepare=counting_in(tally)) as thinker:
        assert await thinker.finish_turn(DRAFT, Level.EASY, Longest.CLASSIC) == AT_EASY
        assert not tally.exists()
        await ask(thinker)
        assert tally.exists()


@pytest.mark.parametrize(
    "fault",
    [
        "os._exit(1)",
        "threading.Event().wait()",
        "raise ValueError",
        "return turn",
        "return turn.play(Resign())",
        "return types.SimpleNamespace(moves=read_moves('D4 H.H.'))",
    ],
)
async def test_a_failed_turn_falls_back_to_easy_and_the_next_one_works(fault):
    prepare = worker_that(f"if turn.round == 1: {fault}")
    async with thinking(prepare=prepare, job_limit=1 if "wait" in fault else 60) as thinker:
        assert await ask(thinker) == AT_EASY
        assert (await ask(thinker, replace(DRAFT, round=2))).level == Level.EXPERT
        with pytest.raises(WorkerUnavailable):
            await thinker.solo_score(BASE, ROLLS, Longest.CLASSIC)


@pytest.mark.parametrize(
    ("fault", "limit"), [("import os; os._exit(1)", 60), ("1 / 0", 60), ("while True: pass", 0.2)]
)
async def test_a_worker_that_never_starts_falls_back_to_easy(fault, limit):
    async with thinking(prepare=partial(exec, fault, {}), start_limit=limit) as thinker:
        assert await ask(thinker) == AT_EASY
        with pytest.raises(WorkerUnavailable, match="a moment ago"):
            await thinker.review(play_game(BASE, ROLLS, Level.EASY, Longest.CLASSIC), 0)


async def test_an_askers_full_queue_falls_back_to_easy():
    async with thinking(prepare=worker_that("print('noise')"), most_each=2) as thinker:
        thoughts = await asyncio.gather(*(ask(thinker) for _ in range(3)), ask(thinker, asker="Ben"))
        assert [thought.level for thought in thoughts] == ["expert", "expert", "easy", "expert"]
        assert (await ask(thinker)).level == Level.EXPERT


async def test_a_turn_that_waited_too_long_falls_back_to_easy():
    async with thinking(prepare=worker_that("time.sleep(0.6)"), wait_limit=0.5) as thinker:
        first, second = await asyncio.gather(ask(thinker), ask(thinker))
    assert (first.level, second) == (Level.EXPERT, AT_EASY)


async def order_of(**work):
    ended = []

    async def note(name):
        await work[name]
        ended.append(name)

    await asyncio.gather(*map(note, work))
    return ended


async def test_twenty_reviews_are_queued_and_hold_up_neither_a_turn_nor_someone_elses_review():
    async with thinking(prepare=worker_that("pass")) as thinker:
        flood = {f"flood {n}": thinker.review(short_game(n), 0, asker="Ada") for n in range(20)}
        other = thinker.review(short_game(20), 0, asker="Ben")
        ended = await order_of(**flood, other=other, turn=ask(thinker, asker="Ada"))
    assert ended[:3] == ["turn", "flood 0", "other"]
    assert len(ended) == 22


async def test_one_persons_hints_do_not_hold_up_anothers():
    async with thinking(prepare=worker_that("pass")) as thinker:
        flood = {f"flood {n}": ask(thinker, asker="Ada") for n in range(10)}
        assert (await order_of(**flood, other=ask(thinker, asker="Ben"))).index("other") == 1


async def test_a_review_is_thought_out_once_even_if_its_first_asker_gives_up(tmp_path):
    tally, record = tmp_path / "jobs", short_game(1)
    async with thinking(prepare=counting_in(tally)) as thinker:
        first, second = (asyncio.create_task(thinker.review(record, 0, asker=n)) for n in (1, 2))
        await asyncio.sleep(0)
        first.cancel()
        review = await second
        assert await thinker.review(replace(record, names=("Renamed",)), 0) is review
        assert await thinker.solo_score(BASE, record.rolls, record.longest) == review.expert_score
        assert len(tally.read_text()) == 4, "two turns judged, and two played"
        assert await thinker.review(replace(record, longest=Longest.REVISIT), 0) is not review


async def test_a_review_says_how_far_it_is_and_when_it_waits_for_another():
    first, second = (play_game(BASE, ROLLS[n : n + 2], Level.EASY, Longest.CLASSIC) for n in (0, 1))
    async with thinking(prepare=worker_that("pass")) as thinker:
        reviews, seen = [asyncio.create_task(thinker.review(game, 0)) for game in (first, second)], set()
        while not reviews[0].done():
            seen.add((thinker.progress(first, 0), thinker.progress(second, 0)))
            await asyncio.sleep(0)
        assert seen >= {(Progress(done, 4), Progress(0, 4, queued=True)) for done in range(4)}
        assert thinker.finished_review(second, 0) is None
        assert (await reviews[1]).expert_board == second.board(0)
        assert thinker.finished_review(second, 0) is await reviews[1]


async def test_a_review_that_cannot_be_answered_in_time_fails_and_is_not_kept():
    async with thinking(prepare=worker_that("threading.Event().wait()"), game_limit=0.2) as thinker:
        for failure in await asyncio.gather(
            *(thinker.review(short_game(n), 0) for n in (1, 2)), return_exceptions=True
        ):
            assert "waited too long" in str(failure)
        await thinker.close()
        with pytest.raises(WorkerUnavailable, match="closed"):
            await thinker.review(short_game(1), 0)


async def test_a_hint_interrupts_a_review_in_spare_time_which_then_goes_on_from_where_it_was(tmp_path):
    tally, gate, record = tmp_path / "jobs", tmp_path / "gate", short_game(1)
    behaviour = f"""from bot.workers.interruption import checkpoint
    with open({str(tally)!r}, 'a') as tally: tally.write(str(turn.round))
    while turn.round == 2 and not os.path.exists({str(gate)!r}): checkpoint()"""
    async with thinking(prepare=worker_that(behaviour), job_limit=600) as thinker:
        spare = asyncio.create_task(thinker.review_in_spare_time(record, 0))
        while not (tally.exists() and tally.read_text() == "12"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert (await ask(thinker)).level == Level.EXPERT
        with pytest.raises(Interrupted):
            await spare
        gate.touch()
        assert len((await thinker.review_in_spare_time(record, 0)).rounds) == 2
    assert tally.read_text() == "121212", "judged, interrupted, the hint, judged, and two played"


async def test_nothing_is_done_in_spare_time_while_someone_waits():
    async with thinking(prepare=worker_that("pass")) as thinker:
        wanted = asyncio.create_task(thinker.review(short_game(1), 0))
        await asyncio.sleep(0)
        with pytest.raises(Interrupted):
            await thinker.review_in_spare_time(short_game(2), 0)
        await wanted
        assert thinker.idle


async def test_nothing_is_done_in_spare_time_while_the_bot_is_busy():
    spare = False
    async with thinking(prepare=worker_that("pass"), has_spare_time=lambda: spare) as thinker:
        with pytest.raises(Interrupted):
            await thinker.review_in_spare_time(short_game(2), 0)
        assert (await ask(thinker)).level == Level.EXPERT
        spare = True
        assert len((await thinker.review_in_spare_time(short_game(2), 0)).rounds) == 2


@pytest.mark.slow
def test_the_real_expert_can_be_interrupted_and_then_thinks_as_before(monkeypatch):
    hurry_the_expert(monkeypatch.setattr)
    think = partial(finish_turn, DRAFT, Level.EXPERT, Longest.CLASSIC)
    before = think()
    monkeypatch.setattr(interruption, "_flag", c_bool(True))
    assert interruption.unless_interrupted(think) is None
    assert think() == before


async def test_closing_releases_whoever_is_waiting():
    async with thinking(prepare=worker_that("if turn.round == 1: threading.Event().wait()")) as thinker:
        await ask(thinker, replace(DRAFT, round=2))
        waiting = asyncio.gather(ask(thinker), ask(thinker))
        await asyncio.sleep(0)
    assert await waiting == [AT_EASY, AT_EASY]
    assert await ask(thinker) == AT_EASY
