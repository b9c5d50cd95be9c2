"""A player's scores over time, and the points that they lost, by game or by round."""

import datetime
import math
from collections.abc import Sequence
from itertools import count, pairwise
from statistics import fmean

from PIL.Image import Image

from render.cache import sprite
from render.canvas import LEFT, RIGHT, Canvas
from render.describe import spoken
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.lettering import signed, width_of
from render.marks import tag
from render.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    LAGOON,
    ORANGE,
    PAPER,
    PENCIL,
    RED,
    RULE,
    SAND,
    VIOLET,
    WHITE,
    WINE,
)
from render.pen import Pen, Point, arc
from render.picture import Picture
from rules import VARIANTS
from rules.phrases import _, _n, commas, joined

_WIDTH, _HEIGHT = 800, 640
_LEFT, _TOP, _RIGHT, _BOTTOM = 92, 168, 762, 560
_INSET, _TREND = 26, 10
_FULL_BAR = 5
# For each variant in turn: a colour, a number of corners, a tilt and a radius that evens out their areas.
_MARKERS = (
    (BLUE, 32, 0, 0.4),
    (ORANGE, 3, 0, 0.5),
    (VIOLET, 4, 0, 0.48),
    (LAGOON, 3, 180, 0.5),
    (WINE, 4, 45, 0.5),
)


@sprite
def _marker(variant: str, size: int) -> Image:
    colour, corners, tilt, radius = _MARKERS[list(VARIANTS).index(variant) % len(_MARKERS)]
    pen = Pen(size)
    for share, ink in ((1, WHITE), (0.84, colour)):
        pen.polygon(arc((0.5, 0.5), radius * share, tilt, tilt + 360, corners), ink)
    return pen.finish()


