"""The manual says what the product does."""

import re
from pathlib import Path

import pytest

from rules import VARIANTS, read_record
from tests.support.commands import rail, rail_admin, rail_cup

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_rules_page_has_every_rule_and_ruling(variant):
    page = " ".join(PAGES[ROOT / "docs/rules.md"].split())
    assert [line for line in (*variant.summary, *variant.rulings) if line not in page] == []


def test_the_sample_record_is_legal():
    (sample,) = re.findall(r"```record\n(.*?)```", PAGES[ROOT / "docs/notation.md"], re.DOTALL)
    assert read_record(sample).names == ("Ada", "Ben")


def test_every_command_is_in_the_manual():
    manual = "".join(PAGES.values())
    commands = [
        command.qualified_name for group in (rail, rail_admin, rail_cup) for command in group.walk_commands()
    ]
    assert [name for name in commands if f"/{name}" not in manual] == []


def test_every_link_to_a_heading_finds_it():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = [
        (page, *link) for page, text in PAGES.items() for link in re.findall(r"]\(([\w./]*)#([^)]+)\)", text)
    ]
    assert len(links) > 20
    assert [
        (page.name, file, anchor)
        for page, file, anchor in links
        if anchor not in anchors(page.parent / file if file else page)
    ] == []


def test_every_link_leads_somewhere():
    links = [
        (page, link) for page, text in PAGES.items() for link in re.findall(r'(?:]\(|src=")([^)"#]+)', text)
    ]
    assert (
        links
        and [link for page, link in links if "://" not in link and not (page.parent / link).exists()] == []
    )
