"""The daily's screens: a player's card, a server's post, and the choice of a past day."""

import render
from bot.chat.buttons import Button, tap
from bot.chat.forms import MOST_OPTIONS, Form, Select, TextBox
from bot.chat.game_status import PLAY_DAILY
from bot.chat.message import Message
from bot.chat.text import bold, day_in_words, dotted, lines, ordinal, paragraphs, person, placed, spaced
from bot.features.deals.logic.daily import Card
from bot.features.deals.logic.daily_post import DailyPost
from bot.features.deals.screens.buttons import REMIND_ME
from bot.features.deals.values import DailyEntry
from bot.features.seasons.screens.leaderboard import LEADERBOARD
from bot.host.ranking import standings
from bot.host.replay import variant_of
from bot.model.errors import Wanted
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


def server_post(language: Language, post: DailyPost) -> Message:
    """A server's post for one day. A list with nobody on it is left out."""
    title = dotted(_("The daily"), day_in_words(post.day))
    message = Message(rows=[[PLAY_DAILY, REMIND_ME, LEADERBOARD]])
    text = paragraphs(
        _("Today's dice are ready: the same for everyone, one attempt each."), *_finishers(post)
    )
    if not (winner := post.winner):
        return message.add(title, text)
    (best,) = standings(winner)
    sheet = render.Sheet(post.podium[0].name, best.board, best.score.total, 1, _("yesterday's best"))
    picture = render.final_board(sheet, variant_of(winner), Longest(winner.longest), language)
    podium = lines(bold(_("Yesterday's podium")), *daily_places(post.podium))
    return message.add(title, paragraphs(text, podium), picture)


def _finishers(post: DailyPost) -> list[Phrase]:
    named = [dotted(spaced("✅", person(name)), _streak(days)) for name, days in post.finishers]
    more = post.finished - len(named)
    rest = _n("and {count} more", "and {count} more", more) if more else None
    heading = bold(_n("{count:,} person has played", "{count:,} people have played", post.finished))
    return [lines(heading, *named, rest)] if named else []


def _streak(days: int) -> Phrase:
    return _n("{count}-day streak", "{count}-day streak", days)


def past_dailies(latest: int) -> Message:
    days = {date_of(day).isoformat(): day_in_words(day) for day in range(latest, latest - MOST_OPTIONS, -1)}
    return Message(
        _("Play the dice of a past daily. It counts in no streak or leaderboard."),
        [[Button(_("An earlier day"), tap("ask-day")), PLAY_DAILY]],
        selects=(Select(_("Choose a day"), tap("pick-day"), days),),
    )


def day_form() -> Form:
    box = TextBox(_("Which day?"), Wanted.PAST_DAY.value, note=_("Such as yesterday, 3 March or 2026-03-03"))
    return Form(_("Past dailies"), tap("typed-day"), (box,))


def daily_places(entries: list[DailyEntry]) -> list[Phrase]:
    return [
        placed(place, entry.name, entry.total) for entry, place in zip(entries, places(entries), strict=True)
    ]


def result_line(card: Card) -> Phrase:
    rank = _("{place} of {players:,} so far", place=ordinal(card.rank), players=card.players)
    return dotted(
        rank if card.ranked else _("Finished too late to rank"),
        _streak(card.streak),
        None if card.expert is None else _("the expert scores {total}", total=card.expert),
    )
