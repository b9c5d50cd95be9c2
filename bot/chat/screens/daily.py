"""What others see of the daily: a card that spoils nothing, and yesterday's podium."""

import render
from bot.chat.buttons import MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.text import lines, person, place_sign
from bot.host.play.daily import Card, date_of
from bot.host.replay import variant_of
from bot.host.results.ranking import standings
from bot.store.models import Game
from bot.store.standings import Entry
from render.language import ENGLISH
from rules import Longest

_PLAY = Button("Play today's daily", tap("daily"), MAIN)


def shared_card(card: Card, name: str) -> Message:
    picture = render.daily_card(
        title=name,
        day=date_of(card.day),
        score=card.total,
        rank=card.rank,
        players=card.players,
        streak=card.streak,
        expert=card.expert,
    )
    return Message(rows=[[_PLAY]]).add(picture=picture)


def daily_post(day: int, podium: list[Entry], winner: Game | None) -> Message:
    title = f"The daily · {ENGLISH.date(date_of(day))}"
    today = "Today's dice are ready: the same for everyone, one attempt each."
    if not winner:
        return Message(rows=[[_PLAY]]).add(title, f"{today}\nNobody here finished yesterday's.")
    (best,) = standings(winner)
    sheet = render.Sheet(podium[0].name, best.board, best.score.total, 1, "yesterday's best")
    picture = render.final_board(sheet, variant_of(winner), Longest(winner.longest))
    text = lines(today, "\n**Yesterday's podium**", *daily_places(podium))
    return Message(rows=[[_PLAY]]).add(title, text, picture)


def daily_places(entries: list[Entry]) -> list[str]:
    """Those level on points and on errors share a place."""
    marks = [(entry.total, entry.errors) for entry in entries]
    return [
        f"{place_sign(marks.index(mark) + 1)} {person(entry.name)} · **{entry.total}**"
        for entry, mark in zip(entries, marks, strict=True)
    ]
