"""What someone who runs the bot meets at the command line."""

import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot.settings import load_settings
from tests.cli.commands import TOKEN, command, released_database

pytestmark = pytest.mark.usefixtures("clean_settings")


@pytest.mark.parametrize("token", ["", "my-client-secret"])
def test_without_a_token_it_says_how_to_get_one(token, tmp_path):
    result = command(DISCORD_TOKEN=token)
    assert result.exit_code == 1 and "Reset Token" in result.output and "make demo" in result.output
    assert "my-client-secret" not in result.output and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("env", "said"),
    [
        ({"DATABASE_URL": "mysql://a:hunter2@b/c"}, "DATABASE_URL cannot be read"),
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT"),
        ({"SHARD_COUNT": "0"}, "SHARD_COUNT must be"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "2"}, "shards from 0 to 1"),
        ({"PRIVACY_URL": "example.com/privacy"}, "PRIVACY_URL: Give a public address"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL: Give one of DEBUG"),
        ({"METRICS_PORT": "70000"}, "METRICS_PORT"),
        ({"PRIVACY_URL": "ftp://example.com/privacy"}, "PRIVACY_URL"),
        ({"PRIVACY_URL": "http://localhost/privacy"}, "PRIVACY_URL"),
        ({"PRIVACY_URL": "https://example.com/" + "é" * 100}, "512 characters"),
    ],
)
def test_bad_settings_are_named(env, said):
    for arguments in ((), ("doctor",)):
        result = command(*arguments, **env)
        assert result.exit_code == 1 and said in result.output and "hunter2" not in result.output


def test_settings_come_from_a_sloppy_env_file():
    lines = [
        f'DISCORD_TOKEN = "Bot {TOKEN}" ',
        "DATABASE_URL=",
        "SHARD_COUNT=8",
        "SHARD_IDS=[0, 4-6]",
        "PRIVACY_URL=<HTTPS://Example.com/our policy>",
        "OTHER=1",
    ]
    Path(".env").write_text("\r\n".join(lines), "utf-8-sig")
    settings = load_settings()
    assert (settings.token, settings.url, settings.shards) == (
        TOKEN,
        "sqlite:///railroad-ink.db",
        [0, 4, 5, 6],
    )
    assert settings.privacy_url == "https://example.com/our%20policy"
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('# Mine\n\n\nDATABASE_URL="postgres://a:hunter2@b/c\n', 4),
        ("A=1\r\nDATABASE_URL postgres://a:hunter2@b/c\r\n", 2),
        ("DATABASE_URL:postgres://a:hunter2@b/c?sslmode=require", 1),
        ("A=1\npostgres://a:hunter2@b/c", 2),
        ('DISCORD_TOKEN="a.b.c\nDATABASE_URL="postgres://a:hunter2@b/c"', 1),
        ("A=1\nB='x\nDATABASE_URL=postgres://a:hunter2@b/c\nC=y'", 2),
    ],
)
def test_a_line_of_the_env_file_that_cannot_be_read_is_an_error(text, line):
    Path(".env").write_bytes(text.encode())
    for name in ("doctor", "migrate"):
        result = command(name)
        assert result.exit_code == 1 and f"Line {line} of .env" in result.output
        assert "hunter2" not in result.output and not Path("railroad-ink.db").exists()


def test_the_example_env_file_and_other_programs_settings_can_be_read():
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    Path(".env").write_text(f'{example}\nexport KEY="two\nlines=="\nBARE\nmy.name=1 # note\n')
    assert load_settings().url == "sqlite:///railroad-ink.db"


def test_the_version_is_the_packages():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert command("--version").output == f"railroad-ink {project['version']}\n"


def test_a_backup_replaces_a_file_only_when_whole():
    command("migrate")
    assert command("backup", "kept/copy.db").exit_code == 0
    assert command("backup", "kept/copy.db").exit_code == 0
    assert "is a folder" in command("backup", "kept").output
    whole = Path("kept/copy.db").read_bytes()
    with Path("railroad-ink.db").open("r+b") as database:
        database.seek(4096)
        database.write(b"\xff" * 8192)
    failed = command("backup", "kept/copy.db")
    assert failed.exit_code == 1
    assert [file.read_bytes() for file in Path("kept").iterdir()] == [whole]


