"""The folders of what each release stored, oldest first."""

from pathlib import Path

RELEASES = sorted(path.parent for path in (Path(__file__).parents[1] / "released").glob("*/surface.txt"))
