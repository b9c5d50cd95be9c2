"""The `railroad-ink` command. Each subcommand imports what it needs when it runs."""

import io
import sys

import typer

from bot.cli.score import score
from bot.cli.simulate import simulate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (score, simulate):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may be beyond the terminal's encoding.
    app(prog_name="railroad-ink")
