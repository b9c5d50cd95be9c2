"""A SQLite database as files on disk: who may read them, whether they are in use, and scratch space."""

import logging
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.model.errors import StoreError

log = logging.getLogger(__name__)

PRIVATE = 0o600
_ENDINGS = ("", "-wal", "-shm", "-journal")
_SCRATCH_PREFIX, _SCRATCH_FILE, _SCRATCH_LOCK = ".unfinished-", "partial", "lock"


def with_side_files(database: Path) -> list[Path]:
    """The database's path, followed by those of the files that SQLite may keep beside it."""
    return [Path(f"{database.resolve()}{ending}") for ending in _ENDINGS]


def make_private(database: Path) -> None:
    """Create the file if it is missing, and close it and its side files to all but their owner.

    SQLite gives later side files the database's mode. An existing file is never opened here, because closing
    it would release every lock that this process holds on it.
    """
    database.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        database.resolve().touch(PRIVATE, exist_ok=False)
    for file in with_side_files(database):
        try:
            if (mode := file.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
                file.chmod(mode & stat.S_IRWXU)
        except FileNotFoundError:
            pass
        except PermissionError:
            log.warning("Other users can read %s, and only its owner can change that: chmod 600 it.", file)


def is_in_use(database: Path, patience: float = 0) -> bool:
    """True if any connection has this database open, after waiting `patience` seconds for it to close.

    In WAL mode even an idle connection holds a lock, which the system releases if its process is killed.
    """
    if not database.is_file():
        return False
    try:
        with closing(sqlite3.connect(database, timeout=patience)) as connection:
            _lock(connection)
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            return True
        # SQLite takes the lock before it reads the file, so damage does not hide a running bot.
        if not error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise StoreError(f"Cannot tell whether a bot is running on {database}: {error}.") from error
    return False


def _lock(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    connection.execute("BEGIN EXCLUSIVE")


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty private file in a hidden folder, which is deleted afterwards.

    Such folders that killed processes have left are deleted first.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for other in folder.glob(f"{_SCRATCH_PREFIX}*"):
        if _is_abandoned(other):
            shutil.rmtree(other, ignore_errors=True)
    with (
        tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder) as hidden,
        closing(sqlite3.connect(Path(hidden, _SCRATCH_LOCK))) as lock,
    ):
        _lock(lock)
        file = Path(hidden, _SCRATCH_FILE)
        file.touch(PRIVATE)
        yield file


def _is_abandoned(hidden: Path) -> bool:
    ours = {f"{name}{ending}" for name in (_SCRATCH_FILE, _SCRATCH_LOCK) for ending in _ENDINGS}
    try:
        return {file.name for file in hidden.iterdir()} <= ours and not is_in_use(hidden / _SCRATCH_LOCK)
    except (OSError, StoreError):  # It is another user's, or no folder.
        return False
