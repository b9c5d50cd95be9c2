import datetime
import pickle
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.support import Translations

from render.language import ENGLISH, Language
from rules import Space, Tile
from rules.phrases import _, _n, all_of, any_of, commas, joined


def polish(locale):
    catalogue, file = Catalog(locale), BytesIO()
    catalogue.add("{who} won {games}.", "{games} wygrywa {who}.")
    catalogue.add(("{count:,} game", "{count:,} games"), ("{count:,} gra", "{count:,} gry", "{count:,} gier"))
    write_mo(file, catalogue)
    return Translations(BytesIO(file.getvalue()))


POLISH = Language("pl", polish)


def won(count, *who):
    return _("{who} won {games}.", who=all_of(who), games=_n("{count:,} game", "{count:,} games", count))


@pytest.mark.parametrize(
    ("phrase", "english"),
    [
        (won(1, "Ada"), "Ada won 1 game."),
        (won(1200, "Ada", "{Ben}", "Cy"), "Ada, {Ben} and Cy won 1,200 games."),
        (_("{at} {tile} in game {id}", at=Space(0), tile=Tile("H.H."), id=1200), "A1 H.H. in game 1200"),
        (joined(" · ", [any_of("abc"), "", None, commas([0, 1, 2]), 0]), "a, b or c · 0, 1, 2 · 0"),
        (_("mean {mean:.1f}{none}", mean=2 / 3, none=all_of([])), "mean 0.7"),
    ],
)
def test_a_phrase_is_its_english(phrase, english):
    assert str(phrase) == ENGLISH.say(phrase) == english and hash(phrase) == hash(english)


def test_a_language_has_its_own_order_plurals_lists_and_numbers():
    language, phrase = pickle.loads(pickle.dumps((POLISH, won(3, "Ada", "Ben"))))
    assert language == POLISH and language.say(phrase) == "3 gry wygrywa Ada i Ben."
    assert POLISH.say(won(12000, "Ada")) == "12\u00a0000 gier wygrywa Ada."


def test_only_plain_text_is_escaped():
    assert ENGLISH.say(won(2, "Ada", "Ben"), str.upper) == "ADA and BEN won 2 games."


def test_a_phrase_is_frozen():
    with pytest.raises(AttributeError):
        won(1).template = ""


def test_ordinals_and_dates():
    assert " ".join(map(ENGLISH.ordinal, (1, 2, 3, 4, 11, 22, 113))) == "1st 2nd 3rd 4th 11th 22nd 113th"
    day = datetime.date(2026, 9, 5)
    assert (ENGLISH.date(day), POLISH.date(day)) == ("5 Sep 2026", "5 wrz 2026")
