import render
from bot.chat.easel import Easel
from rules import LAVA
from tests.play import random_turns


def test_the_easel_draws_the_same_picture_apart_after_a_death_and_once_closed(monkeypatch):
    turn, easel = random_turns(LAVA, 1)[-1], Easel()
    details = {"title": "Ada", "total": 7, "labelled": turn.board.empty()}
    expected = render.panel(turn, **details)
    easel.set_up()
    with monkeypatch.context() as here:
        here.setattr("render.private.Canvas", None)  # This process cannot draw now.
        assert easel.panel(turn, **details) == expected
    easel._worker._process.kill()
    assert [easel.panel(turn, **details) for _ in range(2)] == [expected] * 2
    easel.close()
    assert easel.panel(turn, **details) == expected
