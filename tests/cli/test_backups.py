"""`backup` and `restore` lose nothing, and the database's files are private."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from bot.host.lobby import opening
from bot.model.errors import StoreError
from bot.store.backups import backup
from bot.store.files import scratch_file
from bot.store.migrate import migrate
from tests.cli.commands import RELEASES, TOKEN, command, released_database
from tests.support.harness import ADA, BEN, CY, Harness

pytestmark = pytest.mark.usefixtures("clean_settings")

LIVE, BACKUP = Path("railroad-ink.db"), Path("backup.db")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def killed_after(script):
    """Run Python in a process that ends with no clean-up."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    subprocess.run(
        [sys.executable, "-c", f"import os, sqlite3; {script}; os._exit(0)"], env=environment, check=True
    )


@pytest.fixture
def live():
    """The last release's games, in a database that this release has run on."""
    released_database(LIVE, "1.1.0")
    assert command("migrate").exit_code == 0


def assert_kept(said):
    before = BACKUP.read_bytes()
    result = command("backup", str(BACKUP))
    assert result.exit_code == 1
    assert said in result.output
    assert BACKUP.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"my notes\n" * 100, b"SQLite format 3\0" + b"\xff" * 5000])
def test_a_backup_replaces_no_other_kind_of_file(live, content):
    BACKUP.write_bytes(content)
    assert_kept("is not a backup of this bot")


def test_a_backup_does_not_replace_another_programs_database(live):
    sql(BACKUP, "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, created_at, kind, round, status)")
    assert_kept("is not a backup of this bot")


def test_a_backup_does_not_replace_that_of_another_database_even_with_the_same_games(live):
    released_database("other.db", "1.1.0")
    command("migrate", DATABASE_URL="sqlite:///other.db")
    command("backup", str(BACKUP), DATABASE_URL="sqlite:///other.db")
    assert_kept("another database")


@pytest.mark.parametrize("release", RELEASES)
def test_an_earlier_releases_backup_is_known_by_its_games(release, live):
    released_database(BACKUP, release)
    sql(BACKUP, "UPDATE games SET created_at = created_at - 1")
    assert_kept("another database")
    sql(BACKUP, "UPDATE games SET created_at = created_at + 1")
    assert command("backup", str(BACKUP)).exit_code == 0
    assert dump(BACKUP) == dump(LIVE)


@pytest.mark.slow
async def test_of_any_two_moments_only_the_later_replaces_the_earlier():
    harness, moments = Harness(f"sqlite:///{LIVE}"), []

    def note_moment():
        harness.now += 1
        moments.append(Path(f"moment-{len(moments)}.db"))
        backup(LIVE, moments[-1])

    await migrate(harness.games.store)
    note_moment()
    game = await harness.table(ADA, BEN)
    note_moment()
    while (await harness.games.load(game)).open:
        await harness.play_round(game, ADA, BEN)
        note_moment()
    await opening.open_lobby(harness.games, CY, opening.Options())
    note_moment()
    await harness.close()

    for old, new in product(moments, repeat=2):
        shutil.copy(old, BACKUP)
        if moments.index(old) <= moments.index(new):
            backup(new, BACKUP)
        else:
            with pytest.raises(StoreError, match="It was kept"):
                backup(new, BACKUP)
        assert dump(BACKUP) == dump(max(old, new, key=moments.index))


def test_games_that_a_restore_undid_are_not_replaced_by_more_new_ones():
    async def play(*hosts, hours_later):
        harness = Harness(f"sqlite:///{LIVE}")
        harness.now += 3600 * hours_later
        await migrate(harness.games.store)
        for host in hosts:
            await harness.table(host)
        await harness.close()

    asyncio.run(play(ADA, hours_later=0))
    backup(LIVE, Path("early.db"))
    asyncio.run(play(BEN, hours_later=1))
    backup(LIVE, BACKUP)
    assert command("restore", "early.db").exit_code == 0
    asyncio.run(play(BEN, CY, hours_later=2))
    assert_kept("games or rounds that the database does not")


def test_a_forgotten_players_solo_games_leave_the_backup_but_a_lost_table_does_not(live):
    command("backup", str(BACKUP))
    sql(LIVE, "DELETE FROM games WHERE kind IN ('solo', 'daily')")
    assert command("backup", str(BACKUP)).exit_code == 0
    assert sql(BACKUP, "SELECT id FROM games WHERE kind = 'solo'") == []
    sql(LIVE, "DELETE FROM games WHERE id = 1")
    assert_kept("games or rounds that the database does not")


