"""How the command line says that something is wrong."""

from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from bot.settings import Settings


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")


def settings_or_fail(*, any_disk: bool = False) -> "Settings":
    from bot.settings import SettingsError, load_settings

    try:
        return load_settings(any_disk=any_disk)
    except SettingsError as error:
        fail(str(error))
