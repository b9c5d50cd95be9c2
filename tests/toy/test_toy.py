"""An expansion needs nothing outside its own module."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.browser import CHROMIUM

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
THEIR_WORDS = re.compile(r"(?i:lava|volcano|meteor|crater|\b(rivers?|lakes?|piers?)\b)|\b(Aim|Shield)\b")
FAST_ENGINE = ("bot/ai/engine/", "bot/ai/train/")
THEIR_OWN = ("rules/expansions/", "render/expansions/", "bot/words/", "rules/__init__.py", *FAST_ENGINE)


def test_a_toy_expansion_is_played_through_the_whole_bot():
    """In a process of its own, since commands list the variants when they are imported."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.toy.canals", "tests/toy/playing.py"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"{4 if CHROMIUM else 3} passed" in run.stdout


def test_only_their_own_modules_name_the_expansions():
    found = [
        f"{name}: {line.strip()}"
        for package in ("bot", "rules", "render")
        for path in (*(ROOT / package).rglob("*.py"), *(ROOT / package).glob("web/page/*"))
        if not (name := path.relative_to(ROOT).as_posix()).startswith(THEIR_OWN)
        for line in path.read_text("utf-8").splitlines()
        if THEIR_WORDS.search(line)
    ]
    assert not found
