"""A feature is its folder and one registration."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PLAY = """
import asyncio, simcord
import bot
from tests.support.server import ChatServer, new_bot

async def main():
    env = simcord.Env(new_bot(1), settle_timeout=180)
    await env.start()
    server = ChatServer(env)
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    await ada.play_out(ben)
    await ada.confirm("forget-me", "Forget me")
    await server.tick()
    print(bot.__file__, *(command.name for command in server.bot.tree.get_commands()), sep="\\n")
    print(server.post("Results").text)
    await server.close()
    await env.shutdown()
    env.raise_errors()

asyncio.run(main())
"""


def test_without_the_cups_the_rest_starts_and_plays_a_game(tmp_path, clean_settings):
    shutil.copytree(ROOT / "bot", tmp_path / "bot", ignore=shutil.ignore_patterns("cups", "*.npz"))
    registry = tmp_path / "bot/features/__init__.py"
    registry.write_text(registry.read_text().replace('    "cups",\n', ""))
    program = f"import sys; sys.path.insert(1, {str(ROOT)!r})\n{PLAY}"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("Traceback")) == (0, 0), done.stderr
    assert str(tmp_path) in done.stdout
    assert "rail-cup" not in done.stdout
    assert "Results" in done.stdout
