"""The `railroad-ink` command. Each subcommand imports what it needs when it runs."""

import io
import sys

import typer

from bot.cli.database import backup, copy, doctor, migrate
from bot.cli.demo import demo
from bot.cli.run import run
from bot.cli.score import score
from bot.cli.simulate import simulate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (demo, score, simulate, doctor, migrate, backup, copy):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _default(context: typer.Context) -> None:
    """Host Railroad Ink in Discord. With no command, run the bot."""
    if context.invoked_subcommand is None:
        run()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may be beyond the terminal's encoding.
    app(prog_name="railroad-ink")
