"""Stats and history."""

from datetime import UTC, datetime

import render
from bot.chat.buttons import MAIN, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.posts.results import FIRST_GAME, score_parts
from bot.chat.posts.rounds import ABSENCES
from bot.chat.text import (
    bold,
    dotted,
    game_name,
    lines,
    ordinal,
    paragraphs,
    person,
    small,
    spaced,
    variant_title,
)
from bot.features.seasons.logic.history import History
from bot.features.seasons.values.leaderboards import Listing
from bot.model.results import Forfeit, Result, Tally
from render.language import Language
from rules import VARIANTS
from rules.phrases import Phrase, _, _n, commas


def stats(
    language: Language,
    name: str,
    tallies: list[Tally],
    latest: list[Result],
    ratings: Listing | None,
    *,
    own: bool,
) -> Message:
    """Someone's totals by variant, and a chart of their scores. `ratings` is None outside a server."""
    who, in_server = person(name), ratings is not None
    if not tallies:
        if not own:
            none = _("{player} has not finished a game in this server yet.", player=who)
        elif in_server:
            none = _("You have not finished a game in this server yet.")
        else:
            none = _("You have not finished a game yet.")
        return Message(spaced(none, _("Stats begin with the first.")), [FIRST_GAME] if own else [])
    counts = commas(_counts(sum(tally.games for tally in tallies), sum(tally.wins for tally in tallies)))
    if in_server:
        heading = _("**{player}** in this server: {counts}.", player=who, counts=counts)
    else:
        heading = _("**{player}**: {counts}.", player=who, counts=counts)
    scores = [
        (datetime.fromtimestamp(result.finished_at, UTC).date(), result.variant, result.total)
        for result in reversed(latest)
        if result.whole and not (result.voided or result.struck) and result.variant in VARIANTS
    ]
    chart = render.score_chart(scores, title=name, language=language) if len(scores) > 1 else None
    text = paragraphs(lines(heading, _rating(ratings)), *map(_tally, tallies))
    rows = [[Button(_("Leaderboard"), tap("leaderboard"))]] if in_server else []
    return Message(rows=rows).add(_("Stats"), text, chart)


def _rating(ratings: Listing | None) -> str:
    if ratings is None:
        return small(_("Each server has its own ratings. Ask there for yours."))
    if not ratings.own:
        return _("No rating here.")
    return _(
        "Rating **{rating}**, {place} of {players:,}.",
        rating=ratings.own.total,
        place=ordinal(ratings.own.place),
        players=ratings.length,
    )


def _counts(games: int, wins: int) -> tuple[Phrase, Phrase]:
    return _n("{count:,} game", "{count:,} games", games), _n("{count:,} win", "{count:,} wins", wins)


def _tally(tally: Tally) -> Phrase:
    headline = dotted(
        bold(variant_title(tally.variant)),
        *_counts(tally.games, tally.wins),
        None if tally.best is None else _("best **{total}**", total=tally.best),
        None if tally.mean is None else _("mean {mean:.1f}", mean=tally.mean),
    )
    if tally.mean is None:
        return lines(headline, _("> No mean yet: that takes a board played in every round."))
    return lines(headline, _("> On average: {parts}", parts=score_parts(tally.parts, tally.variant, ".1f")))


def _place_or_kind(result: Result) -> Phrase | None:
    if result.forfeit == Forfeit.GUEST:
        return None
    if result.players > 1:
        return _("{place} of {players}", place=ordinal(result.place), players=result.players)
    if result.day is not None:
        return _("daily")
    return _("same dice") if result.kind.traits.dice_known else _("solo")


def result_line(result: Result) -> Phrase:
    return dotted(
        bold(game_name(result.game_id)),
        f"<t:{result.finished_at}:d>",
        variant_title(result.variant),
        bold(result.total),
        _place_or_kind(result),
        _("won") if result.won else ABSENCES[result.forfeit],
        bold(_("void")) if result.voided else _("rated") if result.rated else None,
        bold(_("score struck")) if result.struck else None,
    )


def history(found: History) -> Message:
    if not found.results:
        return Message(
            _("You have not finished a game here yet. Finished games are listed here."), [FIRST_GAME]
        )

    rows = in_rows([Button(game_name(r.game_id), tap("past", r.game_id)) for r in found.results])
    if found.pages > 1:
        newer = Button(_("Newer"), tap("history", found.page - 1), MAIN, found.page > 0)
        rows.append(
            [newer, Button(_("Older"), tap("history", found.page + 1), MAIN, found.page + 1 < found.pages)]
        )
    title = _("Your games · page {page} of {pages}", page=found.page + 1, pages=found.pages)
    return Message(rows=rows).add(title, lines(*map(result_line, found.results)))
