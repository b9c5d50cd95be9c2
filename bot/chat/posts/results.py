"""The end of a game: the ranking, each part of each score, and the annotated boards."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial

import render
from bot.chat.buttons import MAIN, Button, Rows, in_rows, tap
from bot.chat.feature import ResultExtras, ResultNote
from bot.chat.message import Drawing, Message
from bot.chat.posts.ratings import rating_change
from bot.chat.posts.rounds import sheets_of, stand_in_line
from bot.chat.shortcuts import HOME
from bot.chat.text import (
    MEDALS,
    bold,
    dotted,
    game_title,
    lines,
    name_of,
    names,
    ordinal,
    paragraphs,
    revisits,
    small,
    spaced,
)
from bot.host.access import why_unseated
from bot.host.play.turns import PlayerView
from bot.host.ranking import ROUNDS_TO_COUNT, Standing, standings
from bot.host.replay import rounds_finished, rounds_played, variant_of
from bot.model.game import GameView, Status
from bot.model.results import Forfeit
from render.language import Deferred, Language
from rules import VARIANTS, Longest
from rules.phrases import Phrase, _, _n, joined

_ANNOTATED, _PODIUM, _AN_EMBED, _IN_FULL = 6, 3, 15, 20

FIRST_GAME = [Button(_("Play solo"), tap("solo"), MAIN), Button(_("Play the daily"), tap("daily"))]


def results(language: Language, game: GameView, extras: ResultExtras) -> Message:
    """A game's results: its boards, and then the ranking, since a chat opens at its foot."""
    ranked, message = standings(game), Message(rows=_after_game(game, extras))
    big = len(ranked) > _ANNOTATED
    if big:
        sheets = sheets_of(ranked, game)
        message.add(
            picture=partial(render.round_sheets, variant_of(game), game.round + 1, None, sheets, language)
        )
    if len(ranked) > 1:
        message.rows[0].append(Button(_("My board"), tap("open", game.id)))
    first_board, *other_boards = (
        _annotated(language, each, game) for each in ranked[: _PODIUM if big else _ANNOTATED]
    )
    message.attach(first_board)  # Outside an embed it is shown wider, but several there would share a row.
    for board in other_boards:
        message.add(picture=board)

    rule = _("Here, longest routes may revisit a space.") if revisits(game) else None
    opening = lines(_verdict(ranked, game), _why_unrated(game), stand_in_line(game, game.round), rule)
    entries = [_entry(standing, ranked, game) for standing in ranked]
    first, rest = entries[:_AN_EMBED], entries[_AN_EMBED:]
    (rest or first).append(lines(*extras.lines))
    message.add(dotted(game_title(game), _("Results")), paragraphs(opening, *first))
    if rest:
        message.add(text=paragraphs(*rest))
    return message


def own_result(
    language: Language,
    player: PlayerView,
    extras: ResultExtras,
    notes: Sequence[ResultNote],
    note: str = "",
) -> Message:
    """What the panel becomes once its player has no more rounds to play."""
    game = player.game
    if not rounds_finished(player.seat) or all(each.seat is not player.seat for each in standings(game)):
        return Message(lines(note, _over(player)))
    mine = next(standing for standing in standings(game) if standing.seat is player.seat)
    description = render.describe_board(mine.board, variant_of(game), language) if player.text_boards else ""
    if game.results and game.traits.posted and not game.traits.shared and not game.trouble:
        return _pointer_to_results(player, mine, note, description)
    if game.traits.guided and game.status == Status.FINISHED and (lesson := variant_of(game).lesson):
        text, rows = lines(note, lesson.ending), [[*FIRST_GAME], [HOME]]
    else:
        scored = _("You scored **{total}**.", total=mine.score.total)
        if game.results and len(game.seats) > 1 and not player.seat.guest:
            scored = _(
                "You scored **{total}**, and came **{place}** of {players}.",
                total=mine.score.total,
                place=ordinal(mine.place),
                players=game.results[0].players,
            )
        parts = small(score_parts(asdict(mine.score), game.variant))
        remarks = _remarks(mine, game) if game.results else None
        text = lines(note, _over(player), scored, remarks, parts, *(each.text for each in notes))
        rows = [] if game.open else _after_game(game, extras, rematch=not player.seat.removed)
        if rows:
            rows[0][:0] = [button for each in notes for button in each.buttons]
        if game.results and game.traits.private and len(game.seats) > 1:
            rows[0].append(Button(_("Show the results"), tap("past", game.id)))
        if rows:
            rows[-1:] = in_rows([*rows[-1], HOME])
    message = Message(text, rows).attach(_annotated(language, mine, game))
    return message.add(text=description) if description else message


def _pointer_to_results(player: PlayerView, mine: Standing, note: str, description: str) -> Message:
    """A short result for a solo game, whose full results are posted right beside the panel."""
    scored = _("You scored **{total}**.", total=mine.score.total)
    message = Message(
        lines(note, spaced(_over(player), scored)),
        [[Button(_("Show the results"), tap("past", player.game.id))]],
    )
    return message.add(text=description) if description else message


