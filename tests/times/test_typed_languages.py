"""What is typed in another language reads as its English."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.panel.tile_words import tiles_described
from bot.model.errors import Refused
from bot.times import reading
from bot.times.durations import read_pace
from bot.times.zones import zone_label, zones_like
from bot.words.vocabulary import LANGUAGES
from rules.tiles import drawable_tiles
from tests.support.readers import READERS

"""A Wednesday, at 16:00 in Paris."""


# An option and its English; then what anyone may type for it, or with "de:" someone whose language is German.
SAME = """
pace 3m = 3 Minuten | ３分 | 3 minutos | 3 minuti | 3 Min.
pace 8h = 8時間 | 8 Std. | 8 heures | 8 horas | 8 ore
pace 36h = 1 jour 12 h | 1 Tag und 12 Stunden | 1日12時間 | 1,5 Tage | un dia y medio | 1日半 | 1 Tag 12 hours
pace 90m = 1時間半 | une heure et demie | hora y media | un’ora e mezza | 1 Stunde 30
pace 30m = eine halbe Stunde | media hora | mezz'ora | half an hour
pace 30m = une demi-heure | 三十分 | 半時間 | 1/2 hour | thirty minutes | dreißig Minuten
pace 15m = a quarter of an hour | eine Viertelstunde | un quart d'heure | un cuarto de hora | un quarto d'ora
pace 45m = three quarters of an hour | eine Dreiviertelstunde | trois quarts d'heure | tres cuartos de hora
pace 150m = two and a half hours | 2 1/2 hours | zweieinhalb Stunden | dos horas y media | 二時間半
pace 21m = twenty-one minutes | vingt et une minutes | veintiún minutos | ventuno minuti | 二十一分
pace 12h = half a day | ein halber Tag | une demi-journée | medio día | mezza giornata | 半日
pace 1 week = 一週間 | eine Woche | 1 sem. | una settimana
pace none = aus | なし | aucun | ninguno | nessuno | ohne Uhr | illimite
start in 20m = in 20 Minuten | dans 20 min | dentro de 20 minutos | tra 20 minuti | 20分後 | 20 Minuten
start in 20 hours = 20 Stunden | 20時間後 | dans 20h | en:20h
start 20:00 = 20 Uhr | um 8 Uhr abends | à 20h | fr:20h
start 20:00 = fr:20 heures | a las 8 de la tarde | alle ore 20 | 20時から
start 20:30 = 20.30 Uhr | 20 Uhr 30 | 午後8時半
start 20:30 = ２０時３０分 | ce soir 8h30 | a las 8 y media de la noche | stasera alle 8:30
start tomorrow 9am = morgen 9 Uhr | demain à 9h | manana a las 9 de la mañana
start tomorrow 9am = domani alle 09:00 | 明日の朝9時 | à 9h
start fri 8pm = Fr. 20 Uhr | übermorgen 20:00 | vendredi prochain 20h
start fri 8pm = el viernes a las 20 | 金曜20時 | 12月25日(金) 20時
start fri 8am = am Freitag 8am | de:25.12. 8 Uhr | fr:25/12 8h | ja:12/25 8時 | en:25/12 8am
start tue 20:00 = es:mar 20:00 | martedì alle 20
start sun noon = 日曜日の正午 | dimanche midi | Sonntag Mittag
start 2 Jan 8pm = 2. Januar um 20 Uhr | de:2.1. 20:00
start 2 Jan 8pm = it:2/1 20:00 | 2027年1月2日 20:00 | 2 de enero de 2027 a las 20:00
start tomorrow 8pm Tokyo = morgen 20 Uhr Tokio | 明日20時 東京
start tomorrow 8pm Tokyo = 日本時間 明日20時 | demain 20h UTC+9 | tomorrow 8pm 日本
start 8pm El Salvador = a las 20 El Salvador
start 8pm Berlin = 20 Uhr München | 20:00 MEZ
start 8pm London = 8pm London time | 8pm in London | 20 Uhr Londoner Zeit | 20h heure de Londres
start 8pm London = 20:00 hora de Londres | alle 20 ora di Londra | ロンドン時間20時 | 2026-12-23T20:00+00:00
start 8pm New York = 8pm ET | 8pm Eastern Time
start 19:45 = quarter to eight tonight | Viertel vor acht abends | 20h moins le quart | 20時15分前
start 19:45 = las ocho menos cuarto de la tarde | alle otto meno un quarto di sera | seven forty-five pm
start 19:30 = half past seven pm | heute Abend um halb acht | sept heures et demie du soir | 今夜七時半
start 2 Jan 8pm = the 2nd at 8pm | am zweiten Januar um 20 Uhr | le 2 à 20h | el 2 a las 20 | 一月二日20時
start 1 Jan 8pm = next week friday 8pm | nächste Woche Freitag 20 Uhr | 来週の金曜20時 | in 9 days at 8pm
start when full = wenn voll | une fois complet | 満席になったら
away 3 Jan = bis 3. Januar | 1月3日まで | jusqu’au 3 janv.
away 3 Jan = hasta el 3 de enero | fino al 3 gennaio | bis zum 3.1.
away 3 Jan = de:3.1 | de:03.01.27 | fr:3/1 | ja:1/3 | ja:2027/01/03 | bis Sonntag, 3. Januar | ０１月０３日
away 1 Jan = jusqu'au 1er janvier | hasta el 1º de enero | fino al primo gennaio
away 20 Mar = es:20 mar | bis 20. Maerz | 20 marz
away 20 Jan = until the 20th | bis zum 20. | jusqu'au 20 | hasta el 20 | fino al 20 | 20日まで | 二十日まで
away 5 days = für 5 Tage | 5日間 | pendant 5 jours | in 5 Tagen | 5 dias
away mon 9am = bis Montag 9 Uhr | jusqu'à lundi 9h | 月曜の9時まで
away off = aus | なし | zurück | de retour
day yesterday = gestern | hier | ayer | ieri | 昨日
day 2 days ago = vorgestern | 一昨日 | vor 2 Tagen | il y a 2 jours | hace 2 días | 2 giorni fa | 2日前
day 1 Feb = de:1.2. | es:1/2 | ja:2/1 | 2月1日 | 1er fevrier
day friday = letzten Freitag | vendredi dernier | venerdi scorso
quiet 22:00-07:00 = 22時から7時 | 22時〜7時まで
quiet 22:00-07:00 = 午後10時から午前7時 | 22 bis 7 Uhr | von 10 Uhr abends bis 7 Uhr morgens
quiet 22:00-07:00 = de 22h à 7h | entre 22 h et 7 h | de las 22 a las 7 | dalle 22 alle 7 | 22 Uhr - 07 Uhr
quiet 22:30-07:15 = 22時半から7時15分 | de 22h30 à 7h15 | 22.30 bis 7.15 Uhr
quiet 0:00-8:00 = de minuit à 8h | 0時から8時
quiet off = aus | オフ | désactivé
timezone Berlin = München | Muenchen | munchen | Deutschland | Allemagne | ドイツ
timezone Tokyo = 東京 | 大阪 | 日本時間 | Giappone | Japon
timezone Central European Time = Mitteleuropäische Zeit | heure d'Europe centrale | 中央ヨーロッパ時間
timezone Rome = it:Roma | Milano | ﾛｰﾏ
tile straight highway north = gerade Straße Nord | GERADE STRASSE NORDEN
tile straight highway north = route droite nord | carretera recta norte | 直線道路 北
tile railway curve north west = Schiene Kurve oben links | de:Kurve Schiene N W
tile railway curve north west = virage rail nord-ouest | 線路のカーブ北西
tile straight station railway east = gerader Bahnhof, Schiene nach Osten
tile straight station railway east = estacion recta, ferrocarril al este | 直線駅 線路が東
side east = Osten | de:O | rechts | à droite | derecha | 東
side west = fr:O | ovest | 左
"""


def cases():
    for line in SAME.strip().splitlines():
        first, _, others = line.partition(" = ")
        yield *first.split(" ", 1), others.split(" | ")


@pytest.mark.parametrize(("option", "english", "others"), [*cases()])
def test_it_reads_as_its_english_whatever_the_persons_language(option, english, others):
    read, wrong = READERS[option], []
    meant = read(english)
    assert meant != []
    for typed in (english, *others):
        only, _, rest = typed.partition(":")
        for code, text in [(only, rest)] if only in LANGUAGES else ((code, typed) for code in LANGUAGES):
            try:
                found = read(text, language=LANGUAGES[code])
            except Refused as refusal:
                found = refusal
            if found != meant:
                wrong.append((code, text, found))
    assert wrong == []


@pytest.mark.parametrize(
    ("option", "code", "typed", "why"),
    [
        ("pace", "en", "30 Sekunden", '"30 Sekunden" is out of range'),
        ("pace", "de", "3 Monate", '"3 Monate" is not a length'),
        ("start", "fr", "aujourd'hui 9h", "in the past"),
        ("start", "de", "morgen", "needs a time of day"),
        ("start", "de", "bis 20 Uhr", "not a time to start"),
        ("away", "de", "ab Freitag", "not a date"),
        ("day", "it", "tra 3 giorni", "not come yet"),
        ("quiet", "de", "11 bis 7 Uhr", "23:00-07:00 or 11:00-19:00"),
        ("timezone", "en", "España", "Europe/Madrid .* or Atlantic/Canary"),
    ],
)
def test_what_is_in_doubt_is_refused_and_quoted_as_typed(option, code, typed, why):
    with pytest.raises(Refused, match=why):
        READERS[option](typed, language=LANGUAGES[code])


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_each_tile_is_found_by_its_name(language):
    for name in {tile.name for tile in drawable_tiles()}:
        assert {tile.name for tile in tiles_described(language.say(name), language)} == {name}


def test_zones_are_suggested_and_named_in_the_persons_language():
    german, japanese = LANGUAGES["de"], LANGUAGES["ja"]
    assert zones_like("", german)[0] == zones_like("deutschl", german)[0] == "Europe/Berlin"
    assert german.say(zone_label("Europe/Rome")) == "Europe/Rome (Rom, Italien)"
    assert japanese.say(zone_label(zones_like("東京", japanese)[0])) == "Asia/Tokyo (東京、日本)"


def test_no_other_language_is_loaded_for_ones_own(monkeypatch):
    monkeypatch.delattr(reading, "other_languages")
    assert read_pace("3 Minuten", LANGUAGES["de"]) == read_pace("3m", LANGUAGES["de"])
    assert READERS["start"]("20 Uhr München", language=LANGUAGES["de"]) == READERS["start"]("8pm Berlin")


PIECES = [
    *"0139.:/- 月日時半一ıİſ²",
    "12",
    "2027",
    " Uhr",
    "h",
    " mar ",
    " à ",
    "bis ",
    "am",
    "nacht",
    "後",
    "(",
    "ß",
]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.sampled_from([*LANGUAGES.values()]))
def test_any_text_is_read_or_refused(text, language):
    for read in READERS.values():
        with suppress(Refused):
            read(text, language=language)
