"""The manual's own steps, run with the system's folders moved into a temporary one."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.settings import Settings

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NOBODY = 65534


def steps(heading):
    section = (
        (ROOT / "docs/hosting.md").read_text("utf-8").partition(f"### {heading}\n")[2].partition("\n#")[0]
    )
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)


def test_every_setting_is_in_the_manual_and_the_example():
    ours = [name.upper() for name in Settings.model_fields]
    for page in ("docs/operating.md", ".env.example"):
        assert [name for name in ours if name not in (ROOT / page).read_text("utf-8")] == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs GNU tools")
def test_the_systemd_steps_back_up_and_restore_a_database_that_another_user_owns(tmp_path, clean_settings):
    def moved(text):
        text = text.replace("/opt/railroad-ink/bin/python", sys.executable)
        return re.sub(r"(?<![\w}])/(etc|var|usr/local)/", rf"{tmp_path}/\1/", text)

    def run(script, check=True):
        path = f"{programs}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {
            "PATH": path,
            "PYTHONPATH": str(ROOT),
            "DATABASE_URL": "sqlite:///roots.db",
        }
        return subprocess.run(["sh", "-ec", moved(script)], env=environment, check=check)

    # As DynamicUser leaves it: a link to a private folder.
    state, programs = tmp_path / "var/lib/private/railroad-ink", tmp_path / "usr/local/sbin"
    for folder in (state, programs, tmp_path / "etc"):
        folder.mkdir(parents=True)
    (tmp_path / "var/lib/railroad-ink").symlink_to(state)
    (tmp_path / "etc/railroad-ink.env").write_text("DISCORD_TOKEN=a.b.c\n")
    (programs / "railroad-ink-admin").write_text(moved((ROOT / "deploy/railroad-ink-admin").read_text()))
    (programs / "systemctl").write_text("#!/bin/sh\n")
    for program in programs.iterdir():
        program.chmod(0o755)
    database = state / "railroad-ink.db"
    with closing(sqlite3.connect(database)) as live:
        live.executescript("PRAGMA journal_mode = WAL; CREATE TABLE kept (id); INSERT INTO kept VALUES (1)")
        live.executescript((ROOT / "tests/released/1.0.0/database.sql").read_text("utf-8"))
    if os.getuid() == 0:
        for path in (state, database):
            os.chown(path, NOBODY, NOBODY)

    back_up, restore = steps("SQLite under systemd")
    run(back_up)
    (daily,) = re.findall(r"ExecStart=(.*)", (ROOT / "deploy/railroad-ink-backup.service").read_text())
    daily, backups = daily.replace("$$", "$").replace("%%", "%"), tmp_path / "var/backups/railroad-ink"
    with closing(sqlite3.connect(database)) as live:
        live.executescript("UPDATE games SET round = round + 1 WHERE id = 2")
    run(daily)
    (todays,) = backups.glob("???.db")
    later = todays.read_bytes()
    # A bot that is killed leaves its log, which must not be replayed into the restored file.
    lose = f"live = sqlite3.connect({str(database)!r}); live.executescript('DELETE FROM kept'); os._exit(0)"
    subprocess.run([sys.executable, "-c", f"import os, sqlite3; {lose}"], check=True)
    assert Path(f"{database}-wal").stat().st_size
    run(restore)
    (replaced,) = {*state.iterdir()} - {database}
    assert database.stat().st_uid == state.stat().st_uid
    with closing(sqlite3.connect(replaced)) as kept:
        assert kept.execute("SELECT id FROM kept").fetchall() == []
    with closing(sqlite3.connect(database)) as restored:
        assert restored.execute("SELECT id FROM kept").fetchall() == [(1,)]

    assert run(daily, check=False).returncode == 1
    assert todays.read_bytes() == later
    assert len([*backups.glob("???.new.db")]) == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [(b'A=1\nDATABASE_URL="postgresql://a:hunter2@b/c\n', "Line 2 of"), (b"A=\xff", "UTF-8")],
)
def test_the_admin_command_refuses_settings_that_cannot_be_read(text, said, tmp_path, clean_settings):
    (tmp_path / "settings").write_bytes(text)
    script = (ROOT / "deploy/railroad-ink-admin").read_text()
    script = script.replace("/etc/railroad-ink.env", "settings").replace("/var/lib/railroad-ink", ".")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    ran = subprocess.run(
        [sys.executable, "-c", script, "doctor"], env=environment, capture_output=True, text=True, check=False
    )
    assert (ran.returncode, ran.stdout) == (1, "") and said in ran.stderr and "hunter2" not in ran.stderr
