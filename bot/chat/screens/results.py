"""The end of a game: the ranking, each part of each score, and the annotated boards."""

from dataclasses import replace

import render
from bot.chat.buttons import MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.screens.rounds import sheets_of, stand_in_line
from bot.chat.text import counted, dotted, game_title, lines, longest_in_words, name_of, names, ordinal
from bot.host.play.daily import Card
from bot.host.play.turns import Desk
from bot.host.replay import rounds_finished, rounds_played, variant_of
from bot.host.results.ranking import ROUNDS_TO_COUNT, Standing, contenders, standings
from bot.store.models import POSTED, Forfeit, Game, Kind, Status
from rules import Longest, Score, Variant

_ANNOTATED, _PODIUM, _AN_EMBED = 6, 3, 15
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_LESSON_OVER = (
    "**Tutorial complete.** This is how a board is scored, so that you can check it by eye: tokens mark the "
    "exits that a network joins, the gold and blue bands trace your longest highway and railway, and each "
    "× is an error.\nA real game has 7 rounds, and 45 is a good score."
)


def results(game: Game) -> Message:
    """The ranking comes last, since a chat opens at its foot."""
    ranked, message = standings(game), Message(rows=[after_game(game)])
    big = len(ranked) > _ANNOTATED
    if big:
        for picture in render.round_sheets(variant_of(game), game.round + 1, None, sheets_of(ranked)):
            message.add(picture=picture)
        message.rows[0].append(Button("My board", tap("open", game.id)))
    for standing in ranked[: _PODIUM if big else _ANNOTATED]:
        message.add(picture=annotated(standing, game))

    rule = longest_in_words(game)
    opening = lines(
        _verdict(ranked, game), _rating_line(game), stand_in_line(game, game.round), rule and f"Here, {rule}."
    )
    entries = [_entry(standing, ranked, game) for standing in ranked]
    message.add(f"{game_title(game)} · Results", "\n\n".join([opening, *entries[:_AN_EMBED]]).lstrip())
    if rest := entries[_AN_EMBED:]:
        message.add(text="\n\n".join(rest))
    return message


def own_result(desk: Desk, card: Card | None, note: str = "") -> Message:
    """What the panel becomes once its player has no more rounds to play."""
    game = desk.game
    if not rounds_finished(desk.seat):
        return Message(lines(note, _over(desk)))
    mine = next(standing for standing in standings(game) if standing.seat.number == desk.seat.number)
    if game.kind == Kind.TUTORIAL and game.status == Status.FINISHED:
        text = lines(note, _LESSON_OVER)
        buttons = [Button("Play solo", tap("solo"), MAIN), Button("Play the daily", tap("daily"))]
    else:
        place = ""
        if game.results and len(game.seats) > 1:
            place = f", and came **{ordinal(mine.place)}** of {len(game.seats)}"
        scored = f"You scored **{mine.score.total}**{place}."
        parts = f"-# {_parts(mine.score, variant_of(game))}"
        text = lines(
            note,
            _over(desk),
            scored,
            _remarks(mine, game) if game.results else None,
            parts,
            daily_line(card) if card else None,
        )
        buttons = [] if game.open else after_game(game, rematch=not desk.seat.removed)
        if card and card.ranked:
            buttons.insert(0, Button("Share my card", tap("share", game.id), MAIN))
    description = render.describe_board(mine.board, variant_of(game)) if desk.person.text_boards else ""
    return Message(text, [buttons] if buttons else []).add("", description, annotated(mine, game))


def after_game(game: Game, *, rematch: bool = True) -> list[Button]:
    buttons = [Button("Review", tap("review", game.id)), Button("Replay", tap("replay", game.id))]
    return [Button("Rematch", tap("rematch", game.id), MAIN)] * (rematch and game.kind in POSTED) + buttons


def annotated(standing: Standing, game: Game) -> render.Picture:
    (sheet,) = sheets_of([standing])
    if game.results and len(game.seats) > 1 and not sheet.note:
        sheet = replace(sheet, note=ordinal(standing.place))
    return render.final_board(sheet, variant_of(game), Longest(game.longest))


