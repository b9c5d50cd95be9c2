"""The examples on the library's page run, and give what it says."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rules import VARIANTS

PAGE = (Path(__file__).parents[1] / "docs/library.md").read_text("utf-8")


def block(language):
    (found,) = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return found


def test_its_sessions_print_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGE, {}, "", "", 0))
    assert (failed, attempted) == (0, PAGE.count(">>> "))
    assert (tmp_path / "ada.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_its_player_plays_legal_games(tmp_path, variant):
    assert len(block("python").splitlines()) <= 20
    (tmp_path / "greedy.py").write_text(block("python"))
    _program, *arguments = block("sh").split()
    command = [sys.executable, "-m", "bot", *arguments, "--variant", variant]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "mean difference" in done.stdout, done.stderr
