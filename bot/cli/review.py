"""`review`: set each turn of a record beside the expert's."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.ai.review import RoundReview, require_rounds, whole_turns
from bot.cli.output import write
from bot.cli.records import AsJson, Files, RecordFile, for_each_record, printable_name, summary
from bot.cli.score import final_picture
from bot.model.levels import Level
from rules import Record, write_moves
from rules.phrases import _

if TYPE_CHECKING:
    from bot.chat.turn_comparison import Comparison


def review(
    files: Files,
    as_json: AsJson = False,
    png: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw each review's pages here.")] = None,
) -> None:
    """Compare each turn of some records with the expert's."""

    def analyse(found: RecordFile) -> None:
        file, record, stem = found
        require_rounds(record)
        seats = _judge(record)
        if as_json:
            players = [_player(record, seat, rounds) for seat, rounds in enumerate(seats)]
            typer.echo(json.dumps({"file": file, "players": players}))
        else:
            typer.echo(summary(file, record))
            for seat, rounds in enumerate(seats):
                typer.echo("\n".join(_report(record, seat, rounds)))
        if png:
            for page, picture in _pages(record, seats):
                write(png / f"{stem}-{page}.png", picture)

    for_each_record(files, analyse, as_json=as_json)


def _judge(record: Record) -> list[list[RoundReview]]:
    """Review every seat's turns, showing progress on standard error."""
    from rich.console import Console
    from rich.progress import track

    from bot.ai.play import review_turn, warm_up

    console = Console(stderr=True)
    with console.status("Getting ready"):
        warm_up(Level.EXPERT)
    seats: list[list[RoundReview]] = [[] for _name in record.names]
    turns = [(seat, turn) for seat in range(len(seats)) for turn in whole_turns(record, seat)]
    shown = track(turns, "Reviewing", console=console, transient=True, disable=not console.is_terminal)
    for number, (seat, turn) in enumerate(shown, 1):
        seats[seat].append(review_turn(turn, record.longest).as_shown())
        if not console.is_terminal:
            typer.echo(f"turn {number} of {len(turns)}", err=True)
    return seats


def _compared(record: Record, seat: int, judged: RoundReview) -> "Comparison":
    from bot.chat.turn_comparison import compare

    return compare(judged, record.longest, record.names[seat], _("The turn played"))


def _player(record: Record, seat: int, rounds: list[RoundReview]) -> dict[str, object]:
    entries = [
        {
            "round": judged.played.round,
            "lost": judged.lost,
            "best": write_moves(judged.best.moves),
            "reasons": _compared(record, seat, judged).reasons if judged.lost else (),
        }
        for judged in rounds
    ]
    return {"name": record.names[seat], "total": record.score(seat).total, "rounds": entries}


def _report(record: Record, seat: int, rounds: list[RoundReview]) -> Iterator[str]:
    name, lost = printable_name(record.names[seat]), sum(judged.lost for judged in rounds)
    yield f"\n{name}: scored {record.score(seat).total}, and lost about {lost:.1f} in all"
    for judged in rounds:
        verdict = f"{judged.lost:.1f} lost" if judged.lost else "the expert finds nothing better"
        yield f"  Round {judged.played.round}: {verdict}"
        if judged.lost:
            compared = _compared(record, seat, judged)
            yield f"    Played: {write_moves(judged.played.moves)}"
            yield f"    Expert: {write_moves(judged.best.moves)}"
            yield from (f"    {line}" for line in (*compared.reasons, *compared.sums))


def _pages(record: Record, seats: list[list[RoundReview]]) -> Iterator[tuple[str, bytes]]:
    """Each page's name and picture: a chart and the rounds for each seat, and the expert's own game."""
    from bot.ai.play import play_game
    from render import loss_chart
    from render.review import enlarged, side_by_side

    for seat, rounds in enumerate(seats):
        yield f"{seat + 1}-overview", loss_chart([judged.lost for judged in rounds]).data
        for judged in rounds:
            compared = _compared(record, seat, judged)
            if judged.lost:
                picture = side_by_side((compared.played, compared.expert), compared.named)
            else:
                picture = enlarged(compared.played, None, ())
            yield f"{seat + 1}-round-{judged.played.round}", picture.data
    yield "expert", final_picture(play_game(record.variant, record.rolls, Level.EXPERT, record.longest), 0)