def test_the_next_backup_clears_what_a_killed_one_left_and_nothing_else(live):
    Path("kept/.unfinished-novel").mkdir(parents=True)
    Path("kept/.unfinished-novel/chapter").write_text("It was a dark night.")
    with scratch_file(Path("kept")) as under_way:
        killed_after(
            "from bot.store import backups; "
            "backups._contents = lambda _: os._exit(0); "
            f"backups.backup(backups.Path('{LIVE}'), backups.Path('kept/backup.db'))"
        )
        assert len(list(Path("kept").iterdir())) == 3
        assert command("backup", "kept/backup.db").exit_code == 0
        assert {path.name for path in Path("kept").iterdir()} == {
            "backup.db",
            ".unfinished-novel",
            under_way.parent.name,
        }


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("piped", [False, True])
def test_any_releases_backup_is_restored_and_what_it_replaces_is_kept(live, release, piped):
    released_database(BACKUP, release)
    replaced, original = dump(LIVE), BACKUP.read_bytes()
    result = command("restore", "-", input=original) if piped else command("restore", str(BACKUP))
    assert result.exit_code == 0
    (kept,) = Path().glob("*.replaced-*")
    assert str(kept) in result.output
    assert set(Path().iterdir()) == {LIVE, BACKUP, kept}
    assert dump(kept) == replaced
    assert dump(LIVE) == dump(BACKUP)
    assert BACKUP.read_bytes() == original
    assert command("migrate").exit_code == 0
    assert "up to date" in command("doctor", DISCORD_TOKEN=TOKEN).output

    assert command("restore", str(kept)).exit_code == 0
    assert dump(LIVE) == replaced
    assert len(list(Path().glob("*.replaced-*"))) == 2


SPOILERS = {
    "missing": lambda: BACKUP.unlink(),
    "a folder": lambda: (BACKUP.unlink(), BACKUP.mkdir()),
    "empty": lambda: BACKUP.write_bytes(b""),
    "text": lambda: BACKUP.write_text("my notes\n" * 100),
    "cut short": lambda: BACKUP.write_bytes(BACKUP.read_bytes()[:-4096]),
    "damaged": lambda: BACKUP.write_bytes(BACKUP.read_bytes()[:-4096] + b"\xff" * 4096),
    "not ours": lambda: sql(BACKUP, "DROP TABLE alembic_version"),
    "incomplete": lambda: sql(BACKUP, "DROP TABLE bests"),
    "newer": lambda: sql(BACKUP, "UPDATE alembic_version SET version_num = '9999'"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_file_that_is_no_sound_backup_changes_nothing(live, spoil):
    command("backup", str(BACKUP))
    spoil()
    before = files()
    result = command("restore", str(BACKUP))
    assert result.exit_code == 1
    assert str(BACKUP) in result.output
    assert files() == before


def test_the_database_is_not_restored_from_itself(live):
    assert "live database itself" in command("restore", str(LIVE)).output


@pytest.mark.parametrize("content", [None, b"\xff" * 9000])
def test_a_database_that_is_gone_or_ruined_is_restored(content):
    released_database(BACKUP)
    if content:
        LIVE.write_bytes(content)
    assert command("restore", str(BACKUP)).exit_code == 0
    assert dump(LIVE) == dump(BACKUP)
    assert [kept.read_bytes() for kept in Path().glob("*.replaced-*")] == ([content] if content else [])


@pytest.mark.parametrize("ruined", [False, True])
def test_nothing_is_restored_while_the_database_is_open(live, ruined, monkeypatch):
    monkeypatch.setattr("bot.store.running.BRIEF_USE", 0)
    released_database(BACKUP)
    with closing(sqlite3.connect(LIVE)) as bot:
        bot.executescript("UPDATE games SET round = round + 1")
        if ruined:
            killed_after(f"open('{LIVE}', 'r+b', 0).write(bytes(100))")
        result = command("restore", str(BACKUP))
    assert result.exit_code == 1
    assert "Stop the bot" in result.output
    assert set(Path().glob("*.db")) == {LIVE, BACKUP}


def test_a_plain_copy_is_restored_with_the_moves_in_its_log(live):
    shutil.copy(LIVE, BACKUP)
    killed_after(f"plain = sqlite3.connect('{BACKUP}'); plain.executescript('UPDATE games SET round = 5')")
    assert command("restore", str(BACKUP)).exit_code == 0
    assert sql(LIVE, "SELECT DISTINCT round FROM games") == [(5,)]


def test_postgres_is_pointed_to_its_own_tools():
    result = command("restore", str(BACKUP), DATABASE_URL="postgresql://rail@127.0.0.1/rail")
    assert result.exit_code == 1
    assert "pg_restore" in result.output


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_every_file_that_holds_games_is_private_even_if_it_was_not(live):
    def open_to_others():
        return [path.name for path in Path().iterdir() if path.stat().st_mode & 0o077]

    with closing(sqlite3.connect(LIVE)) as earlier_release:
        earlier_release.execute("SELECT id FROM games").fetchall()
        for path in Path().iterdir():
            path.chmod(0o644)
        assert len(open_to_others()) == 3
        command("migrate")
        assert open_to_others() == []
    LIVE.chmod(0o644)
    for arguments in (("backup", "backup.db"), ("restore", "backup.db"), ("copy", "sqlite:///copy.db")):
        assert command(*arguments).exit_code == 0
    assert open_to_others() == []
