"""The `railroad-ink` command. Each subcommand imports what it needs when it runs."""

import io
import sys
from typing import Annotated

import typer

from bot import __version__
from bot.cli.database import backup, copy, migrate, restore
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.review import review
from bot.cli.run import run
from bot.cli.score import score
from bot.cli.simulate import simulate
from bot.cli.status import status

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (demo, score, review, simulate, doctor, status, migrate, backup, restore, copy):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _default(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Host Railroad Ink in Discord. With no command, run the bot."""
    if version:
        typer.echo(f"railroad-ink {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may be beyond the terminal's encoding.
    app(prog_name="railroad-ink")
