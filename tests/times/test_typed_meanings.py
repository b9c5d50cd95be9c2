"""A typed time is read as the one moment that it can mean, or else it is a question that can be answered."""

import re
from datetime import date, datetime, timedelta
from functools import partial
from itertools import product
from random import Random

import pytest
from babel import Locale
from num2words import num2words

from bot.model.errors import Unclear
from bot.times import words
from bot.times.durations import read_duration, read_pace
from bot.times.moments import read_holiday_end, read_pause_end, read_start
from bot.times.past_days import read_past_day
from bot.times.quiet_hours import read_quiet_hours
from bot.times.zones import read_zone, zone_named
from bot.words.vocabulary import LANGUAGES

ZONE = "Europe/Paris"


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=zone_named(ZONE)).timestamp())


TODAY, NOW = date(2026, 12, 31), at("2026-12-31 10:00")
"""A Thursday morning."""


def start(text, code="en", now=NOW):
    return read_start(text, ZONE, now, LANGUAGES[code]).at


def asked(read, *arguments):
    with pytest.raises(Unclear) as caught:
        read(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("en", "tonight at 1", "2027-01-01 01:00"),
        ("ja", "今夜1時", "2027-01-01 01:00"),
        ("de", "heute Nacht um 4 Uhr", "2027-01-01 04:00"),
        ("en", "sat night 12:30", "2027-01-03 00:30"),
        ("fr", "demain soir 0h30", "2027-01-02 00:30"),
        ("es", "esta tarde a las 12:30", "2026-12-31 12:30"),
        ("ja", "明日の昼11時", "2027-01-01 11:00"),
        ("fr", "12h30", "2026-12-31 12:30"),
        ("en", "tonight at 1am", "2027-01-01 01:00"),
        ("en", "sat night at 8pm", "2027-01-02 20:00"),
        ("de", "Samstagabend 20 Uhr", "2027-01-02 20:00"),
        ("en", "8pm London time", "2026-12-31 21:00"),
        ("ja", "1月2日(土)20時", "2027-01-02 20:00"),
        ("en", "in two hours", "2026-12-31 12:00"),
        ("de", "fünf Minuten", "2026-12-31 10:05"),
        ("ja", "三十分", "2026-12-31 10:30"),
        ("fr", "dans un quart d'heure", "2026-12-31 10:15"),
        ("en", "tonight at 1 in the morning", "2027-01-01 01:00"),
        ("en", "today at 8", "2026-12-31 20:00"),
        ("es", "esta madrugada a las 3", "2027-01-01 03:00"),
        ("de", "12 Uhr am Freitag", "2027-01-01 12:00"),
        ("de", "8 am fri", "2027-01-01 08:00"),
        ("de", "20:00 am 3.1.", "2027-01-03 20:00"),
        ("it", "dalle 18 venerdì", "2027-01-01 18:00"),
        ("ja", "今夜25時", "2027-01-01 01:00"),
        ("fr", "2h", "2026-12-31 12:00"),
    ],
)
def test_one_meaning_is_acted_on(code, typed, meant):
    assert start(typed, code) == at(meant)


@pytest.mark.parametrize(
    ("code", "typed", "meanings"),
    [
        ("en", "sat 3 Jan 8pm", ["2027-01-02 20:00", "2027-01-03 20:00"]),
        ("ja", "1月3日(土)20時", ["2027-01-02 20:00", "2027-01-03 20:00"]),
        ("en", "tomorrow sat 8pm", ["2027-01-01 20:00", "2027-01-02 20:00"]),
        ("en", "8 o'clock", ["2026-12-31 20:00", "2027-01-01 08:00"]),
        ("es", "a las 8 en punto", ["2026-12-31 20:00", "2027-01-01 08:00"]),
        ("de", "8 Uhr", ["2026-12-31 20:00", "2027-01-01 08:00"]),
        ("de", "heute 8 Uhr", ["2026-12-31 20:00"]),
        ("ja", "明日3時", ["2027-01-01 03:00", "2027-01-01 15:00"]),
        ("en", "tonight at 5", ["2026-12-31 17:00", "2027-01-01 05:00"]),
        ("de", "Samstag 2 Uhr nachts", ["2027-01-02 02:00", "2027-01-03 02:00"]),
        ("en", "sat morning 8pm", ["2027-01-02 08:00", "2027-01-02 20:00"]),
        ("fr", "9h", ["2026-12-31 19:00", "2027-01-01 09:00"]),
        ("en", "2/1 8pm", ["2027-01-02 20:00"]),
        ("en", "8 to 10pm", ["2026-12-31 21:52"]),
        ("es", "20:00 España", ["2026-12-31 20:00", "2026-12-31 21:00"]),
        ("en", "15", ["2026-12-31 10:15", "2026-12-31 15:00", "2027-01-01 01:00", "2027-01-15 10:00"]),
        ("en", "this morning at 9", []),
        ("fr", "20h et", []),
    ],
)
def test_any_doubt_is_a_question_with_the_meanings(code, typed, meanings):
    assert [start(each.text) for each in asked(start, typed, code).meanings] == [*map(at, meanings)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tonight at 1", "2027-01-01 01:00"),
        ("thu night at 1", "2027-01-01 01:00"),
        ("tonight at 8", "2027-01-01 20:00"),
        ("tonight at midnight", "2027-01-02 00:00"),
    ],
)
def test_just_after_midnight_the_night_is_still_going_on(typed, meant):
    assert start(typed, now=at("2027-01-01 00:30")) == at(meant)


