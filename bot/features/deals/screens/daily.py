"""What others see of the daily: a card that spoils nothing, and yesterday's podium."""

import render
from bot.chat.game_status import PLAY_DAILY
from bot.chat.message import Message
from bot.chat.text import bold, day_in_words, dotted, lines, ordinal, paragraphs, placed
from bot.features.deals.logic.daily import Card
from bot.features.deals.values import DailyEntry
from bot.host.ranking import standings
from bot.host.replay import variant_of
from bot.model.game import GameView
from bot.model.numbers import date_of
from render.language import Language
from rules import Longest
from rules.game import places
from rules.phrases import Phrase, _, _n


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


def result_line(card: Card) -> Phrase:
    rank = _("{place} of {players:,} so far", place=ordinal(card.rank), players=card.players)
    return dotted(
        rank if card.ranked else _("Finished too late to rank"),
        _n("{count}-day streak", "{count}-day streak", card.streak),
        None if card.expert is None else _("the expert scores {total}", total=card.expert),
    )
