"""No game is taken on a disk that the host will wipe."""

import re
from pathlib import Path

import pytest

from bot.client import create_bot
from bot.settings import SettingsError
from bot.wiped_disks import IMAGE_MARKER
from tests.cli.commands import TOKEN, command, released_database

pytestmark = pytest.mark.usefixtures("mount")

ROOT = Path(__file__).parents[2]
MARKERS = [
    "DYNO",
    "FLY_APP_NAME",
    "K_SERVICE",
    "KOYEB_APP_NAME",
    "RAILWAY_ENVIRONMENT_NAME",
    "RAILWAY_PROJECT_ID",
    "RENDER",
    IMAGE_MARKER,
]


@pytest.fixture
def mount(clean_settings, tmp_path_factory, monkeypatch):
    """Adds a line to a mount table that begins with only the root."""
    table = tmp_path_factory.mktemp("proc") / "mounts"
    table.write_text("overlay / overlay rw 0 0\n")
    monkeypatch.setattr("bot.wiped_disks.MOUNT_TABLE", table)

    def add(folder, kind="ext4"):
        point = str(Path(folder).resolve()).replace(" ", r"\040")
        table.write_text(f"{table.read_text()}/dev/vdb {point} {kind} rw 0 0\n")

    return add


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("arguments", [(), ("doctor",), ("migrate",), ("restore", "backup.db")])
def test_with_no_volume_every_host_is_refused_with_the_mend(marker, arguments):
    result = command(*arguments, **{marker: "1"})
    assert result.exit_code == 1
    assert re.search("every game would be lost.*DATABASE_URL", result.output)
    assert not list(Path().iterdir())


def test_the_client_itself_is_refused(monkeypatch):
    monkeypatch.setenv("RENDER", "true")
    with pytest.raises(SettingsError, match="on no volume"):
        create_bot()


@pytest.mark.parametrize("marker", MARKERS)
def test_a_volume_or_postgres_is_accepted(marker, mount, monkeypatch):
    mount("my storage")
    monkeypatch.setenv(marker, "1")
    assert command("migrate", DATABASE_URL="sqlite:///my storage/games/rail.db").exit_code == 0
    assert command("migrate", DATABASE_URL="sqlite:///my storage 2/rail.db").exit_code == 1
    monkeypatch.setenv("DATABASE_URL", "postgres://rail@127.0.0.1/rail")
    assert create_bot().app.store.path is None  # It connects only when first used.


@pytest.mark.parametrize(
    ("folder", "kind"), [("data", "tmpfs"), ("data", "fuse.gcsfuse"), ("/tmp", "ext4"), (ROOT, "ext4")]
)
def test_a_mount_that_keeps_nothing_is_no_volume(folder, kind, mount):
    mount(folder, kind)
    result = command("doctor", DYNO="worker.1", DATABASE_URL=f"sqlite:///{folder}/absent.db")
    assert "on no volume" in result.output


def test_a_link_counts_where_it_leads(mount):
    mount("data")
    Path("data").mkdir()
    Path("data/out.db").symlink_to("../out.db")
    Path("in.db").symlink_to("data/in.db")
    assert command("migrate", FLY_APP_NAME="rail", DATABASE_URL="sqlite:///data/out.db").exit_code == 1
    assert command("migrate", FLY_APP_NAME="rail", DATABASE_URL="sqlite:///in.db").exit_code == 0


def test_railway_says_where_its_volume_is():
    outside = command("doctor", DISCORD_TOKEN=TOKEN, RAILWAY_VOLUME_MOUNT_PATH="/data")
    assert outside.exit_code == 1
    assert "Set DATABASE_URL to sqlite:////data/railroad-ink.db" in outside.output
    assert command("doctor", DISCORD_TOKEN=TOKEN, RAILWAY_VOLUME_MOUNT_PATH=".").exit_code == 0


def test_games_can_be_got_off_such_a_disk_but_not_copied_onto_it(mount):
    released_database("railroad-ink.db")
    command("migrate")
    mount("data")
    assert command("backup", "backup.db", RENDER="true").exit_code == 0
    assert "on no volume" in command("copy", "sqlite:///copy.db", RENDER="true").output
    assert "Copied 6 games" in command("copy", "sqlite:///data/copy.db", RENDER="true").output


def test_the_image_marks_itself_and_makes_no_nameless_volume():
    lines = (ROOT / "deploy/Dockerfile").read_text().splitlines()
    assert f"ENV {IMAGE_MARKER}=1" in lines
    assert not [line for line in lines if line.startswith("VOLUME")]