@pytest.mark.parametrize("now", ["2026-10-23 12:00", "2027-03-26 12:00"])
def test_a_time_that_the_clocks_repeat_or_skip_is_a_question(now):
    first, second = asked(start, "sun 2:30am", "en", at(now)).meanings
    assert start(second.text, now=at(now)) - start(first.text, now=at(now)) == 3600
    assert first.label != second.label


def test_a_day_with_no_time_offers_its_hours():
    hours = asked(start, "tomorrow").choices
    assert [start(each.text) for each in hours] == [at(f"2027-01-01 {hour:02}:00") for hour in range(24)]


def test_a_holiday_until_an_evening_ends_at_its_hour_or_else_at_midnight():
    assert read_holiday_end("fri 8 in the evening", ZONE, NOW) == at("2027-01-01 20:00")
    assert read_holiday_end("friday night", ZONE, NOW) == at("2027-01-02 00:00")
    assert "needs a time" in asked(read_holiday_end, "friday morning", ZONE, NOW).reason


def test_a_pause_may_end_at_a_time_of_day_where_a_holiday_asks():
    assert read_pause_end("8pm", ZONE, NOW) == at("2026-12-31 20:00")
    assert read_pause_end("until friday", ZONE, NOW) == at("2027-01-02 00:00")
    assert read_pause_end("2 hours", "", NOW) == at("2026-12-31 12:00")
    assert "out of range" in asked(read_pause_end, "31 days", ZONE, NOW).reason
    assert "not a time" in asked(read_pause_end, "off", ZONE, NOW).reason
    assert len(asked(read_holiday_end, "8pm", ZONE, NOW).meanings) == 1


# For each language: how a phrase is put together, its words for today and tomorrow, and for each part of the
# day the hours that its speakers would take in only one way. Those from 24 are after midnight.
PHRASES = {
    "en": ("{day} {part} at {hour}:{minute:02}", "this", "tomorrow"),
    "de": ("{day} {part} um {hour}:{minute:02} Uhr", "heute", "morgen"),
    "fr": ("{day} {part} à {hour}h{minute:02}", "aujourd'hui", "demain"),
    "es": ("{day} {part} a las {hour}:{minute:02}", "hoy", "mañana"),
    "it": ("{day} {part} alle {hour}:{minute:02}", "oggi", "domani"),
    "ja": ("{day}の{part}{hour}時{minute}分", "今日", "明日"),
}
PARTS = {
    "en": {"morning": (1, 11), "afternoon": (12, 18), "evening": (16, 24), "night": (18, 27)},
    "de": {"früh": (3, 11), "Morgen": (3, 11), "Vormittag": (8, 12), "Mittag": (11, 14)}
    | {"Nachmittag": (12, 18), "Abend": (16, 24), "Nacht": (21, 29)},
    "fr": {"matin": (1, 11), "après-midi": (12, 18), "soir": (16, 25), "dans la nuit": (22, 29)},
    "es": {"de madrugada": (1, 6), "por la mañana": (5, 11), "al mediodía": (12, 15)}
    | {"por la tarde": (12, 21), "por la noche": (19, 27)},
    "it": {"mattina": (4, 11), "pomeriggio": (12, 18), "sera": (17, 24), "notte": (22, 29)},
    "ja": {"朝": (3, 11), "午前": (1, 11), "昼": (10, 15), "午後": (12, 23), "夕方": (15, 19)}
    | {"夜": (18, 27), "深夜": (23, 28)},
}


def days_in(code):
    """Each name for a day, and how many days ahead it is. Today's own weekday has a test of its own."""
    _form, today, tomorrow = PHRASES[code]
    weekdays = Locale(code).days["format"]["wide"]
    ahead = {weekdays[(TODAY.weekday() + days) % 7]: days for days in range(1, 7)}
    return {today: 0, tomorrow: 1} | ahead


def outcome(typed, code):
    """The moment that is acted on, or None."""
    try:
        return start(typed, code)
    except Unclear:
        return None


