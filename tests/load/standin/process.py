"""The bot as a host runs it: the Procfile's command, in a process that can be signalled and measured."""

import asyncio
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import mkstemp

from bot.settings import Settings
from tests.load.standin.server import TOKEN

ROOT = Path(__file__).parents[3]
_SETTINGS = {name.upper() for name in Settings.model_fields}
_LONGEST_START, _LONGEST_STOP = 60, 30


def procfile_command():
    return shlex.split((ROOT / "Procfile").read_text().removeprefix("worker:"))


class BotProcess:
    """Starts at once, in `folder`, where no .env file of the developer's can reach it."""

    def __init__(self, discord, folder, *, token=TOKEN, command=None, **settings):
        self.discord = discord
        environment = {name: value for name, value in os.environ.items() if name.upper() not in _SETTINGS}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling at every start would double its length.
        environment |= settings | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": f"{Path(__file__).parent / 'site'}{os.pathsep}{ROOT}",
            "STAND_IN": f"{discord.address} {discord.clock.start} {discord.clock.speed} {token}",
        }
        log, name = mkstemp(".log", "bot-", folder)
        self._log = Path(name)
        self._process = subprocess.Popen(
            command or procfile_command(),
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        os.close(log)
        self.pid = self._process.pid

    async def __aenter__(self):
        try:
            return await self.ready()
        except BaseException:
            self.kill()
            raise

    async def __aexit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log.read_text()

    @property
    def running(self):
        return self._process.poll() is None

    async def ready(self):
        async with asyncio.timeout(_LONGEST_START):
            while not self.discord.gateway.of(self.pid):
                if not self.running:
                    raise RuntimeError(f"The bot did not start:\n{self.log}")
                await asyncio.sleep(0.02)
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._gone(killed=True)

    async def stop(self):
        """Send SIGTERM, and give the exit code."""
        self.discord.interactions.stopping.add(self.pid)
        self._process.send_signal(signal.SIGTERM)
        return await self.exit_code()

    async def exit_code(self):
        """One that outlasts Heroku's patience is killed, as it would be there."""
        try:
            code = await asyncio.to_thread(self._process.wait, _LONGEST_STOP)
        except subprocess.TimeoutExpired:
            self.kill()
            return self._process.returncode
        self._gone(killed=False)
        return code

    def _gone(self, *, killed):
        self.discord.gateway.forget(self.pid)
        self.discord.interactions.abandon(self.pid, killed=killed)
