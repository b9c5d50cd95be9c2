"""A cup as files: its standings and results as CSV, and its games' records."""

import asyncio
import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.host.cups.standings import standings
from bot.host.games import Games
from bot.host.replay import record_of
from bot.model.cups import Cup
from bot.model.errors import Damaged
from bot.model.game import AnyGame

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(rf"[\W\d_]|(true|false)$|({_MONTH})[a-z]*\W*\d", re.IGNORECASE)
"""What a spreadsheet could take for a formula, a number, a truth value or a date."""
_FORMULA_INSIDE = re.compile(r"""([;,])(?=[\s"]*[=+\-@])""")
"""Where the list separator is another, a spreadsheet splits a line even inside quotes."""


def as_text(name: str) -> str:
    name = _FORMULA_INSIDE.sub(r"\1'", name)
    return f"'{name}" if _NOT_TEXT.match(name) else name


def _csv(heading: str, rows: Iterable[Sequence[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = StringIO()
    csv.writer(text).writerows([heading.split(), *rows])
    return text.getvalue().encode("utf-8-sig")


def standings_csv(cup: Cup) -> bytes:
    if not cup.starters:
        return _csv("name", ([as_text(entrant.called)] for entrant in cup.active))
    return _csv(
        "place name seed group games points opponents_points total errors best status",
        (
            (
                *(place, as_text(row.entrant.called), row.entrant.seed, row.entrant.group or "", row.played),
                *(row.points, row.opponents, row.total, row.errors, row.best),
                "champion" if row.entrant.number == cup.champion else row.entrant.out,
            )
            for place, row in enumerate(standings(cup), 1)
        ),
    )


def results_csv(cup: Cup) -> bytes:
    return _csv(
        "stage match game name result score errors corrected",
        (
            (
                *(match.stage, match.number, match.game_id or "", as_text(cup.entrants[side.player].called)),
                *(side.outcome, side.score, side.errors, "yes" if match.corrected else ""),
            )
            for match in cup.matches
            if match.decided
            for side in match.sides
        ),
    )


async def records_zip(games: Games, cup: Cup) -> bytes | None:
    """Those of the stages that are over."""
    file, played = BytesIO(), [match for match in cup.matches if match.game_id and match.decided]
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for match in played:
            game = await games.load(match.game_id or 0)
            await asyncio.to_thread(_add, archive, f"stage-{match.stage}/game-{game.id}.txt", game)
    return file.getvalue() if played else None


def _add(archive: ZipFile, name: str, game: AnyGame) -> None:
    with suppress(Damaged):
        if (record := record_of(game)).rolls:
            archive.writestr(name, str(record))
