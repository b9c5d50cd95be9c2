"""What others see of the daily: a card that spoils nothing, and yesterday's podium."""

import render
from bot.chat.buttons import MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.text import bold, day_in_words, dotted, lines, paragraphs, person, place_sign, spaced
from bot.host.play.daily import Card, date_of
from bot.host.replay import variant_of
from bot.host.results.ranking import standings
from bot.model.game import GameView
from bot.model.results import DailyEntry
from render.language import Language
from rules import Longest
from rules.game import places
from rules.phrases import Phrase, _

PLAY_DAILY = Button(_("Play today's daily"), tap("daily"), MAIN)


def shared_card(language: Language, card: Card, name: str) -> Message:
    picture = render.daily_card(
        title=name,
        day=date_of(card.day),
        score=card.total,
        rank=card.rank,
        players=card.players,
        streak=card.streak,
        expert=card.expert,
        language=language,
    )
    return Message(rows=[[PLAY_DAILY]]).add(picture=picture)


def daily_post(language: Language, day: int, podium: list[DailyEntry], winner: GameView | None) -> Message:
    title, message = dotted(_("The daily"), day_in_words(day)), Message(rows=[[PLAY_DAILY]])
    today = _("Today's dice are ready: the same for everyone, one attempt each.")
    if not winner:
        return message.add(title, lines(today, _("Nobody here finished yesterday's.")))
    (best,) = standings(winner)
    sheet = render.Sheet(podium[0].name, best.board, best.score.total, 1, _("yesterday's best"))
    picture = render.final_board(sheet, variant_of(winner), Longest(winner.longest), language)
    return message.add(
        title, paragraphs(today, lines(bold(_("Yesterday's podium")), *daily_places(podium))), picture
    )


def daily_places(entries: list[DailyEntry]) -> list[Phrase]:
    return [
        placed(place, entry.name, entry.total) for entry, place in zip(entries, places(entries), strict=True)
    ]


def placed(place: int, name: str, points: int) -> Phrase:
    return dotted(spaced(place_sign(place), person(name)), bold(points))
