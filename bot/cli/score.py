"""`score`: referee records."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import write
from rules import Malformed, Record, RulesError, read_record
from rules.reader import LARGEST_RECORD


def score(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records; - is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a file.")] = False,
    png: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw each final board here.")] = None,
) -> None:
    """Referee records and print their scores."""
    failed = False
    stems: set[str] = set()
    for file in files:
        try:
            record = read_record(_read(file))
        except RulesError as error:
            failed = True
            if as_json:
                typer.echo(json.dumps({"file": file, "error": str(error)}))
            else:
                typer.echo(f"{file}: {error}", err=True)
            continue
        if as_json:
            typer.echo(json.dumps({"file": file, "players": _players(record)}))
        else:
            _print_table(file, record)
        if png:
            stem = "stdin" if file == "-" else Path(file).stem
            while stem.lower() in stems:
                stem += "_"
            stems.add(stem.lower())
            for seat in range(len(record.names)):
                write(png / f"{stem}-{seat + 1}.png", final_picture(record, seat))
    raise typer.Exit(failed)


def final_picture(record: Record, seat: int) -> bytes:
    from render import Sheet, final_board

    sheet = Sheet(record.names[seat], record.board(seat), record.score(seat).total, seat + 1)
    return final_board(sheet, record.variant, record.longest).data


def _read(file: str) -> bytes:
    try:
        if file == "-":
            return sys.stdin.buffer.read(LARGEST_RECORD + 1)
        with Path(file).open("rb") as stream:
            return stream.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise Malformed(f"The file cannot be read: {error.strerror}.") from None


def _players(record: Record) -> list[dict[str, object]]:
    scores = map(record.score, range(len(record.names)))
    return [
        {"name": name, **asdict(parts), "total": parts.total}
        for name, parts in zip(record.names, scores, strict=True)
    ]


def _print_table(file: str, record: Record) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from render.describe import isolated

    extra = record.variant.award_name
    table = Table("Player", box=box.SIMPLE_HEAD, pad_edge=False)
    for part in filter(None, ("Exits", "Highway", "Railway", "Centre", extra, "Errors", "Total")):
        table.add_column(part, justify="right")
    for seat, name in enumerate(record.names):
        parts = record.score(seat)
        points = [parts.exits, parts.highway, parts.railway, parts.centre]
        points += [*([parts.expansion] if extra else []), -parts.errors, parts.total]
        shown = isolated("".join(c for c in name[:40] if c.isprintable())) + (
            " (left)" if record.resigned(seat) else ""
        )
        table.add_row(Text(shown), *map(str, points))
    played = f"{len(record.rolls)} of {record.variant.rounds} rounds" if record.rolls else "no rounds"
    typer.echo(f"{file}: {record.variant.name}, {record.longest}, {played}")
    Console().print(table)
