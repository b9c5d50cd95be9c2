"""A cup's standings, a page at a time, each as a picture and in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.chat.message import Drawing
from bot.chat.text import MEDALS, bold, clip, dotted, lines, once_said, person, spaced
from bot.features.cups.logic.accounts import Account, Part, Remark, accounts
from bot.features.cups.logic.standings import Row, standings
from bot.features.cups.values import Cup, Entrant, Format, MatchOutcome, Out, Phase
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
    Format.SWISS: {_("Points"): "points", _("Opp."): "opponents", _("Mean"): "mean"},
    Format.LEAGUE: {_("Points"): "points", _("Games"): "played", _("Mean"): "mean"},
    Format.MARATHON: {_("Total"): "total", _("Games"): "played", _("Best"): "best"},
}
_REMARKS = {
    Remark.NONE: "",
    Remark.CORRECTED: _("corrected"),
    Remark.FEWER_ERRORS: _("tie-break: fewer errors"),
    Remark.BETTER_SEED: _("tie-break: better seed"),
    Remark.BY_STANDINGS: _("decided by the standings"),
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
    """A cup's pages, in order. A league's play-off comes before its groups."""
    found = _bracket_pages(cup) if cup.is_knockout(cup.stage) else []
    if cup.format == Format.KNOCKOUT and found:
        return found
    groups: dict[int, list[Row]] = {}
    ranked = standings(cup)
    if cup.bracket_from:
        ranked.sort(key=lambda row: (row.entrant.group, row.group_place))
    for row in ranked:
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
    if cup.phase == Phase.CANCELLED:
        return _("cancelled")
    return stage_title(cup, cup.stage) if cup.open and cup.stage else ""


def _table_page(cup: Cup, parts: Sequence[tuple[str, Sequence[tuple[int, Row]]]]) -> Page:
    columns = _COLUMNS.get(cup.format, _COLUMNS[Format.MARATHON])

    def drawn(place: int, row: Row) -> art.Line:
        figures = tuple(round(getattr(row, column)) for column in columns.values())
        leads = place == 1 and cup.open and row.may_win
        gold = leads or _medal(cup, row) == 1
        return art.Line(place, _art_name(row.entrant), figures, _status(cup, row), gold)

    def picture(language: Language) -> Drawing:
        tables = [art.Table(title, [drawn(*each) for each in rows]) for title, rows in parts]
        return partial(art.standings_table, cup.name, _note(cup), [*columns], tables, language)

    def words() -> str:
        in_play = accounts(cup, cup.stage) if cup.open and not cup.is_knockout(cup.stage) else []
        told = (
            (title and bold(title), *(_standing(cup, *each, in_play) for each in rows))
            for title, rows in parts
        )
        return lines(*(line for part in told for line in part))

    return Page({row.entrant.number for _title, rows in parts for _place, row in rows}, words, picture)


def _status(cup: Cup, row: Row) -> str:
    """Say why someone is out, or stands lower than their points would put them."""
    idle = cup.phase == Phase.FINISHED and not (row.earned or row.medal)
    return OUTS[row.entrant.out] or (_("did not play") if idle else "")


def _medal(cup: Cup, row: Row) -> int:
    """Return the medal that a table shows. A group's table shows none, since the play-off decides them."""
    return 0 if cup.bracket_from else row.medal


def _standing(cup: Cup, place: int, row: Row, in_play: Sequence[Account]) -> Phrase:
    entrant, figure = row.entrant, row.total if cup.format == Format.MARATHON else row.points
    sign = MEDALS.get(_medal(cup, row), f"`{place:>2}`")
    latest = (_part_in_words(cup, each, part) for each in in_play if (part := each.part_of(entrant.number)))
    return dotted(spaced(sign, name(entrant), bold(figure)), _status(cup, row) or next(latest, None))


