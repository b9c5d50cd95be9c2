"""Reading the records that `score` and `review` are given, and reporting those that are at fault."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from rules import Malformed, Record, RulesError, read_record
from rules.reader import LARGEST_RECORD

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Records; - is standard input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON a file.")]


class RecordFile(NamedTuple):
    file: str
    record: Record
    stem: str
    """What the names of its pictures start with. No other file of the run has the same."""


def for_each_record(files: list[str], use: Callable[[RecordFile], None], *, as_json: bool) -> None:
    """Call `use` for each legal record. Report the others, and then exit with 1 if there were any."""
    failed = False
    stems: set[str] = set()
    for file in files:
        stem = "stdin" if file == "-" else Path(file).stem
        while stem.lower() in stems:
            stem += "_"
        try:
            use(RecordFile(file, read_record(_read(file)), stem))
            stems.add(stem.lower())
        except RulesError as error:
            failed = True
            if as_json:
                typer.echo(json.dumps({"file": file, "error": str(error)}))
            else:
                typer.echo(f"{file}: {error}", err=True)
    raise typer.Exit(failed)


def _read(file: str) -> bytes:
    try:
        if file == "-":
            return sys.stdin.buffer.read(LARGEST_RECORD + 1)
        with Path(file).open("rb") as stream:
            return stream.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise Malformed(f"The file cannot be read: {error.strerror}.") from None


def printable_name(name: str) -> str:
    """A player's name, shortened and with nothing that could move a terminal's cursor or reorder its line."""
    from render.describe import isolated

    return isolated("".join(c for c in name[:40] if c.isprintable()))


def summary(file: str, record: Record) -> str:
    played = f"{len(record.rolls)} of {record.variant.rounds} rounds" if record.rolls else "no rounds"
    return f"{file}: {record.variant.name}, {record.longest}, {played}"
