"""A cup as files: its standings and results as CSV and as a workbook, and its games' records."""

import asyncio
import csv
import re
from contextlib import suppress
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook

from bot.features.cups.logic.accounts import Remark, accounts
from bot.features.cups.logic.standings import standings
from bot.features.cups.values import Cup
from bot.host.games import Games
from bot.host.replay import record_of
from bot.model.errors import Damaged
from bot.model.game import AnyGame

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(rf"[\W\d_]|(true|false)$|({_MONTH})[a-z]*\W*\d", re.IGNORECASE)
"""What a spreadsheet could take for a formula, a number, a truth value or a date."""
_FORMULA_INSIDE = re.compile(r"""([;,])(?=[\s"]*[=+\-@])""")
"""Where the list separator is another, a spreadsheet splits a line even inside quotes."""


class Sheet(NamedTuple):
    name: str
    columns: list[str]
    rows: list[tuple[str | float | None, ...]]


def sheets(cup: Cup) -> list[Sheet]:
    """Return the standings, and the results if there are any yet."""
    results = _results(cup)
    return [_standings(cup), results] if results.rows else [_standings(cup)]


def _standings(cup: Cup) -> Sheet:
    if not cup.starters:
        return Sheet("standings", ["name"], [(entrant.called,) for entrant in cup.active])
    columns = "place name seed group games points opponents_points total errors best status mean"
    return Sheet(
        "standings",
        columns.split(),
        [
            (
                *(place, row.entrant.called, row.entrant.seed, row.entrant.group or None, row.played),
                *(row.points, row.opponents, row.total, row.errors, row.best),
                "champion" if row.medal == 1 else row.entrant.out or None,
                round(row.mean, 2),
            )
            for place, row in enumerate(standings(cup), 1)
        ],
    )


def _results(cup: Cup) -> Sheet:
    columns = "stage match game name result score errors corrected"
    return Sheet(
        "results",
        columns.split(),
        [
            (
                *(account.stage, account.number, account.game_id, part.entrant.called),
                *(part.outcome, part.score or 0, part.errors),
                "yes" if account.remark == Remark.CORRECTED else None,
            )
            for account in accounts(cup)
            if account.decided
            for part in account.parts
        ],
    )


def as_text(name: str) -> str:
    """Add the apostrophes that keep a spreadsheet from reading a CSV's cell as anything but text."""
    name = _FORMULA_INSIDE.sub(r"\1'", name)
    return f"'{name}" if _NOT_TEXT.match(name) else name


def as_csv(sheet: Sheet) -> bytes:
    """Write one sheet, with the byte-order mark by which Excel knows UTF-8."""
    text = StringIO()
    rows = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in sheet.rows)
    csv.writer(text).writerows([sheet.columns, *rows])
    return text.getvalue().encode("utf-8-sig")


def as_workbook(contents: list[Sheet]) -> bytes:
    """Write an Excel workbook. Its cells have types, so it opens alike in any language."""
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for sheet in contents:
            page = book.add_worksheet(sheet.name)
            page.write_row(0, 0, sheet.columns, bold)
            page.freeze_panes(1, 0)
            for row, cells in enumerate(sheet.rows, 1):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str) and cell.startswith("<r>"):
                        # XlsxWriter would take this for its own XML. In pieces, it is escaped.
                        page.write_rich_string(row, column, cell[0], cell[1], cell[2:], text)
                    elif isinstance(cell, str):
                        page.write_string(row, column, str(cell), text)
                    elif cell is not None:
                        page.write_number(row, column, cell)
            page.autofit()
    return file.getvalue()


async def records_zip(games: Games, cup: Cup) -> bytes | None:
    """Zip the records of the stages that are over. None if there are none."""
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
