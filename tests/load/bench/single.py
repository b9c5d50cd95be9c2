"""One thing at a time: a picture, a tap, and the score of the worst board."""

import time
from io import BytesIO
from pathlib import Path
from statistics import median

from PIL import Image

import render
from bot.chat.buttons import read_tap
from bot.workers.memory import reuse_large_blocks
from rules import VARIANTS, Longest, Turn, read_moves, read_record, score
from rules.game import replay
from rules.longest import _line, _table
from rules.menu import menu
from rules.scoring import awards_and_errors
from rules.tiles import FACES
from tests.load.bench.report import figure, heading
from tests.load.bench.seed import history, store_games
from tests.load.bench.stage import stage
from tests.load.bench.traffic import Visitor

POSITIONS, TURNS = 100, 30
BOARDS = Path(__file__).parent / "boards"


def milliseconds(work, *args, **kwargs):
    began = time.perf_counter()
    work(*args, **kwargs)
    return 1000 * (time.perf_counter() - began)


def late_turn(number, variant):
    """Two moves into the last round."""
    rolls, (turns, *_) = history(number, variant, variant.rounds)
    last: Turn = replay(variant, [variant.read_roll(roll.split()) for roll in rolls], map(read_moves, turns))[
        -1
    ]
    return last.rewound(2)


def draw(turn, name="Ada", labelled=()):
    return render.panel(turn, title=name, total=42, labelled=dict.fromkeys(labelled, turn.dice))


async def picture():
    heading(f"A panel's picture in the last round: medians of {POSITIONS} positions, each drawn once")
    reuse_large_blocks()  # As the bot does.
    render.warm_up()
    for variant in VARIANTS.values():
        ours, plain, sizes = [], [], []
        for number in range(POSITIONS):
            turn = late_turn(number, variant)
            arguments = turn, f"Player {number}", sorted(menu(turn)["die"].spaces)
            ours.append(milliseconds(draw, *arguments))
            data = draw(*arguments).data
            sizes.append(len(data) / 1000)
            plain.append(milliseconds(Image.open(BytesIO(data)).convert("RGB").save, BytesIO(), "PNG"))
        figure(f"{variant.name}: draw and encode", median(ours), "ms", at_most=10)
        figure(f"{variant.name}: largest file", max(sizes), "KB", at_most=80)
        figure(
            f"{variant.name}: faster than only saving it as RGB",
            median(plain) / median(ours),
            "×",
            at_least=4,
        )


async def _draw_a_die_from_its_menu(visitor, variant):
    """The times of the taps that it takes, if the panel has such a die."""
    kinds = {FACES[face].kind for die in variant.dice for face in die} & {*variant.extra_moves}
    ids, times = [id for id in visitor.screen.ids("menu") if read_tap(id)[1][3] in kinds], []
    while ids:
        visitor.next_id = id = visitor.source.choice(ids)
        times.append(await visitor.tap())
        screen = visitor.screen
        if id.startswith("rail:move"):
            return [times]
        ids = screen.ids("move") or screen.ids("space") or screen.ids("column")
    return []


async def tap():
    heading("A tap that draws a tile in the last round, from the gateway to the picture's upload: medians")
    variants = [*VARIANTS.values()]

    def last_round(number):
        return variants[number // TURNS], variants[number // TURNS].rounds, 2

    async with stage() as here:
        games = await store_games(here.discord, here.url, TURNS * len(variants), last_round)
        async with here.bot():
            for index, variant in enumerate(variants):
                times, own = [], []
                for game in games[index * TURNS : (index + 1) * TURNS]:
                    visitor = Visitor(here.discord, game)
                    await visitor.tap()
                    own += await _draw_a_die_from_its_menu(visitor, variant)
                    while (id := visitor.next_id) and not id.startswith("rail:done"):
                        taken = await visitor.tap()
                        times += [taken] * id.startswith("rail:move")
                figure(f"{variant.name}: load, rule, commit, draw, send", median(times), "ms", at_most=30)
                if own:
                    for name, step in (("its choices", -2), ("drawing it", -1)):
                        taken = median(taps[step] for taps in own)
                        figure(f"{variant.name}: a die of its own, {name}", taken, "ms", at_most=30)


def slowest_board(rule):
    """Reading a record checks each of its moves against the rules."""
    return read_record((BOARDS / f"{rule}.txt").read_bytes())


async def longest():
    heading("Scoring the slowest full board found: medians of 21")
    for rule in Longest:
        records = [slowest_board(found_for) for found_for in Longest]
        times = [median(_scored(record, rule) for _ in range(21)) for record in records]
        figure(rule, max(times), "ms", at_most=50)
        first = [median(_scored_afresh(record, rule) for _ in range(5)) for record in records]
        figure(f"{rule}, as the first board that a process scores", max(first), "ms")


def _scored_afresh(record, rule):
    _table.cache_clear()
    return _scored(record, rule)


def _scored(record, rule):
    _line.cache_clear()  # Or only the first time would search.
    awards_and_errors.cache_clear()
    return milliseconds(score, record.board(0), record.variant, rule)