@pytest.mark.parametrize(("code", "part"), [(code, part) for code in PARTS for part in PARTS[code]])
def test_every_day_part_of_the_day_and_hour(code, part):
    """An hour of the part is read exactly. Any other is a question, or that hour at the edge of the part."""
    first, last = PARTS[code][part]
    wrong = []
    for (day, ahead), hour, minute in product(days_in(code).items(), range(24), (0, 30)):
        if (day, part) == ("hoy", "de madrugada"):
            continue
        typed = PHRASES[code][0].format(day=day, part=part, hour=hour, minute=minute)
        midnight = at(str(TODAY + timedelta(ahead)))
        hours = range(hour % 12, 36, 12) if hour <= 12 else [hour]
        moments = {each: midnight + each * 3600 + minute * 60 for each in hours}
        plain = [moment for each, moment in moments.items() if first <= each <= last]
        near = [moment for each, moment in moments.items() if first - 5 <= each <= last + 5]
        allowed = plain if plain and hour else [None, *near]
        if (found := outcome(typed, code)) not in [each if each and each > NOW else None for each in allowed]:
            wrong.append((typed, found))
    assert wrong == []


@pytest.mark.parametrize("code", PHRASES)
def test_every_day_and_hour_with_no_part_of_the_day(code):
    """From 13 it is read. Up to 12 it is read as it is written, or it is a question that offers that."""
    for (day, ahead), hour in product([*days_in(code).items()][1:], range(24)):
        typed = PHRASES[code][0].format(day=day, part="", hour=hour, minute=15)
        written = at(f"{TODAY + timedelta(ahead)} {hour:02}:15")
        if hour > 12 or outcome(typed, code):
            assert start(typed, code) == written, typed
        else:
            assert written in [start(each.text) for each in asked(start, typed, code).meanings], typed


def test_todays_weekday_is_today_until_the_time_has_passed():
    assert start("thursday evening at 8") == at("2026-12-31 20:00")
    assert start("thursday morning at 8") == at("2027-01-07 08:00")


@pytest.mark.parametrize(
    ("code", "unit"),
    {
        "en": " minutes",
        "de": " Minuten",
        "fr": " minutes",
        "es": " minutos",
        "it": " minuti",
        "ja": "分",
    }.items(),
)
def test_every_number_in_words(code, unit):
    for number in range(1, 101):
        assert read_duration(num2words(number, lang=code) + unit, LANGUAGES[code]) == number * 60


READERS = [
    read_pace,
    read_quiet_hours,
    read_zone,
    partial(read_past_day, today=TODAY),
    *(partial(read, zone=ZONE, now=NOW) for read in (read_start, read_holiday_end, read_pause_end)),
]
NUMBERS = (
    "0",
    "1",
    "3",
    "8",
    "12",
    "20",
    "24",
    "31",
    "8:30",
    "3/1",
    "2.1.",
    "2027",
    "99999999999",
    "-",
    "+2",
)
NONSENSE = ("xqz", "ещё", "猫", "🚂 x", "not", "nicht")


def junk(code, source):
    lists = [LANGUAGES[code].say(each) for name, each in vars(words).items() if name.isupper()]
    known = [word.partition("=")[0] for each in lists for word in each.split("|")]
    pools = [known, NUMBERS, NUMBERS, [*Locale(code).days["format"]["wide"].values()]]
    return [source.choice(source.choice(pools)) for _ in range(source.randint(1, 5))]


@pytest.mark.parametrize("code", LANGUAGES)
def test_junk_is_read_or_is_a_question_whose_every_answer_reads(code):
    source, language = Random(code), LANGUAGES[code]
    answered = set()
    for _ in range(150):
        typed = source.choice((" ", " ", "")).join(junk(code, source))
        for read in READERS:
            try:
                read(typed, language=language)
            except Unclear as unclear:
                assert unclear.text == typed
                for answer in (*unclear.meanings, *unclear.choices):
                    if (read, answer.text) not in answered:
                        answered.add((read, answer.text))
                        read(answer.text, language=language)
    assert len(answered) > 100


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_word_that_means_nothing_is_never_passed_over(code):
    source, language = Random(code), LANGUAGES[code]
    for _ in range(40):
        parts = junk(code, source)
        parts.insert(source.randint(0, len(parts)), source.choice(NONSENSE))
        for read in READERS:
            with pytest.raises(Unclear):
                read(" ".join(parts), language=language)


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])
def test_a_question_quotes_only_what_was_typed_and_has_no_am_or_pm(code):
    source, language = Random(code), LANGUAGES[code]
    for typed in ("8:30", "11:30-07:00", "12", *(" ".join(junk(code, source)) for _ in range(40))):
        for read in READERS:
            try:
                read(typed, language=language)
            except Unclear as unclear:
                labels = [each.label for each in (*unclear.meanings, *unclear.choices)]
                ours = " ".join(map(language.say, [unclear.reason, *labels]))
                ours = re.sub(rf'"{re.escape(typed[:40].strip())}[^"]*"', "", ours)
                assert not re.search(r"(?i)[0-9]\s?[ap]m\b|\b(hours|days|oclock|hourmark|until)\b", ours), (
                    ours
                )
