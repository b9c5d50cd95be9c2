"""The rule that keeps games off a disk that will be wiped: on such a host, a SQLite file needs a volume."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

MOUNT_TABLE = Path("/proc/self/mounts")
IMAGE_MARKER = "RAILROAD_INK_IMAGE"
"""The variable that deploy/Dockerfile sets."""

_RAILWAY_VOLUME = "RAILWAY_VOLUME_MOUNT_PATH"
_UNFIT_FILE_SYSTEMS = ("tmpfs", "ramfs", "devtmpfs", "fuse.gcsfuse")
"""The first three are in memory. A Cloud Storage bucket has no locks, and keeps only the last write."""
_AT_DATA = "at /data and set DATABASE_URL to sqlite:////data/railroad-ink.db"


@dataclass(frozen=True, slots=True)
class Host:
    name: str
    markers: tuple[str, ...]
    """Environment variables, any of which shows that the bot runs there."""
    mend: str = f"Set DATABASE_URL to a PostgreSQL database. Or mount a volume {_AT_DATA}"


HOSTS = (
    Host(
        "Railway",
        (
            "RAILWAY_PROJECT_ID",
            "RAILWAY_ENVIRONMENT",
            "RAILWAY_ENVIRONMENT_ID",
            "RAILWAY_ENVIRONMENT_NAME",
            _RAILWAY_VOLUME,
        ),
    ),
    Host("Fly", ("FLY_APP_NAME",)),
    Host("Render", ("RENDER",)),
    Host("Koyeb", ("KOYEB_APP_NAME",)),
    Host(
        "Cloud Run",
        ("K_SERVICE", "CLOUD_RUN_WORKER_POOL", "CLOUD_RUN_JOB"),
        "Set DATABASE_URL to a PostgreSQL database.",
    ),
    Host(
        "Dokku or Heroku",
        ("DYNO",),
        "On Heroku, add Heroku Postgres to the app, which sets DATABASE_URL. On Dokku, link a PostgreSQL "
        f"service, or use storage:mount to mount a folder {_AT_DATA}",
    ),
    Host("A container", (IMAGE_MARKER,)),
)


def wiped_disk_fault(database: Path) -> str | None:
    """Why this host would lose a SQLite file at this path, and the mend. None if it would keep it."""
    host = next((host for host in HOSTS if any(map(os.environ.get, host.markers))), None)
    if not host:
        return None
    database, mend = database.resolve(), host.mend
    if volume := os.environ.get(_RAILWAY_VOLUME):
        if database.is_relative_to(Path(volume).resolve()):
            return None
        mend = f"Set DATABASE_URL to sqlite:///{Path(volume, 'railroad-ink.db')}"
    elif _is_on_a_volume(database):
        return None
    return (
        f"{host.name} wipes its disk at a deploy or restart, and the database {database} is on no volume, "
        f"so every game would be lost. {mend}"
    )


def _is_on_a_volume(file: Path) -> bool:
    """True if its folder is on a mounted disk other than /tmp and the one that comes with the bot's code."""
    mounts = _mounts()
    point = next((folder for folder in file.parents if folder in mounts), None)
    if not point or point == Path("/tmp") or Path(__file__).resolve().is_relative_to(point):
        return False
    return mounts[point] not in _UNFIT_FILE_SYSTEMS


def _mounts() -> dict[Path, str]:
    """The type of file system at each mount point. Empty on a system other than Linux."""
    try:
        lines = os.fsdecode(MOUNT_TABLE.read_bytes()).splitlines()
    except OSError:
        return {}
    return {_unescaped(point): kind for _device, point, kind, *_options in map(str.split, lines)}


def _unescaped(point: str) -> Path:
    """The kernel writes a space in a path as \\040."""
    return Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point))
