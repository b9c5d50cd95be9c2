"""`simulate`: a computer, or someone's own function, plays solo games."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.dice_files import Deals, read_dice
from bot.cli.output import fail, write
from bot.cli.own_player import Foul, load_player, refereed_turn
from bot.cli.score import final_picture
from bot.model.levels import Level
from rules import BASE, VARIANTS, Longest, Record, Turn, Variant
from rules.game import play_solo

if TYPE_CHECKING:
    VariantName = str
else:
    VariantName = StrEnum("VariantName", list(VARIANTS))

GAMES = 10


@dataclass
class _Entrant:
    label: str
    name: str
    """Its name in a record."""
    finish: Callable[[Turn], Turn]
    suffix: str = ""
    """What follows the number in the names of its files."""
    totals: list[int] = field(default_factory=list)
    seconds: float = 0


def simulate(
    level: Annotated[Level | None, typer.Option(case_sensitive=False, help="Default: easy.")] = None,
    player: Annotated[
        str | None, typer.Option(metavar="MODULE:FUNCTION", help="Your own player, instead of a level.")
    ] = None,
    against: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="A level that plays the same dice.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, help=f"How many to play: {GAMES}, or every line of --dice.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed rolls the same dice.")] = 1,
    variant: Annotated[VariantName | None, typer.Option(case_sensitive=False, help="Default: base.")] = None,
    longest: Annotated[Longest | None, typer.Option(case_sensitive=False, help="Default: classic.")] = None,
    dice: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A record, or one game a line with | between rounds.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each record and board here.")] = None,
) -> None:
    """Have a computer or your own player play solo games, and print the mean score."""
    if player is not None and level:
        raise typer.BadParameter("--player takes the place of --level. To compare the two, use --against.")
    deals = _deals(dice, games, seed, VARIANTS[variant] if variant else None, longest)
    if player is None:
        entrants = [_computer(level or Level.EASY, deals.longest)]
    else:
        entrants = [_Entrant(player, player, partial(refereed_turn, load_player(player)))]
    if against:
        entrants.append(_computer(against, deals.longest, f"-{against}"))
    _play(entrants, deals, out)

    count, rounds = len(deals.games), len(deals.games[0])
    played = f"{count} {'games' if count > 1 else 'game'}"
    if rounds < deals.variant.rounds:
        played += f", stopped after round {rounds} of {deals.variant.rounds}"
    for entrant in entrants:
        typer.echo(f"{entrant.label}, {deals.variant.name}, {deals.longest}, {played}")
        typer.echo(f"mean score {_mean(entrant.totals)}")
        typer.echo(f"CPU time {entrant.seconds / count:.3f} s a game")
    if against:
        first, second = entrants
        leads = [own - other for own, other in zip(first.totals, second.totals, strict=True)]
        typer.echo(f"mean difference {_mean(leads, '+')}, {first.label} minus {second.label}")


def _deals(
    dice: Path | None, games: int | None, seed: int, variant: Variant | None, longest: Longest | None
) -> Deals:
    if dice:
        deals = read_dice(dice, variant, longest)
        if games and games > len(deals.games):
            fail(f"{dice} holds {len(deals.games)} games, fewer than the {games} asked for.")
        return deals._replace(games=deals.games[:games])
    rules, sources = variant or BASE, (Random(f"{seed}:{number}") for number in range(games or GAMES))
    rolled = [tuple(rules.roll(source) for _ in range(rules.rounds)) for source in sources]
    return Deals(rules, longest or Longest.CLASSIC, rolled)


def _computer(level: Level, longest: Longest, suffix: str = "") -> _Entrant:
    from rich.console import Console

    from bot.ai.play import finish_turn, warm_up

    with Console(stderr=True).status("Getting ready"):
        warm_up(level)
    return _Entrant(level, f"Computer ({level})", partial(finish_turn, level=level, longest=longest), suffix)


def _play(entrants: list[_Entrant], deals: Deals, out: Path | None) -> None:
    from rich.console import Console
    from rich.progress import track

    console, count = Console(stderr=True), len(deals.games)
    for number, rolls in enumerate(track(deals.games, "Playing", console=console, transient=True), 1):
        for entrant in entrants:
            started = time.process_time()
            try:
                (turns,) = play_solo(deals.variant, rolls, entrant.finish).turns
            except Foul as foul:
                fail(f"{entrant.label}: game {number}, {foul}")
            entrant.seconds += time.process_time() - started
            moves = tuple(turn.moves for turn in turns)
            record = Record(deals.variant, deals.longest, (entrant.name,), rolls, (moves,))
            entrant.totals.append(record.score(0).total)
            if out:
                write(out / f"{number:04}{entrant.suffix}.txt", str(record).encode())
                write(out / f"{number:04}{entrant.suffix}.png", final_picture(record, 0))
        if not console.is_terminal and number % max(1, count // 10) == 0:
            typer.echo(f"game {number} of {count}: mean {statistics.fmean(entrants[0].totals):.1f}", err=True)


def _mean(values: Sequence[int], sign: str = "") -> str:
    error = f" ± {statistics.stdev(values) / len(values) ** 0.5:.2f} (standard error)" if values[1:] else ""
    return f"{statistics.fmean(values):{sign}.2f}{error}"
