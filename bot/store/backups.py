"""Backing up a SQLite database, and putting a backup in its place."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bot.model.errors import StoreError
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.store.checkup import check_backup
from bot.store.database import PATIENCE, Store
from bot.store.files import make_private, scratch_file, with_side_files
from bot.store.running import require_stopped

_SHARED_KINDS = {kind.value for kind in Kind if kind.traits.shared}


class _Game(NamedTuple):
    created_at: int
    kind: str
    progress: int
    """Its round, and one more once it is finished."""


@dataclass(frozen=True, slots=True)
class _Contents:
    """What tells one database from another, and an earlier state of it from a later one."""

    identity: int
    """The random number that `migrate` gave the database, or 0 if it has none."""
    games_started: int
    """Deleted games count too."""
    cups_started: int
    games: dict[int, _Game]


@dataclass(frozen=True, slots=True)
class Restored:
    findings: list[str]
    """The checkup's lines about the backup."""
    kept_as: Path | None
    """Where the replaced database is now, if there was one."""


def backup(source: Path, target: Path) -> None:
    """Copy a SQLite database as it stands at one moment, while the bot goes on writing.

    It replaces only an earlier backup of the same database that holds no more than the new one.
    """
    try:
        if not source.is_file():
            raise StoreError(f"There is no database at {source.resolve()}. Check DATABASE_URL.")
        if (target := target.resolve()) in with_side_files(source):
            raise StoreError(f"{target} is the live database itself. Name another file.")
        if target.is_dir():
            raise StoreError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
        if Path(f"{target}-wal").exists():
            # SQLite would replay that log into the copy.
            raise StoreError(f"{target} is a database in use, since {target}-wal exists. Name another file.")
        with scratch_file(target.parent) as partial:
            _snapshot(source, partial)
            if not (new := _contents(partial)):
                raise StoreError(f"{source.resolve()} holds no database of this bot. Check DATABASE_URL.")
            if target.exists() and (why := _why_to_keep(_contents(target), new)):
                raise StoreError(
                    f"No backup was written, because {target} {why}. It was kept. Check DATABASE_URL, which "
                    f"names {source.resolve()}, and then name another file or move this one away."
                )
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"No backup was written to {target}: {getattr(error, 'strerror', error)}") from error


def _snapshot(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source, timeout=PATIENCE)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise StoreError(f"The copy is damaged, and was not kept: {verdict}")


def _contents(path: Path) -> _Contents | None:
    """What a database file holds, or None if it lacks the bot's tables or cannot be read."""
    if not path.is_file():
        return None
    uri = f"{path.resolve().as_uri()}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as file:
        file.text_factory = lambda text: text.decode(errors="replace")
        file.execute("SELECT version_num FROM alembic_version")
        started = dict(file.execute("SELECT name, CAST(seq AS INTEGER) FROM sqlite_sequence"))
        rows = file.execute("SELECT id, created_at, kind, round + (status = ?) FROM games", [Status.FINISHED])
        games = {number: _Game(*row) for number, *row in rows}
        (identity,) = file.execute("PRAGMA user_version").fetchone()
        return _Contents(identity, started.get("games", 0), started.get("cups", 0), games)
    return None


def _why_to_keep(old: _Contents | None, new: _Contents) -> str | None:
    """The end of a sentence about the old file, or None if the new backup may replace it."""
    if not old:
        return "is not a backup of this bot, or cannot be read"
    if len(old.games) > len(new.games) and old.games_started > new.games_started:
        return f"holds more games than the database does: {len(old.games)} against {len(new.games)}"
    in_both = [(game, new.games[number]) for number, game in old.games.items() if number in new.games]
    if old.identity and new.identity:
        same_database = old.identity == new.identity
    else:  # One of them has no identity, so only their games can tell.
        same_database = not old.games or any(then.created_at == now.created_at for then, now in in_both)
    if not same_database:
        return "is a backup of another database"
    # After a restore, the same numbers go to other games. A game for one is deleted with its player's data.
    if (
        old.games_started > new.games_started
        or old.cups_started > new.cups_started
        or any(then.created_at != now.created_at or then.progress > now.progress for then, now in in_both)
        or any(game.kind in _SHARED_KINDS for number, game in old.games.items() if number not in new.games)
    ):
        return "holds games or rounds that the database does not"
    return None


async def restore(store: Store, source: Path | BinaryIO) -> Restored:
    """Put a checked copy of a backup in the database's place, and keep the database under another name.

    The copy keeps the backup's schema, so that the release which made the backup can open it.
    """
    assert store.path
    try:
        with scratch_file(store.path.resolve().parent) as partial:
            name = _read_into(partial, source, store.path)
            findings = await check_backup(partial, name)
            await require_stopped(store)
            return Restored(findings, _swap_in(partial, store.path.resolve()))
    except OSError as error:
        raise StoreError(
            f"Nothing was restored. {error.filename or store.path}: {error.strerror}."
        ) from error


def _read_into(partial: Path, source: Path | BinaryIO, database: Path) -> str:
    """Copy a backup without opening it as a database, which could change it. Returns what to call it."""
    if not isinstance(source, Path):
        with partial.open("wb") as file:
            shutil.copyfileobj(source, file)
        return "The standard input"
    if source.resolve() in with_side_files(database):
        raise StoreError(f"{source} is the live database itself. Name a backup.")
    shutil.copyfile(source, partial)
    # A plain copy of a database that was in use has its latest moves in this log.
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{source.resolve()}-wal", f"{partial}-wal")
    return str(source)


def _swap_in(partial: Path, database: Path) -> Path | None:
    """Returns the new name of the database that was there."""
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    # Root may be restoring for a bot that runs as another user.
    owner = (database if database.exists() else database.parent).stat()
    if owner.st_uid != partial.stat().st_uid:
        with suppress(PermissionError):
            os.chown(partial, owner.st_uid, owner.st_gid)
    kept = _unused_name_beside(database)
    Path(f"{database}-shm").unlink(missing_ok=True)  # Only an index, which SQLite builds again.
    for old, new in zip(with_side_files(database), with_side_files(kept), strict=True):
        with suppress(FileNotFoundError):
            old.rename(new)
    partial.rename(database)
    if not kept.exists():
        return None
    make_private(kept)
    return kept


def _unused_name_beside(database: Path) -> Path:
    stem = f"{database.stem}.replaced-{datetime.now(UTC):%Y-%m-%d}"
    names = (database.with_name(f"{stem}-{number}.db") for number in count(1))
    return next(name for name in names if not any(file.exists() for file in with_side_files(name)))
