"""`score`: referee records."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import write
from bot.cli.records import AsJson, Files, RecordFile, for_each_record, printable_name, summary
from rules import Record


def score(
    files: Files,
    as_json: AsJson = False,
    png: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw each final board here.")] = None,
) -> None:
    """Referee records and print their scores."""

    def report(found: RecordFile) -> None:
        file, record, stem = found
        if as_json:
            typer.echo(json.dumps({"file": file, "players": _players(record)}))
        else:
            _print_table(file, record)
        if png:
            for seat in range(len(record.names)):
                write(png / f"{stem}-{seat + 1}.png", final_picture(record, seat))

    for_each_record(files, report, as_json=as_json)


def final_picture(record: Record, seat: int) -> bytes:
    from render import Sheet, final_board

    sheet = Sheet(record.names[seat], record.board(seat), record.score(seat).total, seat + 1)
    return final_board(sheet, record.variant, record.longest).data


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

    extra = record.variant.award_name
    table = Table("Player", box=box.SIMPLE_HEAD, pad_edge=False)
    for part in filter(None, ("Exits", "Highway", "Railway", "Centre", extra, "Errors", "Total")):
        table.add_column(part, justify="right")
    for seat, name in enumerate(record.names):
        parts = record.score(seat)
        points = [parts.exits, parts.highway, parts.railway, parts.centre]
        points += [*([parts.expansion] if extra else []), -parts.errors, parts.total]
        shown = printable_name(name) + (" (left)" if record.resigned(seat) else "")
        table.add_row(Text(shown), *map(str, points))
    typer.echo(summary(file, record))
    Console().print(table)
