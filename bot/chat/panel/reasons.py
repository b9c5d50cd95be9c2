"""Why a turn is good, in words: for a hint, and for a review."""

from bot.ai import reasons as why
from rules import BASE, Longest, Space, Turn, Variant
from rules.moves import Moves
from rules.phrases import Phrase, _, _n, all_of, joined
from rules.tiles import HIGHWAY, SIDE_KINDS

_MOST_NAMED = 4


def hint_reason(turn: Turn, moves: Moves, longest: Longest) -> str:
    """One sentence on what these moves would do for the turn as it stands. Empty if there are none."""
    if not moves:
        return ""
    found = why.reasons(turn.play_all(moves), turn, longest)
    if reason := next((reason for reason in found if not isinstance(reason, why.Fault)), None):
        return in_words(reason, _("This"))
    if turn.round < turn.variant.rounds:
        return _("This gains no points yet, but looks best for the rounds to come.")
    return _("This gains no points, but I found nothing better.")


def in_words(reason: why.Reason, turn: Phrase) -> Phrase:
    """Word a reason. `turn` names the worse turn if it is a fault, and otherwise the better."""
    if isinstance(reason, why.Gain):
        return _gain(reason, turn)
    count, named = len(reason.spaces), {"turn": turn, "spaces": _spaces(reason)}
    match reason:
        case why.BlocksEnds(for_good=True):
            return _n(
                "{turn} leaves an end at {spaces} that can no longer be mended.",
                "{turn} leaves ends at {spaces} that can no longer be mended.",
                count,
                **named,
            )
        case why.BlocksEnds():
            return _n(
                "{turn} leaves an end at {spaces} that runs into another tile.",
                "{turn} leaves ends at {spaces} that run into other tiles.",
                count,
                **named,
            )
        case why.BlocksExits():
            return _n(
                "{turn} blocks the exit at {spaces}.", "{turn} blocks the exits at {spaces}.", count, **named
            )
        case why.SpendsSpecial():
            return _("{turn} spends a special that the expert saves for later.", turn=turn)
        case why.UsesSpareSpecial():
            return _("{turn} uses a special that would otherwise go to waste.", turn=turn)
        case why.OpensBetter():
            return reason.words(turn)
        case why.KeepsTile():
            return _("{turn} keeps the {tile} on {spaces}.", tile=reason.tile.name, **named)
        case why.HeadsForCentre():
            return _n(
                "{turn} has a route heading into the centre at {spaces}.",
                "{turn} has routes heading into the centre at {spaces}.",
                count,
                **named,
            )
        case why.LeavesGaps():
            return _n(
                "{turn} leaves a gap at {spaces} where one die would join exits.",
                "{turn} leaves gaps at {spaces} where one die would join exits.",
                count,
                **named,
            )
    assert isinstance(reason, why.ReachesExits)
    return _n(
        "{turn} has a route from the exit at {spaces}.",
        "{turn} has routes from the exits at {spaces}.",
        count,
        **named,
    )


def part_in_words(part: why.Part, lead: int, variant: Variant) -> Phrase:
    """A lead in one part of the score, such as "exits +4"."""
    points = f"{lead:+}".replace("-", "−")
    match part:
        case why.Part.EXITS:
            return _("exits {points}", points=points)
        case why.Part.HIGHWAY:
            return _("highway {points}", points=points)
        case why.Part.RAILWAY:
            return _("railway {points}", points=points)
        case why.Part.CENTRE:
            return _("centre {points}", points=points)
        case why.Part.EXPANSION:
            return joined(" ", (variant.award_word or variant.title, points))
    return _("fewer errors {points}", points=points) if lead > 0 else _("more errors {points}", points=points)


def _gained(gain: why.Gain) -> Phrase:
    """A gain as a lead in its own part of the score, which is not the lead in the total."""
    match gain:
        case why.EarnsAward():
            return part_in_words(why.Part.EXPANSION, gain.points, gain.variant)
        case why.LongerRoute():
            part = why.Part.HIGHWAY if gain.kind == HIGHWAY else why.Part.RAILWAY
        case why.JoinsExits():
            part = why.Part.EXITS
        case why.FillsCentre():
            part = why.Part.CENTRE
        case _:
            part = why.Part.ERRORS
    return part_in_words(part, gain.points, BASE)


def _gain(gain: why.Gain, turn: Phrase) -> Phrase:
    points, count = _gained(gain), len(gain.spaces)
    named: dict[str, object] = {"turn": turn, "spaces": _spaces(gain), "points": points}
    match gain:
        case why.JoinsExits(main=True):
            return _n(
                "{turn} joins the exit at {spaces} to the main network: {points}.",
                "{turn} joins the exits at {spaces} to the main network: {points}.",
                count,
                **named,
            )
        case why.JoinsExits(to=None):
            return _("{turn} joins the exits at {spaces} to others: {points}.", **named)
        case why.JoinsExits():
            return _n(
                "{turn} joins the exit at {spaces} to the one at {other}: {points}.",
                "{turn} joins the exits at {spaces} to the one at {other}: {points}.",
                count,
                other=gain.to,
                **named,
            )
        case why.LongerRoute():
            named |= {"route": SIDE_KINDS[gain.kind].name, "length": gain.length, "start": gain.spaces[0]}
            if count == 1:
                return _("{turn} takes the longest {route} to {length}, at {start}: {points}.", **named)
            return _(
                "{turn} takes the longest {route} to {length}, from {start} to {end}: {points}.",
                end=gain.spaces[1],
                **named,
            )
        case why.FillsCentre():
            return _("{turn} fills {spaces} in the centre: {points}.", **named)
        case why.EarnsAward(spaces=()):
            return _("{turn} earns more from the expansion: {points}.", **named)
        case why.EarnsAward():
            return _("{turn} scores for the {award} at {spaces}: {points}.", award=gain.name, **named)
    assert isinstance(gain, why.FewerErrors)
    return _n(
        "{turn} leaves {count} error fewer, and no open end from {space} to {other}.",
        "{turn} leaves {count} fewer errors, and no open end from {space} to {other}.",
        gain.points,
        turn=turn,
        space=gain.spaces[0],
        other=gain.spaces[1],
    )


def spaces_named(reason: why.Reason) -> tuple[Space, ...]:
    """The spaces that a reason's sentence names, which its picture must point out."""
    other = reason.to if isinstance(reason, why.JoinsExits) and not reason.main else None
    listed = reason.spaces[: _MOST_NAMED - 1] if len(reason.spaces) > _MOST_NAMED else reason.spaces
    return (*listed, other) if other else listed


def _spaces(reason: why.Reason) -> Phrase:
    spaces: list[object] = [*reason.spaces]
    if len(spaces) > _MOST_NAMED:
        spaces[_MOST_NAMED - 1 :] = [_n("{count} more", "{count} more", len(spaces) - _MOST_NAMED + 1)]
    return all_of(spaces)
