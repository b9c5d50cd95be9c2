"""The translations: one `.po` file for each language, compiled in memory in place of a build step."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from itertools import takewhile
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent / "catalogues"
ENGLISH = "en"


def _own_name(path: Path) -> str:
    """A language's name for itself, from its catalogue's header. Babel would load a megabyte for it."""
    with path.open(encoding="utf-8") as file:
        return read_po(takewhile(lambda line: not line.startswith("#:"), file)).language_team


NAMES = {ENGLISH: "English"} | {path.stem: _own_name(path) for path in sorted(FOLDER.glob("*.po"))}
"""Each language's name for itself, by its code."""


def code_of(locale: str) -> str:
    """The code of our language for a locale. es-419 is es, and one that we lack is English."""
    region = locale.replace("-", "_")
    return next((code for code in (region, region.partition("_")[0]) if code in NAMES), ENGLISH)


@cache
def translations(code: str) -> NullTranslations:
    """A language's sentences. One that is missing, or marked fuzzy, stays English."""
    if code == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def compile_all() -> None:
    for code in NAMES:
        translations(code)
