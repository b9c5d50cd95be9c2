"""The chart of scores and the daily card."""

from datetime import date, timedelta

import pytest

from render import daily_card, score_chart
from render.palette import BLUE, LAGOON, ORANGE, RED, VIOLET, WINE
from rules import VARIANTS
from tests.support.positions import changed, count, opened

DAY = date(2026, 3, 1)
PLOT = (80, 140, 780, 580)


def card(**changes):
    facts = {"title": "Ada", "day": DAY, "score": 54, "rank": 3, "players": 128, "streak": 12, "expert": 61}
    return daily_card(**facts | changes)


@pytest.mark.parametrize("scores", [[0], [-7], [30, 30, 30], [-40, -2], [-15, 110], range(-50, 150)], ids=str)
@pytest.mark.parametrize("days_apart", [0, 3])
def test_a_chart_plots_any_run_of_scores(scores, days_apart):
    games = [(DAY + timedelta(days_apart * index), "base", score) for index, score in enumerate(scores)]
    picture = score_chart(games, title="Ada")
    image = opened(picture)
    assert count(image.crop(PLOT), BLUE) > 10 * len(scores)
    assert count(image.crop((0, 0, 12, image.height)), RED) == 12 * image.height
    assert f"Best {max(scores)}, lowest {min(scores)}" in picture.alt
    assert "1 Mar 2026" in picture.alt


def test_a_higher_and_later_score_is_plotted_higher_and_to_the_right():
    plot = opened(score_chart([(DAY, "base", 5), (DAY, "meteor", 50)], title="Ada")).crop(PLOT)
    assert count(plot.crop((0, 220, 350, 440)), BLUE) > 200
    assert count(plot.crop((350, 0, 700, 220)), VIOLET) > 200


def test_variants_differ_in_shape_as_well_as_colour():
    shapes = set()
    for variant, colour in zip(VARIANTS, (BLUE, ORANGE, VIOLET, LAGOON, WINE), strict=True):
        plot = opened(score_chart([(DAY, variant, 10)], title="Ada")).crop(PLOT)
        assert count(plot, colour) > 100
        shapes.add(bytes(pixel == colour for pixel in plot.crop((300, 180, 420, 290)).get_flattened_data()))
    assert len(shapes) == len(VARIANTS)


def test_a_chart_needs_a_game():
    with pytest.raises(ValueError, match="at least one game"):
        score_chart([], title="Ada")


@pytest.mark.parametrize(
    "change",
    [{"score": -12}, {"rank": 12345}, {"players": 1}, {"streak": 1}, {"expert": 0}, {"expert": None}],
    ids=str,
)
def test_each_fact_shows_on_the_daily_card_and_stays_inside_it(change):
    left, _, right, _ = changed(opened(card()), opened(card(**change)))
    assert 16 <= left < right <= 784
    assert card(**change).alt != card().alt


def test_the_daily_card_says_it_all_in_its_alt_text():
    assert card().alt == (
        "Ada scored 54 in the Railroad Ink daily of 1 Mar 2026: rank 3 of 128, with a streak of 12. "
        "The expert scored 61."
    )