def daily_line(card: Card) -> str:
    rank = f"{ordinal(card.rank)} of {card.players:,} so far" if card.ranked else "Finished too late to rank"
    expert = None if card.expert is None else f"the expert scores {card.expert}"
    return dotted(rank, f"{card.streak}-day streak", expert)


def _over(desk: Desk) -> str:
    game = desk.game
    if game.open:
        return (
            f"You were removed from game {game.id}."
            if desk.seat.removed
            else f"You have left game {game.id}."
        )
    how = {Status.FINISHED: "is over", Status.EXPIRED: "expired before it started"}
    return f"**{game_title(game)}** {how.get(Status(game.status), 'was ended early')}."


def _verdict(ranked: list[Standing], game: Game) -> str:
    if len(ranked) == 1:
        return ""
    best, points = ranked[0], counted(ranked[0].score.total, "point")
    winners = [standing.seat for standing in ranked if standing.won]
    if not winners:
        if best.forfeit:
            away = all(
                standing.forfeit in (Forfeit.AWAY, Forfeit.LEFT, Forfeit.REMOVED) for standing in ranked
            )
            return (
                "Nobody wins, since everyone was away." if away else "Nobody wins, since everyone forfeited."
            )
        if game.status == Status.ENDED:
            return "Nobody wins, since the game was ended early."
        return "Nobody wins, since no opponent was left."
    if len(winners) > 1:
        return f"🏆 **{names(winners, game)}** share the win, level on {points} and on errors."
    if game.status == Status.ENDED:
        return f"🏆 **{name_of(best.seat, game)}** wins by forfeit."
    return f"🏆 **{name_of(best.seat, game)}** wins with **{points}**."


def _rating_line(game: Game) -> str:
    """Why a game that its players expected to be rated is not."""
    if any(result.rated for result in game.results) or sum(not seat.level for seat in game.seats) < 2:
        return ""
    if game.hints:
        return "Not rated, since hints were allowed."
    if sum(rounds_played(seat) >= ROUNDS_TO_COUNT for seat in contenders(game)) > 1:
        return "Not rated, since everyone forfeited."
    return f"Not rated: that takes two people who each play {ROUNDS_TO_COUNT} rounds themselves."


def _entry(standing: Standing, ranked: list[Standing], game: Game) -> str:
    seat, score = standing.seat, standing.score
    level = [
        other
        for other in ranked
        if other.score.total == score.total and bool(other.forfeit) == bool(standing.forfeit)
    ]
    place = f"{_MEDALS.get(standing.place, '')} {ordinal(standing.place)}: ".lstrip() * (len(game.seats) > 1)
    headline = dotted(
        f"{place}{name_of(seat, game)}",
        f"**{score.total}**" + " points" * (len(ranked) == 1),
        "tie-break: fewer errors" * any(other.place > standing.place for other in level),
        _remarks(standing, game),
    )
    # Discord allows 6,000 characters, and a big table's players each have their parts on their own board.
    return (
        headline
        if standing.forfeit and len(ranked) > _AN_EMBED
        else f"{headline}\n> {_parts(score, variant_of(game))}"
    )


def _remarks(standing: Standing, game: Game) -> str:
    seat, helped = standing.seat, counted(len(standing.seat.stand_ins), "round")
    why_last = {
        Forfeit.NONE: "",
        Forfeit.LEFT: "left, so forfeits",
        Forfeit.REMOVED: "removed, at no loss" if seat.excused else "removed, so forfeits",
        Forfeit.AWAY: "away at the end, so forfeits",
        Forfeit.TOO_FEW_ROUNDS: f"played only {rounds_played(seat)} of {game.round} rounds, so forfeits",
    }
    return dotted(
        why_last[standing.forfeit],
        (f"easy stood in for {helped}" if seat.level else f"stand-in for {helped}")
        if seat.stand_ins
        else None,
        counted(seat.hints, "hint") if seat.hints else None,
    )


def _parts(score: Score, variant: Variant) -> str:
    return dotted(
        f"exits {score.exits}",
        f"highway {score.highway}",
        f"railway {score.railway}",
        f"centre {score.centre}",
        variant.award_name and f"{variant.award_name.lower()} {score.expansion}",
        f"errors {'−' * bool(score.errors)}{score.errors}",
    )
