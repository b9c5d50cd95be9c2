"""Stats, the leaderboard and history."""

from datetime import UTC, datetime

import render
from bot.chat.buttons import MAIN, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.screens.daily import daily_places
from bot.chat.screens.rounds import ABSENCES
from bot.chat.text import counted, dotted, lines, ordinal, person, place_sign, variant_title
from bot.host.results.ranking import ROUNDS_TO_COUNT
from bot.host.results.ratings import rating
from bot.host.results.standings import History, Leaderboard
from bot.store.models import Kind, Result
from bot.store.standings import Tally
from rules import VARIANTS

_FIRST_GAME = [[Button("Play solo", tap("solo"), MAIN), Button("Play the daily", tap("daily"))]]


def stats(name: str, tallies: list[Tally], latest: list[Result], *, own: bool, in_server: bool) -> Message:
    where = " in this server" * in_server
    if not tallies:
        who = "You have" if own else f"{person(name)} has"
        return Message(
            f"{who} not finished a game{where} yet. Stats begin with the first.", _FIRST_GAME * own
        )
    played = counted(sum(tally.games for tally in tallies), "game")
    won = counted(sum(tally.wins for tally in tallies), "win")
    text = "\n\n".join([f"**{person(name)}**{where}: {played}, {won}.", *map(_tally, tallies)])
    scores = [
        (datetime.fromtimestamp(r.finished_at, UTC).date(), r.variant, r.total)
        for r in reversed(latest)
        if r.whole
    ]
    return Message().add("Stats", text, render.score_chart(scores, title=name) if scores else None)


def _tally(tally: Tally) -> str:
    award = VARIANTS[tally.variant].award_name.lower() if tally.variant in VARIANTS else ""
    parts = (
        f"{award if part == 'expansion' else part} {'−' * (part == 'errors' and mean > 0)}{mean:.1f}"
        for part, mean in tally.parts.items()
        if award or part != "expansion"
    )
    headline = dotted(
        f"**{variant_title(tally.variant)}**",
        counted(tally.games, "game"),
        counted(tally.wins, "win"),
        None if tally.best is None else f"best **{tally.best}**",
        None if tally.mean is None else f"mean {tally.mean:.1f}",
    )
    if tally.mean is None:
        return f"{headline}\n> No mean yet: that takes a board played in every round."
    return f"{headline}\n> On average: {dotted(*parts)}"


def leaderboard(board: Leaderboard) -> Message:
    ratings = [rating(member) for member in board.rated]
    rated = (
        dotted(
            f"{place_sign(ratings.index(points) + 1)} {person(member.name)}",
            f"**{points}**",
            f"{counted(member.wins, 'win')} in {member.games}",
        )
        for member, points in zip(board.rated, ratings, strict=True)
    )
    unrated = f"None yet. A game without hints is rated once two people have played {ROUNDS_TO_COUNT} rounds."
    blocks = [
        ("Ratings", lines(*rated, "-# Wins in rated games." if board.rated else None) or unrated),
        ("Today's daily", lines(*daily_places(board.daily)) or "Nobody here has finished it yet."),
    ]
    for variant, bests in board.bests.items():
        totals = [total for _, total in bests]
        if places := [f"{place_sign(totals.index(n) + 1)} {person(name)} · **{n}**" for name, n in bests]:
            blocks.append((f"Best scores: {variant_title(variant)}", lines(*places)))
    if not any(board.bests.values()):
        blocks.append(("Best scores", "None yet. Any game played through without hints counts."))
    text = "\n\n".join(f"**{heading}**\n{body}" for heading, body in blocks)
    return Message(rows=[[Button("Play today's daily", tap("daily"), MAIN)]]).add("Leaderboard", text)


def history(found: History) -> Message:
    if not found.results:
        return Message("You have not finished a game here yet. Finished games are listed here.", _FIRST_GAME)

    def line(result: Result) -> str:
        alone = "daily" if result.kind == Kind.DAILY else "solo"
        return dotted(
            f"**Game {result.game_id}**",
            f"<t:{result.finished_at}:d>",
            variant_title(result.variant),
            f"**{result.total}**",
            f"{ordinal(result.place)} of {result.players}" if result.players > 1 else alone,
            "won" if result.won else ABSENCES[result.forfeit],
            "rated" if result.rated else None,
        )

    rows = in_rows([Button(f"Game {r.game_id}", tap("past", r.game_id)) for r in found.results])
    if found.pages > 1:
        newer = Button("Newer", tap("history", found.page - 1), MAIN, found.page > 0)
        rows.append(
            [newer, Button("Older", tap("history", found.page + 1), MAIN, found.page + 1 < found.pages)]
        )
    title = f"Your games · page {found.page + 1} of {found.pages}"
    return Message(rows=rows).add(title, lines(*map(line, found.results)))