def _part_in_words(cup: Cup, account: Account, own: Part) -> str:
    """Say how a match stands for one of its players."""
    if own.outcome == MatchOutcome.FORFEIT and not account.winner:
        return _("forfeited")
    if cup.format == Format.MARATHON:
        return "" if own.score is None else _("scored {score}", score=own.score)
    if len(account.parts) < 2:
        return _("bye")
    other = next(name(part.entrant) for part in account.parts if part is not own)
    return {
        MatchOutcome.WIN: _("beat {player}", player=other),
        MatchOutcome.DRAW: _("drew with {player}", player=other),
        MatchOutcome.LOSS: _("lost to {player}", player=other),
        MatchOutcome.FORFEIT: _("forfeited to {player}", player=other),
    }.get(own.outcome, _("plays {player}", player=other))


def _bracket_pages(cup: Cup) -> list[Page]:
    """From the stage in play, or from the last 16 once it is that far."""
    first = max(cup.bracket_from, min(cup.stage, cup.stages - STAGES_A_PAGE + 1))
    shown = range(first, min(cup.stages + 1, first + STAGES_A_PAGE))
    duels, by_stage = 1 << len(shown) - 1, [accounts(cup, stage) for stage in shown]

    def page(number: int) -> Page:
        parts = [
            matches[number * (duels >> later) :][: duels >> later] for later, matches in enumerate(by_stage)
        ]
        return Page(
            {part.entrant.number for account in parts[0] for part in account.parts},
            partial(_bracket_words, cup, parts[cup.stage - first]),
            lambda language: partial(art.bracket, cup.name, _note(cup), _duels(parts), language),
        )

    return [*map(page, range(len(by_stage[0]) // duels))]


def _why_no_score(part: Part) -> str:
    return OUTS[part.left] or (_("forfeit") if part.outcome == MatchOutcome.FORFEIT else "")


def _duels(shown: Sequence[Sequence[Account]]) -> list[list[art.Duel]]:
    def slot(part: Part) -> art.Slot:
        won = part.outcome == MatchOutcome.WIN
        lost = bool(part.outcome or part.left) and not won
        return art.Slot(_art_name(part.entrant), part.score, won, lost, _why_no_score(part))

    stages: list[list[art.Duel]] = []
    for stage in shown:
        if stage:
            stages.append([[*map(slot, account.parts)] for account in stage])
        else:  # Not yet paired, but for those who are already through.
            through = [[art.Slot(each.name) for each in duel if each.won] for duel in stages[-1]]
            stages.append([one + other for one, other in zip(through[::2], through[1::2], strict=True)])
    return stages


def _bracket_words(cup: Cup, stage: Sequence[Account]) -> str:
    return lines(*(match_in_words(cup, account) for account in stage if account.parts))


def match_in_words(cup: Cup, account: Account) -> Phrase:
    def told(part: Part) -> Phrase:
        shown = bold(name(part.entrant)) if part.outcome == MatchOutcome.WIN else name(part.entrant)
        why = _why_no_score(part)
        return _("{player} ({absence})", player=shown, absence=why) if why else spaced(shown, part.score)

    if len(account.parts) != 2 or cup.format == Format.MARATHON:
        return dotted(commas(map(told, account.parts)), None if cup.format == Format.MARATHON else _("bye"))
    one, other = map(told, account.parts)
    return dotted(_("{one} v {other}", one=one, other=other), _REMARKS[account.remark])


def corrections(cup: Cup) -> str:
    """Says which results an organiser corrected. All see it, since a ruling is one person's word."""
    corrected = [match for match in cup.matches if match.corrected]
    latest = commas(name(cup.entrants[player]) for player in corrected[-1].players) if corrected else ""
    return latest and _n(
        "An organiser corrected {count} result: that of {players} in stage {stage}.",
        "An organiser corrected {count} results, among them that of {players} in stage {stage}.",
        len(corrected),
        players=latest,
        stage=corrected[-1].stage,
    )
