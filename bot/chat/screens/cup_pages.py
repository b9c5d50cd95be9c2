"""A cup's standings, a page at a time, each as a picture and in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.chat.message import Drawing
from bot.chat.text import bold, clip, dotted, lines, once_said, person, place_sign, spaced
from bot.host.cups.standings import Row, standings
from bot.model.cups import Cup, Entrant, Format, Match, Out, Outcome, Side
from render import cup as art
from render.language import Language
from render.lettering import drawable
from rules.phrases import Phrase, _, _n, commas

PLAYERS_A_PAGE, STAGES_A_PAGE = 16, 4
_SHORT_NAME = 20

OUTS = {
    Out.NONE: "",
    Out.ABSENT: _("absent"),
    Out.WITHDRAWN: _("withdrew"),
    Out.DISQUALIFIED: _("disqualified"),
}
_COLUMNS = {
    Format.SWISS: {_("Points"): "points", _("Opp."): "opponents", _("Score"): "total"},
    Format.LEAGUE: {_("Points"): "points", _("Games"): "played", _("Score"): "total"},
    Format.MARATHON: {_("Total"): "total", _("Games"): "played", _("Best"): "best"},
}
_LAST_STAGES = (_("Final"), _("Semi-finals"), _("Quarter-finals"))


@dataclass(frozen=True, slots=True)
class Page:
    players: set[int]
    words: Callable[[], str]
    picture: Callable[[Language], Drawing]


def name(entrant: Entrant) -> Phrase:
    short = person(once_said(lambda said: clip(said, _SHORT_NAME), entrant.called))
    if entrant.seed and entrant.user_id and not drawable(entrant.name, ""):
        return _("{name} ({player})", name=short, player=_art_name(entrant).stand_in)
    return short


def stage_title(cup: Cup, stage: int) -> Phrase:
    if cup.is_knockout(stage) and 0 <= cup.stages - stage < len(_LAST_STAGES):
        return _LAST_STAGES[cup.stages - stage]
    return _("Stage {stage} of {stages}", stage=stage, stages=cup.stages)


def pages(cup: Cup) -> list[Page]:
    """A league's play-off comes before its groups."""
    found = _bracket_pages(cup) if cup.is_knockout(cup.stage) else []
    if cup.format == Format.KNOCKOUT and found:
        return found
    groups: dict[int, list[Row]] = {}
    for row in sorted(standings(cup), key=lambda row: (row.entrant.group, row.group_place)):
        groups.setdefault(row.entrant.group, []).append(row)
    parts = [
        (
            _("Group {group}", group=group) if len(groups) > 1 else "",
            [*enumerate(rows, 1)][start:][:PLAYERS_A_PAGE],
        )
        for group, rows in groups.items()
        for start in range(0, len(rows), PLAYERS_A_PAGE)
    ]
    # Each part's heading takes the room of a player.
    fit = max(1, (PLAYERS_A_PAGE + 4) // (1 + max((len(rows) for _title, rows in parts), default=0)))
    return found + [_table_page(cup, parts[start : start + fit]) for start in range(0, len(parts), fit)]


def _art_name(entrant: Entrant) -> art.Name:
    return art.Name(entrant.called, entrant.seed)


def _note(cup: Cup) -> str:
    return stage_title(cup, cup.stage) if cup.open and cup.stage else ""


def _table_page(cup: Cup, parts: Sequence[tuple[str, Sequence[tuple[int, Row]]]]) -> Page:
    columns = _COLUMNS.get(cup.format, _COLUMNS[Format.MARATHON])

    def drawn(place: int, row: Row) -> art.Line:
        figures = tuple(getattr(row, column) for column in columns.values())
        return art.Line(place, _art_name(row.entrant), figures, OUTS[row.entrant.out])

    def picture(language: Language) -> Drawing:
        tables = [art.Table(title, [drawn(*each) for each in rows]) for title, rows in parts]
        return partial(art.standings_table, cup.name, _note(cup), [*columns], tables, language)

    def words() -> str:
        told = ((title and bold(title), *(_standing(cup, *each) for each in rows)) for title, rows in parts)
        return lines(*(line for part in told for line in part))

    return Page({row.entrant.number for _title, rows in parts for _place, row in rows}, words, picture)


def _standing(cup: Cup, place: int, row: Row) -> Phrase:
    entrant, figure = row.entrant, row.total if cup.format == Format.MARATHON else row.points
    match = None if cup.is_knockout(cup.stage) or not cup.open else cup.match_of(entrant.number, cup.stage)
    sign = (
        place_sign(place) if not cup.open and not cup.bracket_from and not entrant.gone else f"`{place:>2}`"
    )
    latest = match and side_in_words(cup, match, entrant.number)
    return dotted(spaced(sign, name(entrant), bold(figure)), OUTS[entrant.out] or latest)


def side_in_words(cup: Cup, match: Match, player: int) -> str:
    """How a match stands for one of its players."""
    own = match.sides[match.players.index(player)]
    if cup.format == Format.MARATHON:
        scored = _("scored {score}", score=own.score) if own.outcome else ""
        return _("forfeited") if own.outcome == Outcome.FORFEIT else scored
    if len(match.sides) < 2:
        return _("bye")
    other = next(name(cup.entrants[each]) for each in match.players if each != player)
    return {
        Outcome.WIN: _("beat {player}", player=other),
        Outcome.DRAW: _("drew with {player}", player=other),
        Outcome.LOSS: _("lost to {player}", player=other),
        Outcome.FORFEIT: _("forfeited to {player}", player=other),
    }.get(own.outcome, _("plays {player}", player=other))


def _bracket_pages(cup: Cup) -> list[Page]:
    """From the stage in play, or from the last 16 once it is that far."""
    first = max(cup.bracket_from, min(cup.stage, cup.stages - STAGES_A_PAGE + 1))
    shown = range(first, min(cup.stages + 1, first + STAGES_A_PAGE))
    duels, by_stage = 1 << len(shown) - 1, [cup.matches_of(stage) for stage in shown]

    def page(number: int) -> Page:
        parts = [
            matches[number * (duels >> later) :][: duels >> later] for later, matches in enumerate(by_stage)
        ]
        return Page(
            {player for match in parts[0] for player in match.players},
            partial(_bracket_words, cup, parts[cup.stage - first]),
            lambda language: partial(art.bracket, cup.name, _note(cup), _duels(cup, parts), language),
        )

    return [*map(page, range(len(by_stage[0]) // duels))]


def _duels(cup: Cup, parts: Sequence[Sequence[Match]]) -> list[list[art.Duel]]:
    def slot(match: Match, side: Side) -> art.Slot:
        scored = match.game_id and side.outcome not in (Outcome.PENDING, Outcome.FORFEIT)
        won = side.outcome == Outcome.WIN
        lost = bool(side.outcome) and not won
        return art.Slot(_art_name(cup.entrants[side.player]), side.score if scored else None, won, lost)

    stages: list[list[art.Duel]] = []
    for matches in parts:
        if matches:
            stages.append([[slot(match, side) for side in match.sides] for match in matches])
        else:  # Not yet paired, but for those who are already through.
            through = [[art.Slot(each.name) for each in duel if each.won] for duel in stages[-1]]
            stages.append([one + other for one, other in zip(through[::2], through[1::2], strict=True)])
    return stages


def _bracket_words(cup: Cup, matches: Sequence[Match]) -> str:
    return lines(*(match_in_words(cup, match) for match in matches if match.sides))


def match_in_words(cup: Cup, match: Match) -> Phrase:
    def side(each: Side) -> Phrase:
        entrant = cup.entrants[each.player]
        shown = bold(name(entrant)) if each.outcome == Outcome.WIN else name(entrant)
        why = OUTS[entrant.out] if entrant.gone else _("forfeit") if each.outcome == Outcome.FORFEIT else ""
        if why:
            return _("{player} ({absence})", player=shown, absence=why)
        return spaced(shown, each.score if each.outcome and match.game_id else None)

    if len(match.sides) != 2 or cup.format == Format.MARATHON:
        return dotted(commas(map(side, match.sides)), None if cup.format == Format.MARATHON else _("bye"))
    one, other = match.sides
    remark = _("corrected") if match.corrected else ""
    if (
        not remark
        and one.score == other.score
        and {one.outcome, other.outcome} == {Outcome.WIN, Outcome.LOSS}
    ):
        remark = _("tie-break: better seed") if one.errors == other.errors else _("tie-break: fewer errors")
    return dotted(_("{one} v {other}", one=side(one), other=side(other)), remark)


def corrections(cup: Cup) -> str:
    """For all to see, since a ruling is one person's word."""
    corrected = [match for match in cup.matches if match.corrected]
    latest = commas(name(cup.entrants[player]) for player in corrected[-1].players) if corrected else ""
    return latest and _n(
        "An organiser corrected {count} result: that of {players} in stage {stage}.",
        "An organiser corrected {count} results, among them that of {players} in stage {stage}.",
        len(corrected),
        players=latest,
        stage=corrected[-1].stage,
    )
