"""`demo`: the real bot in a browser, with a simulated Discord around it."""

import asyncio
import os
import signal
import socket
import tempfile
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.logs import start_logging
from bot.cli.output import fail, settings_or_fail
from bot.wiped_disks import HOSTS


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="On loopback; 0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    language: Annotated[str, typer.Option(help="Such as de, es, fr, it or ja.")] = "en",
) -> None:
    """Play in your browser, with no Discord account. Nothing is kept afterwards."""
    if not find_spec("simcord"):
        fail('The demo needs one more package. In the project\'s folder, run: pip install ".[demo]"')
    from bot.words.catalogue import NAMES, code_of

    code = code_of(language := language.strip().lower())
    if not language.startswith(code):
        fail(f"There is no language {language}. Choose from {', '.join(NAMES)}.")
    start_logging(level="ERROR")
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        os.environ.update(DATABASE_URL=f"sqlite:///{Path(folder, 'demo.db')}", SHARD_COUNT="1", SHARD_IDS="0")
        board = _free_port()
        os.environ.update(PUBLIC_URL=f"http://127.0.0.1:{board}", PORT=str(board), LISTEN_HOST="127.0.0.1")
        for marker in (marker for host in HOSTS for marker in host.markers):
            os.environ.pop(marker, None)  # The demo keeps nothing, so any disk will do.
        settings_or_fail()
        asyncio.run(_serve(port, browser, code))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


async def _serve(port: int, browser: bool, language: str) -> None:
    from simcord import SetupError

    from bot.demo.table import table

    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        async with table(port, language) as url:
            typer.echo(f"Play at {url}\nCtrl+C stops the demo.")
            if browser:
                await asyncio.to_thread(webbrowser.open, url)
            await stop.wait()
    except (OSError, SetupError) as error:
        fail(f"The demo cannot start: {error}")
