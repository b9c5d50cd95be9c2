"""A cup's CSV files and workbook."""

import csv
import io
from dataclasses import replace
from random import Random

import pytest
from openpyxl import load_workbook

from bot.features.cups.logic import export
from bot.features.cups.values import Format
from tests.support.cup_club import Club
from tests.support.paper_cups import crowned, planned, run

NOT_TEXT = ["=1+1", "+1", "-2", "@SUM(A1)", "007", "1/2", "TRUE", "March 4", "＝1"]


@pytest.mark.parametrize("name", NOT_TEXT)
def test_a_csv_marks_a_name_that_would_not_be_read_as_text(name):
    assert export.as_text(name) == f"'{name}"


def test_a_csv_leaves_other_names_alone_but_for_a_formula_inside():
    names = "Player 12", "Mark", "Zoë", "a;=1"
    assert [*map(export.as_text, names)] == ["Player 12", "Mark", "Zoë", "a;'=1"]


@pytest.mark.parametrize(
    "name", [*NOT_TEXT, "{=1}", "https://example.com", "#N/A", "<r>&</r>", "<r>", "a;=1", "さくら 🚂", "'a"]
)
def test_a_workbook_holds_any_name_exactly_and_as_text(name):
    cup = planned(Format.SWISS, 2)
    cup.entrants[1] = replace(cup.entrants[1], name=name)
    cell = load_workbook(io.BytesIO(export.as_workbook(export.sheets(cup))))["standings"]["B2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)


@pytest.mark.parametrize("format", Format)
def test_the_workbook_has_what_the_csv_files_have_with_numbers_as_numbers(format):
    sheets = export.sheets(crowned(run(planned(format, 11), Random(1), 0.1)))
    book = load_workbook(io.BytesIO(export.as_workbook(sheets)))
    assert book.sheetnames == ["standings", "results"]
    for sheet in sheets:
        rows = csv.reader(io.StringIO(export.as_csv(sheet).decode("utf-8-sig")))
        typed = [tuple(float(cell) if cell[:1].isdigit() else cell or None for cell in row) for row in rows]
        assert [*book[sheet.name].values] == typed


async def test_the_command_gives_a_workbook_from_the_sign_ups_on(server):
    club = await Club(server, 2).open()
    _csv, workbook = (await club.organiser.say("rail-cup export")).files
    assert [*load_workbook(io.BytesIO(workbook))["standings"].values] == [("name",), ("Ada",), ("Ben",)]
