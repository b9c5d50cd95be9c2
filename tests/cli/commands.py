"""Running the command line in this process, and databases to run it on."""

import sqlite3
from contextlib import closing
from pathlib import Path

from typer.testing import CliRunner

from bot.cli import app

TOKEN = "first.second.third"
RELEASES = {
    path.parent.name: path for path in sorted(Path(__file__).parents[1].glob("released/*/database.sql"))
}


def command(*arguments, input=None, **env):
    return CliRunner().invoke(app, arguments, input=input, env=env, catch_exceptions=False)


def released_database(name, release="1.0.0"):
    with closing(sqlite3.connect(name)) as database:
        database.executescript(RELEASES[release].read_text("utf-8"))