def test_doctor_finds_damage_in_any_page_of_an_earlier_releases_database():
    released_database("old.db")
    sound = command("doctor", "--backup", "old.db")
    assert sound.exit_code == 0 and "Schema: 0001" in sound.output and "finished" in sound.output
    whole = Path("old.db").read_bytes()
    for start in range(0, len(whole), 4096):
        Path("railroad-ink.db").write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
        assert command("doctor", DISCORD_TOKEN=TOKEN).exit_code == 1
        assert command("doctor", "--backup", "railroad-ink.db").exit_code == 1


@pytest.mark.parametrize("script", [None, "", "VACUUM", "CREATE TABLE notes (text)"])
def test_no_database_is_fine_for_a_first_start_but_is_no_backup_and_replaces_none(script):
    released_database("good.db")
    good = Path("good.db").read_bytes()
    if script is not None:
        with closing(sqlite3.connect("railroad-ink.db")) as database:
            database.executescript(script)
    first = command("doctor", DISCORD_TOKEN=TOKEN)
    assert first.exit_code == 0 and "There is no database yet" in first.output
    checked = command("doctor", "--backup", "railroad-ink.db")
    assert checked.exit_code == 1 and "is no backup" in checked.output
    assert command("backup", "good.db").exit_code == command("backup", "new.db").exit_code == 1
    command("migrate")
    assert "holds more games" in command("backup", "good.db").output
    assert Path("good.db").read_bytes() == good and not Path("new.db").exists()


def test_a_backup_does_not_replace_a_database_in_use():
    command("migrate")
    command("migrate", DATABASE_URL="sqlite:///other.db")
    other = sqlite3.connect("other.db")
    other.execute("SELECT * FROM games")
    assert "in use" in command("backup", "other.db").output
    other.close()


def test_doctor_migrate_backup_and_copy(tmp_path):
    before = command("doctor", DISCORD_TOKEN=TOKEN)
    assert before.exit_code == 0 and "none yet" in before.output and not list(tmp_path.iterdir())
    assert "no database at" in command("backup", "copy.db").output
    assert command("migrate").exit_code == 0
    after = command("doctor", DISCORD_TOKEN=TOKEN)
    assert "up to date" in after.output and TOKEN not in after.output
    assert command("doctor").exit_code == 1
    assert "live database itself" in command("backup", "railroad-ink.db").output
    assert command("backup", "backup.db").exit_code == 0
    assert "Copied 0 games" in command("copy", "sqlite:///copy.db").output
    for name in ("backup.db", "copy.db"):
        assert "up to date" in command("doctor", DATABASE_URL=f"'sqlite:///{name}'").output


def test_a_file_that_is_no_database_is_left_alone():
    Path("railroad-ink.db").write_text("my notes\n" * 100)
    for name in ("doctor", "migrate"):
        result = command(name, DISCORD_TOKEN=TOKEN)
        assert result.exit_code == 1 and "not a database" in result.output
    assert Path("railroad-ink.db").read_text() == "my notes\n" * 100


@pytest.mark.parametrize("arguments", [("doctor",), ("migrate",)])
def test_an_sqlite_that_is_too_old_is_named_before_anything_is_made(arguments, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    result = command(*arguments, DISCORD_TOKEN=TOKEN)
    assert result.exit_code == 1
    assert "has SQLite 3.34.1, and the bot needs 3.35" in result.output
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_the_bots_own_process_imports_no_large_library_that_it_does_not_use():
    script = "import sys, bot.cli, bot.client; bot.client.create_bot(); print(*sys.modules)"
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys; sys.path[0] = {str(root)!r}; {script}"]
    )
    assert not {b"numba", b"numpy", b"simcord", b"rich", b"charset_normalizer"} & set(
        loaded.split()
    ) and not list(Path().iterdir())
