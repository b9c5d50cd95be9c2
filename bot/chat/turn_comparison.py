"""A turn beside the expert's, in words and in a picture. Discord and the command line both show this."""

from dataclasses import dataclass

from bot.ai import reasons as why
from bot.ai.review import RoundReview
from bot.chat.panel.reasons import in_words, part_in_words, spaces_named
from render.close_up import close_up
from render.language import Deferred
from render.lettering import signed
from render.review import Version, changed_by
from rules import Longest, Space, score
from rules.phrases import Phrase, _, commas, joined

EXPERT = _("Expert")
_LOOK_AHEAD = 2
"""How many other reasons may be passed over for one that fits in the close-up beside the first."""


@dataclass(frozen=True, slots=True)
class Comparison:
    played: Version
    expert: Version
    reasons: tuple[Phrase, ...]
    named: tuple[Space, ...]
    """Every space that the reasons name."""
    sums: tuple[Phrase, ...]
    """The points lost, as those that the expert leads by now and those that are still to come."""


def compare(judged: RoundReview, longest: Longest, name: str, turn_name: Phrase) -> Comparison:
    """`name` heads the played board in a picture, and `turn_name` stands for its turn in a sentence."""
    played, best = judged.played, judged.best
    chosen = _chosen_reasons(judged, longest)
    words = [in_words(r, turn_name if isinstance(r, why.Fault) else _("The expert")) for r in chosen]
    return Comparison(
        Version(name, played, score(played.board, played.variant, longest).total),
        Version(EXPERT, best, score(best.board, best.variant, longest).total, by_expert=True),
        tuple(words)
        or (_("The expert's turn scores no more for now, but it expects more from the rounds to come."),),
        _named(chosen),
        _sums(judged, longest),
    )


def _named(reasons: list[why.Reason]) -> tuple[Space, ...]:
    return tuple(dict.fromkeys(space for reason in reasons for space in spaces_named(reason)))


def _chosen_reasons(judged: RoundReview, longest: Longest) -> list[why.Reason]:
    """The weightiest reason, and a second that says something else, near to the first if possible."""
    found = why.reasons(judged.best, judged.played, longest)
    others = [reason for reason in found[1:] if not why.repeats(reason, found[0])][: 1 + _LOOK_AHEAD]
    changed = [*changed_by(judged.best, judged.played), *changed_by(judged.played, judged.best)]
    near = [reason for reason in others if close_up(_named([found[0], reason]), changed)]
    return found[:1] + (near or others)[:1]


def _sums(judged: RoundReview, longest: Longest) -> tuple[Phrase, ...]:
    played = judged.played
    parts = why.lead_by_part(judged.best, played, longest)
    lead = sum(parts.values())
    terms = commas(part_in_words(part, points, played.variant) for part, points in parts.items())
    total = f"+{lead}" if lead > 0 else signed(lead)
    now = _("Expert's lead now: {points}", points=total)
    if parts:
        now = _("{lead} ({parts})", lead=now, parts=terms)
    if played.round == played.variant.rounds:
        return (now,)
    later = round(judged.lost - lead, 1)
    sign = "+" if later > 0 else "−" if later < 0 else ""
    figure = joined("", (sign, Deferred(lambda language: language.number(abs(later), ".1f"))))
    return now, _("Still to come: about {points}", points=figure)
