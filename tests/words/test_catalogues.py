"""Each catalogue is complete, and keeps what a sentence needs in order to work."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po

from bot.chat.languages import LANGUAGES
from bot.words.catalogue import FOLDER, NAMES, code_of
from render.lettering import drawable
from rules.phrases import _, _n
from tests.support.pseudo_language import CODES, ROOT, extracted


@pytest.fixture(scope="module", params=CODES)
def catalogue(request):
    with (FOLDER / f"{request.param}.po").open("rb") as file:
        found = read_po(file, abort_invalid=True)
    assert str(found.locale) == request.param
    return found


def pairs(catalogue):
    """English and translation, form by form. A language with one form has the plural."""
    for message in catalogue:
        if message.pluralizable:
            one, many = message.id
            for form, said in enumerate(message.string):
                yield one if form == 0 and len(message.string) > 1 else many, said
        elif message.id:
            yield message.id, message.string


def places(text):
    return {(name, form) for _text, name, form, _conversion in Formatter().parse(text) if name}


def markup(text):
    commands = sorted(
        re.findall(r"/rail[-a-z]*(?= |`)(?: host)?(?: [-a-z]+(?=[ `]))?", " ".join(re.findall("`.*?`", text)))
    )
    return commands, text.count("**") % 2, text.count("`") % 2


def test_the_five_languages_are_there_by_their_own_names():
    assert {"Deutsch", "Español", "Français", "Italiano", "日本語"} <= {*NAMES.values()}


def test_extraction_finds_every_marked_sentence():
    sources = (path for package in ("bot", "render", "rules") for path in (ROOT / package).rglob("*.py"))
    calls = [
        node
        for path in sources
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "_n")
    ]
    marked = {c.args[0].value if c.func.id == "_" else (c.args[0].value, c.args[1].value) for c in calls}
    assert marked == extracted()


def test_it_has_every_sentence_and_no_other(catalogue):
    assert {message.id for message in catalogue if message.id} == extracted(), "Run `make words`."
    assert [english for english, said in pairs(catalogue) if not said] == []
    assert [message.id for message in catalogue if message.id and message.fuzzy] == []


def test_its_plurals_are_the_languages_own(catalogue):
    plural = get_plural(catalogue.locale)
    assert (catalogue.num_plurals, catalogue.plural_expr) == (plural.num_plurals, plural.plural_expr)
    assert {len(m.string) for m in catalogue if m.pluralizable} == {plural.num_plurals}


def test_a_translation_has_the_same_places_and_commands(catalogue):
    count = {("count", ""), ("count", ",")}  # "One game" may say it in a word.
    assert [
        said for english, said in pairs(catalogue) if places(english) - count != places(said) - count
    ] == []
    assert [m.id for m in catalogue if m.pluralizable and places(m.id[-1]) != places(m.string[-1])] == []
    assert [said for english, said in pairs(catalogue) if markup(english) != markup(said)] == []


@pytest.mark.parametrize(
    ("locale", "code"),
    [("es-419", "es"), ("es-ES", "es"), ("de", "de"), ("en-GB", "en"), ("pt-BR", "en"), ("", "en")],
)
def test_a_regional_form_takes_its_language(locale, code):
    assert code_of(locale) == code


@pytest.mark.parametrize("code", CODES)
def test_a_missing_sentence_is_english(code):
    say = LANGUAGES[code].say
    assert say(_("Not there, {name}.", name="Ada")) == "Not there, Ada."
    assert [say(_n("{count} yak", "{count} yaks", count)) for count in (1, 2)] == ["1 yak", "2 yaks"]


def test_the_fonts_have_every_letter_of_it(catalogue):
    letters = {letter for _english, said in pairs(catalogue) for letter in said if letter.isalpha()}
    assert [letter for letter in letters if not drawable(letter, "")] == []