def score_parts(points: Mapping[str, float], variant: str, form: str = "") -> Phrase:
    """A score's parts in one line. `form` is one of Python's formats for a number."""

    def figure(part: str) -> Phrase:
        return Deferred(lambda language: language.number(points[part], form))

    award = VARIANTS[variant].award_word if variant in VARIANTS else ""
    return dotted(
        _("exits {points}", points=figure("exits")),
        _("highway {points}", points=figure("highway")),
        _("railway {points}", points=figure("railway")),
        _("centre {points}", points=figure("centre")),
        award and spaced(award, figure("expansion")),
        _("errors {points}", points=joined("", ("−" if points["errors"] else "", figure("errors")))),
    )


def _after_game(game: GameView, extras: ResultExtras, *, rematch: bool = True) -> Rows:
    again = [Button(_("Rematch"), tap("rematch", game.id), MAIN)] if rematch and game.traits.rematches else []
    return [[*again, *extras.buttons], *extras.rows]


def _annotated(language: Language, standing: Standing, game: GameView) -> Drawing:
    (sheet,) = sheets_of([standing], game)
    if game.results and len(game.seats) > 1 and not standing.forfeit:
        sheet = replace(sheet, note=language.ordinal(standing.place))
    return partial(render.final_board, sheet, variant_of(game), Longest(game.longest), language)


def _over(player: PlayerView) -> Phrase:
    game, title = player.game, game_title(player.game)
    if game.open:
        return why_unseated(game, player.seat)
    if game.status == Status.EXPIRED:
        return _("**{title}** expired before it started.", title=title)
    if game.status == Status.ENDED:
        return _("**{title}** was ended early.", title=title)
    return _("**{title}** is over.", title=title)


def _verdict(ranked: list[Standing], game: GameView) -> str:
    if len(game.seats) == 1 or not ranked:
        return ""
    winners, total = [standing.seat for standing in ranked if standing.won], ranked[0].score.total
    who = names(winners, game)
    if len(winners) > 1 and game.cup_id:  # A knockout has its own tie-break, which its standings give.
        return _("**{players}** are level on points and on errors.", players=who)
    if len(winners) > 1:
        return _n(
            "🏆 **{players}** share the win, level on {count} point and on errors.",
            "🏆 **{players}** share the win, level on {count} points and on errors.",
            total,
            players=who,
        )
    if winners and game.status == Status.ENDED:
        return _("🏆 **{player}** wins by forfeit.", player=who)
    if winners:
        return _n(
            "🏆 **{player}** wins with **{count} point**.",
            "🏆 **{player}** wins with **{count} points**.",
            total,
            player=who,
        )
    if game.cup_id and len(game.people) == 1 < len(game.seats):
        return _("**{player}** wins by forfeit.", player=name_of(game.people[0], game))
    if ranked[0].forfeit:
        return _("Nobody wins, since everyone forfeited.")
    if game.status == Status.ENDED:
        return _("Nobody wins, since the game was ended early.")
    if game.cup_id:
        return _("**{player}** wins by forfeit.", player=name_of(ranked[0].seat, game))
    return _("Nobody wins, since there was no opponent to beat.")


def _why_unrated(game: GameView) -> str:
    if (
        any(result.rated for result in game.results)
        or sum(not (seat.level or seat.guest) for seat in game.seats) < 2
    ):
        return ""
    if game.options.hints:
        return _("Not rated, since hints were allowed.")
    return _(
        "Not rated: that takes two people who each play {rounds} rounds themselves.", rounds=ROUNDS_TO_COUNT
    )


def _entry(standing: Standing, ranked: list[Standing], game: GameView) -> Phrase:
    name, total = name_of(standing.seat, game), standing.score.total
    if len(ranked) == 1:
        headline = dotted(name, _n("**{count}** point", "**{count}** points", total))
    elif standing.seat.guest:
        headline = dotted(name, bold(total))
    else:
        place = _("{place}: {player}", place=ordinal(standing.place), player=name)
        headline = dotted(
            spaced(None if standing.forfeit else MEDALS.get(standing.place), place), bold(total)
        )
    level = [o for o in ranked if o.score.total == total and o.forfeit == standing.forfeit]
    tie_break = (
        _("tie-break: fewer errors")
        if not standing.seat.guest and any(o.place > standing.place for o in level)
        else None
    )
    # Discord allows 6,000 characters, and a big table's players each have their parts on their own board.
    brief = len(ranked) > _AN_EMBED and (standing.forfeit or standing in ranked[_IN_FULL:])
    parts = None if brief else spaced(">", score_parts(asdict(standing.score), game.variant))
    return lines(dotted(headline, tie_break, _remarks(standing, game)), parts)


def _remarks(standing: Standing, game: GameView) -> Phrase:
    seat, helped = standing.seat, len(standing.seat.stand_ins)
    why_last = {
        Forfeit.LEFT: _("left, so forfeits"),
        Forfeit.REMOVED: _("removed"),
        Forfeit.GUEST: _("joined late, as a guest"),
        Forfeit.AWAY: _("forfeit"),
        Forfeit.TOO_FEW_ROUNDS: _(
            "played only {played} of {rounds} rounds, so forfeits",
            played=rounds_played(seat),
            rounds=game.round,
        ),
    }
    stand_in = _n("stand-in for {count} round", "stand-in for {count} rounds", helped)
    if seat.level:
        stand_in = _n("easy stood in for {count} round", "easy stood in for {count} rounds", helped)
    return dotted(
        why_last.get(standing.forfeit),
        stand_in if helped else None,
        _n("{count} hint", "{count} hints", seat.hints) if seat.hints else None,
        rating_change(game, seat),
    )