def _ticks(scores: Sequence[float]) -> range:
    """Round numbers that take in every score, with some room above and below."""
    low, high = math.floor(min(scores)) - bool(min(scores)), math.ceil(max(scores)) + 1
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 7)
    return range(low // step * step, math.ceil(high / step) * step + 1, step)


def _draw_trend(canvas: Canvas, points: Sequence[Point]) -> None:
    pen = Pen(_WIDTH, _HEIGHT, unit=1, detail=2)
    trend = [
        (x, fmean(y for _x, y in points[max(0, index + 1 - _TREND) : index + 1]))
        for index, (x, _y) in enumerate(points)
    ]
    for step in pairwise(trend):
        pen.line(step, 4, INK, rounded=True)
    canvas.stamp((_WIDTH / 2, _HEIGHT / 2), pen.finish())


def _draw_legend(canvas: Canvas, variants: Sequence[str], *, trend: bool) -> None:
    """Draw the legend on one line, in smaller letters if it would not fit."""
    names = [canvas.say(VARIANTS[variant].title) for variant in variants]
    last = canvas.say(_("Mean of last {games}", games=_TREND)) if trend else ""

    def pitch(name: str, size: int) -> int:
        return width_of(name, size) + size * 12 // 5

    x, y = 34, 106
    fitting = (
        size for size in range(24, 14, -1) if x + sum(pitch(name, size) for name in (*names, last)) <= _WIDTH
    )
    size = next(fitting, 14)
    for variant, name in zip(variants, names, strict=True):
        canvas.stamp((x, y), _marker(variant, size * 4 // 3), LEFT)
        canvas.write((x + size * 1.5, y), name, size, INK, PAPER, LEFT)
        x += pitch(name, size)
    if trend:
        canvas.fill(x, y - 2, x + size + 4, y + 2, INK)
        canvas.write((x + size * 1.5, y), last, size, INK, PAPER, LEFT)


def _plot(
    games: Sequence[tuple[datetime.date, str, float]], best: float, label: str, title: str, language: Language
) -> Canvas:
    """Plot a figure for each game, and label the best. Games are spaced evenly, whatever their dates."""
    scores = [score for _day, _variant, score in games]
    ticks, played = _ticks(scores), _n("{count} game", "{count} games", len(games))
    canvas = Canvas(_WIDTH, _HEIGHT, language)
    draw_heading(canvas, (20, _WIDTH - 20), 37, 38, title, played, None)
    canvas.card((14, 72, _WIDTH - 14, _HEIGHT - 14), PAPER)

    def height(score: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (score - ticks[0]) / (ticks[-1] - ticks[0]))

    for tick in ticks:
        canvas.fill(_LEFT, height(tick) - 1, _RIGHT, height(tick) + 1, SAND if tick else RULE)
        canvas.write((_LEFT - 10, height(tick)), signed(tick), 26, PENCIL, PAPER, RIGHT)
    shares = [index / (len(games) - 1) for index in range(len(games))] if len(games) > 1 else [0.5]
    span = _RIGHT - _LEFT - 2 * _INSET
    points = [
        (_LEFT + _INSET + span * share, height(score)) for share, score in zip(shares, scores, strict=True)
    ]
    size = 36 if len(games) <= 25 else 26 if len(games) <= 80 else 20
    if trend := len(games) > 2:
        _draw_trend(canvas, points)
    for point, (_day, variant, _score) in zip(points, games, strict=True):
        canvas.stamp(point, _marker(variant, size))
    x, y = points[scores.index(best)]
    sign = tag(canvas.say(label), 32, GOLD, INK)
    canvas.stamp((min(x, _RIGHT + 12 - sign.width / 2), y - 32), sign)
    _draw_legend(canvas, [name for name in VARIANTS if any(game[1] == name for game in games)], trend=trend)

    first, last = language.date(games[0][0]), language.date(games[-1][0])
    days = (
        {(_LEFT + _RIGHT) // 2: (first, 0.5)}
        if first == last
        else {_LEFT: (first, LEFT), _RIGHT: (last, RIGHT)}
    )
    for x, (day, align) in days.items():
        canvas.write((x, _BOTTOM + 36), day, 26, PENCIL, PAPER, align)
    return canvas


def score_chart(
    games: Sequence[tuple[datetime.date, str, int]], *, title: str, language: Language = ENGLISH
) -> Picture:
    """Chart a player's scores, given each game's day, variant and total, oldest first."""
    if not games:
        raise ValueError("A chart needs at least one game.")
    scores = [score for _day, _variant, score in games]
    canvas = _plot(games, max(scores), _("Best {score}", score=signed(max(scores))), title, language)
    first, last = language.date(games[0][0]), language.date(games[-1][0])
    played = _n("{count} game", "{count} games", len(games))
    named = {"name": spoken(canvas.say(title)), "games": played, "first": first}
    if first == last:
        alt = _("{name}: a chart of the scores of {games} on {first}.", **named)
    else:
        alt = _("{name}: a chart of the scores of {games} from {first} to {last}.", last=last, **named)
    figures = _(
        "Best {best}, lowest {lowest}, mean {mean:.1f}, latest {latest}.",
        best=max(scores),
        lowest=min(scores),
        mean=fmean(scores),
        latest=scores[-1],
    )
    return canvas.picture(joined(" ", (alt, figures)))


def progress_chart(
    games: Sequence[tuple[datetime.date, str, float]], language: Language = ENGLISH
) -> Picture:
    """Chart the points lost in each game, given its day, variant and loss, oldest first."""
    losses = [lost for _day, _variant, lost in games]
    label = _("Best {score}", score=language.number(min(losses), ".1f"))
    return _plot(games, min(losses), label, _("Points lost a game"), language).picture(
        _(
            "A chart of the points lost a game. Best {best:.1f}, mean {mean:.1f}, latest {latest:.1f}.",
            best=min(losses),
            mean=fmean(losses),
            latest=losses[-1],
        )
    )


def loss_chart(losses: Sequence[float], language: Language = ENGLISH) -> Picture:
    """Chart the points lost, with a bar for each round. If all the losses are small, so are the bars."""
    height, base, tallest = 440, 356, 216
    total = _("{points:.1f} in all", points=sum(losses))
    canvas, most = Canvas(_WIDTH, height, language), max([*losses, _FULL_BAR])
    draw_heading(canvas, (20, _WIDTH - 20), 37, 38, _("Points lost by round"), total, None)
    canvas.card((14, 72, _WIDTH - 14, height - 14), PAPER)
    canvas.fill(34, base, _WIDTH - 34, base + 3, RULE)
    pitch = min((_WIDTH - 68) // max(len(losses), 1), 124)
    for index, lost in enumerate(losses):
        x = _WIDTH // 2 + (2 * index + 1 - len(losses)) * pitch // 2
        top = base - max(round(tallest * lost / most), 4)
        colour = GREEN if not lost else RED if lost == max(losses) else ORANGE
        canvas.fill(x - pitch // 3, top, x + pitch // 3, base, colour)
        canvas.write((x, top - 28), language.number(lost, ".1f" if lost else ".0f"), 36, INK, PAPER)
        canvas.write((x, base + 36), str(index + 1), 34, PENCIL, PAPER)
    figures = commas(_("{points:.1f} in round {round}", points=p, round=n) for n, p in enumerate(losses, 1))
    return canvas.picture(_("A chart of the points lost: {figures}.", figures=figures))
