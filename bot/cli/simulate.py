"""`simulate`: the computer plays solo games."""

import statistics
import time
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.output import fail, write
from bot.cli.score import final_picture
from bot.model.levels import Level
from rules import BASE, VARIANTS, Longest, Roll, RulesError, Variant
from rules.notation import words_of
from rules.reader import decode

if TYPE_CHECKING:
    VariantName = str
else:
    VariantName = StrEnum("VariantName", list(VARIANTS))

GAMES = 10


def simulate(
    level: Annotated[Level, typer.Option(case_sensitive=False)] = Level.EASY,
    games: Annotated[
        int | None, typer.Option(min=1, help=f"How many to play: {GAMES}, or every line of --dice.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed rolls the same dice.")] = 1,
    variant: Annotated[VariantName, typer.Option(case_sensitive=False)] = BASE.name,
    longest: Annotated[Longest, typer.Option(case_sensitive=False)] = Longest.CLASSIC,
    dice: Annotated[
        Path | None, typer.Option(metavar="FILE", help="One game a line, rounds separated by |.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each record and board here.")] = None,
) -> None:
    """Have the computer play solo games, and print its mean score."""
    from rich.console import Console
    from rich.progress import track

    from bot.ai.play import play_game, warm_up

    rules = VARIANTS[variant]
    if dice:
        deals = _read_dice(dice, rules)
        if games and games > len(deals):
            fail(f"{dice} holds {len(deals)} games, fewer than the {games} asked for.")
        deals = deals[:games]
    else:
        sources = (Random(f"{seed}:{number}") for number in range(games or GAMES))
        deals = [tuple(rules.roll(source) for _ in range(rules.rounds)) for source in sources]

    console = Console(stderr=True)
    with console.status("Getting ready"):
        warm_up(level)
    totals, seconds = [], 0.0
    for number, rolls in enumerate(track(deals, "Playing", console=console, transient=True), 1):
        started = time.process_time()
        record = play_game(rules, rolls, level, longest)
        seconds += time.process_time() - started
        totals.append(record.score(0).total)
        if not console.is_terminal and number % max(1, len(deals) // 10) == 0:
            typer.echo(f"game {number} of {len(deals)}: mean {statistics.fmean(totals):.1f}", err=True)
        if out:
            write(out / f"{number:04}.txt", str(record).encode())
            write(out / f"{number:04}.png", final_picture(record, 0))

    error = f" ± {statistics.stdev(totals) / len(totals) ** 0.5:.2f} (standard error)" if totals[1:] else ""
    typer.echo(f"{level}, {rules.name}, {longest}, {len(totals)} {'games' if totals[1:] else 'game'}")
    typer.echo(f"mean score {statistics.fmean(totals):.2f}{error}")
    typer.echo(f"CPU time {seconds / len(totals):.3f} s a game")


def _read_dice(file: Path, variant: Variant) -> list[tuple[Roll, ...]]:
    try:
        lines = decode(file.read_bytes()).splitlines()
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except RulesError as error:
        fail(f"{file}: {error}")
    deals = []
    for number, line in enumerate(lines, 1):
        rounds = [words for part in line.split("|") if (words := words_of(part))]
        if not rounds or rounds[0][0].startswith("#"):
            continue
        if len(rounds) != variant.rounds:
            fail(f"{file}: line {number} has {len(rounds)} rounds, and {variant.name} has {variant.rounds}.")
        try:
            deals.append(tuple(map(variant.read_roll, rounds)))
        except RulesError as error:
            fail(f"{file}: line {number}: {error}")
    return deals or fail(f"{file} holds no games.")
