"""Stats, the leaderboard and history."""

from datetime import UTC, datetime

import render
from bot.chat.buttons import MAIN, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.screens.daily import PLAY_DAILY, daily_places, placed
from bot.chat.screens.results import FIRST_GAME, score_parts
from bot.chat.screens.rounds import ABSENCES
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
from bot.host.results.ranking import ROUNDS_TO_COUNT
from bot.host.results.ratings import rating
from bot.host.results.standings import History, Leaderboard
from bot.model.results import Result, Tally
from render.language import Language
from rules import VARIANTS
from rules.phrases import Phrase, _, _n, commas


def stats(
    language: Language, name: str, tallies: list[Tally], latest: list[Result], *, own: bool, in_server: bool
) -> Message:
    who = person(name)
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
        if result.whole and result.variant in VARIANTS
    ]
    chart = render.score_chart(scores, title=name, language=language) if scores else None
    return Message().add(_("Stats"), paragraphs(heading, *map(_tally, tallies)), chart)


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


def leaderboard(board: Leaderboard) -> Message:
    ratings = [(member.name, rating(member)) for member in board.rated]
    rated = [
        dotted(
            line, _n("{count:,} win in {games}", "{count:,} wins in {games}", member.wins, games=member.games)
        )
        for member, line in zip(board.rated, _ranked(ratings), strict=True)
    ]
    unrated = _(
        "None yet. A game without hints is rated once two people have played {rounds} rounds.",
        rounds=ROUNDS_TO_COUNT,
    )
    bests = [
        lines(bold(_("Best scores: {variant}", variant=variant_title(variant))), *_ranked(scores))
        for variant, scores in board.bests.items()
        if scores
    ]
    text = paragraphs(
        lines(bold(_("Ratings")), *rated, small(_("Wins in rated games.")) if rated else unrated),
        lines(
            bold(_("Today's daily")), *daily_places(board.daily) or [_("Nobody here has finished it yet.")]
        ),
        *bests
        or [lines(bold(_("Best scores")), _("None yet. Any game played through without hints counts."))],
    )
    return Message(rows=[[PLAY_DAILY]]).add(_("Leaderboard"), text)


def _ranked(best_first: list[tuple[str, int]]) -> list[Phrase]:
    figures = [points for _name, points in best_first]
    return [placed(figures.index(points) + 1, name, points) for name, points in best_first]


def history(found: History) -> Message:
    if not found.results:
        return Message(
            _("You have not finished a game here yet. Finished games are listed here."), [FIRST_GAME]
        )

    def line(result: Result) -> Phrase:
        place = _("{place} of {players}", place=ordinal(result.place), players=result.players)
        return dotted(
            bold(game_name(result.game_id)),
            f"<t:{result.finished_at}:d>",
            variant_title(result.variant),
            bold(result.total),
            place if result.players > 1 else _("solo") if result.day is None else _("daily"),
            _("won") if result.won else ABSENCES[result.forfeit],
            _("rated") if result.rated else None,
        )

    rows = in_rows([Button(game_name(r.game_id), tap("past", r.game_id)) for r in found.results])
    if found.pages > 1:
        newer = Button(_("Newer"), tap("history", found.page - 1), MAIN, found.page > 0)
        rows.append(
            [newer, Button(_("Older"), tap("history", found.page + 1), MAIN, found.page + 1 < found.pages)]
        )
    title = _("Your games · page {page} of {pages}", page=found.page + 1, pages=found.pages)
    return Message(rows=rows).add(title, lines(*map(line, found.results)))
