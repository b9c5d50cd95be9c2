import datetime
import pickle
import re
from gettext import NullTranslations
from io import BytesIO
from random import Random

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.support import Translations
from PIL import ImageDraw

import render
from render.language import ENGLISH, Language
from render.odds import dice_odds
from render.seat import seat_board
from rules import VARIANTS, Draw, Longest, RulesError, Space, Tile
from rules.menu import menu
from rules.phrases import _, _n, all_of, any_of, commas, joined
from tests.support.play import random_turns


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
    assert str(phrase) == ENGLISH.say(phrase) == Language("en").say(phrase) == english and hash(
        phrase
    ) == hash(english)


def test_a_language_has_its_own_order_plurals_lists_and_numbers():
    language, phrase = pickle.loads(pickle.dumps((POLISH, won(3, "Ada", "Ben"))))
    assert language == POLISH and language.say(phrase) == "3 gry wygrywa Ada i Ben."
    assert POLISH.say(won(12000, "Ada")) == "12\u00a0000 gier wygrywa Ada."


@pytest.mark.parametrize("locale", ["de", "es", "fr"])
def test_a_list_with_commas_has_no_conjunction_in_any_language(locale):
    assert Language(locale).say(commas("abc")) == "a, b, c"


def test_only_plain_text_is_escaped():
    assert ENGLISH.say(won(2, "Ada", "Ben"), str.upper) == "ADA and BEN won 2 games."


def test_a_phrase_is_frozen():
    with pytest.raises(AttributeError):
        won(1).template = ""


def test_ordinals_and_dates():
    assert " ".join(map(ENGLISH.ordinal, (1, 2, 3, 4, 11, 22, 113))) == "1st 2nd 3rd 4th 11th 22nd 113th"
    day = datetime.date(2026, 9, 5)
    assert (ENGLISH.date(day), POLISH.date(day)) == ("5 Sep 2026", "5 wrz 2026")


class Shouting(NullTranslations):
    """Every marked word in capitals, so that a small letter is a word that nobody marked."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[a-z]", lambda found: found[1] or found[0].upper(), message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def shouting(locale):
    return Shouting()


SHOUTING = Language("ja", shouting)
"""Japanese lists and dates have no small letters either."""


def unmarked(text):
    return re.findall(r"[a-z]{2,}", re.sub("volcano|meteor [NESW]|shield", "", text))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_word_in_a_picture_and_its_alt_text_is_translated(variant, monkeypatch):
    drawn = []

    def note(pen, at, text, *args, draw=ImageDraw.ImageDraw.text, **kwargs):
        drawn.append(text)
        draw(pen, at, text, *args, **kwargs)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", note)
    turns, day, said = random_turns(variant, 2), datetime.date(2026, 9, 5), {"language": SHOUTING}
    sheets = [render.Sheet("山", turns[-1].board, 1, seat, _("left")) for seat in range(1, 8)]
    pictures = [
        render.panel(turns[1].rewound(), title="山", total=3, labelled={Space(1): ()}, **said),
        render.panel(turns[1].rewound(), title="山", total=3, choices=turns[1].moves[-1:], **said),
        dice_odds(variant, **said),
        seat_board(sheets[0], variant, 2, **said),
        render.panel(turns[1], title=_("Hint"), total=1, suggested_from=0, **said),
        *render.round_sheets(variant, 1, turns[0].roll, sheets, **said),
        *render.round_sheets(variant, 7, None, sheets, **said),
        render.final_board(sheets[0], variant, Longest.CLASSIC, **said),
        render.replay(turns[:1], title="A", longest=Longest.CLASSIC, **said),
        render.score_chart([(day, variant.name, 1)] * 3, title="A", **said),
        render.daily_card(title="A", day=day, score=2, rank=1, players=2, streak=1, expert=9, **said),
    ]
    texts = [render.describe_turn(turn.rewound(keep), **said) for turn in turns for keep in (0, 3)]
    texts += [render.describe_board(turns[-1].board, variant, **said), *(picture.alt for picture in pictures)]
    assert drawn and not unmarked(" ".join(drawn + texts))


def test_one_languages_picture_is_not_served_to_another():
    turn = random_turns(VARIANTS["base"], 2)[0]
    english, other, again = (
        render.panel(turn, title="A", total=1, language=language).data
        for language in (ENGLISH, SHOUTING, ENGLISH)
    )
    assert english == again != other


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_word_of_the_rules_is_translated(variant):
    source, phrases = Random(0), [variant.title, *variant.summary, *variant.rulings]
    for played in random_turns(variant, 4):
        turn = played.rewound(source.randrange(len(played.moves)))
        groups = menu(turn).values()
        phrases += [turn.unfinished(), *(words for group in groups for words in (group.title, group.prompt))]
        for option in (option for group in groups for option in group.options[:20]):
            phrases += [
                option.move.in_words(),
                *(words for e in option.effects for words in (e.label(), e.warning())),
            ]
        for _try in range(150):
            try:
                turn.play(Draw(Space(source.randrange(49)), source.choice(render.emoji_tiles())))
            except RulesError as error:
                phrases += [error.phrase, error.rule]
    assert not unmarked(SHOUTING.say(joined(" ", phrases)))
