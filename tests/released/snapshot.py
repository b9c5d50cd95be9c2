"""Keeps what a release stores and offers: `python -m tests.released.snapshot VERSION`."""

import asyncio
import inspect
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import discord

import rules
from bot.chat.routing import TAPS
from bot.features.deals.logic import daily
from bot.host import preferences
from bot.host.lobby import opening
from bot.host.replay import record_of
from bot.model.levels import Level
from bot.model.options import Options
from bot.model.preferences import Notify
from bot.store.migrate import migrate
from tests.released import club
from tests.support.commands import challenge_menu, rail, rail_admin, rail_cup
from tests.support.harness import ADA, BEN, CY, Harness


def surface():
    """One line for each thing that a player or a program may rely on."""
    found = [f"rules.{name}" for name in rules.__all__] + [f"menu {challenge_menu.name}"]
    for verb, handler in TAPS.items():
        _, *parameters = inspect.signature(handler).parameters.values()
        found.append(f"button {verb}({', '.join(p.annotation.__name__ for p in parameters)})")
    for command in (*rail.walk_commands(), *rail_admin.walk_commands(), *rail_cup.walk_commands()):
        if isinstance(command, discord.app_commands.Command):
            name = f"/{command.qualified_name}"
            found.append(f"{name} needs [{', '.join(p.name for p in command.parameters if p.required)}]")
            for option in command.parameters:
                found.append(f"{name} {option.name}: {option.type.name}")
                found += [f"{name} {option.name}={choice.value}" for choice in option.choices]
    return sorted(found)


async def fill(harness):
    await migrate(harness.games.store)
    await harness.play_out(await harness.table(ADA, BEN), ADA, BEN)
    for variant in ("lava", "meteor"):
        game = await harness.table(ADA, BEN, variant=variant, longest="revisit")
        for _ in range(3):
            await harness.play_round(game, ADA, BEN)
        await harness.draft(ADA, game)
    await harness.play_round((await opening.start_solo(harness.games, CY, Options(), Level.EASY)).id, CY)
    await harness.play_round(await daily.attempt(harness.games, BEN), BEN)
    await opening.open_lobby(harness.games, CY, Options())
    await preferences.set_notify(harness.games, ADA, Notify.DM, "22-7", "Tokyo")
    ids = [*range(1, 6)]
    for variant in ("rivers", "lakes"):
        ids.append(await harness.table(ADA, BEN, variant=variant, hints=True))
        await harness.play_round(ids[-1], ADA, BEN)
        await harness.draft(ADA, ids[-1])
    await club.fill(harness)
    games = [await harness.games.load(id) for id in ids]
    await harness.close()
    return games


def scores(record):
    return [record.score(seat).total for seat in range(len(record.names))]


def main(version):
    folder = Path(__file__).with_name(version)
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        games = asyncio.run(fill(Harness(f"sqlite:///{scratch}/games.db")))
        with closing(sqlite3.connect(f"{scratch}/games.db")) as database:
            (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n")
    kept = [
        {
            "id": game.id,
            "record": str(record_of(game)),
            "scores": scores(record_of(game)),
            "drafts": [seat.draft for seat in game.seats],
        }
        for game in games
    ]
    (folder / "games.json").write_text(json.dumps(kept, indent=1) + "\n")
    (folder / "surface.txt").write_text("\n".join(surface()) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
