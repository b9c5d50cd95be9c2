"""An organiser's rulings on one player: disqualifying them, and correcting their result."""

import re
from dataclasses import replace

from bot.host.actor import Actor, clean_name
from bot.host.cups import outcomes
from bot.host.cups.entries import take_out
from bot.host.cups.finding import require_watcher
from bot.host.cups.locked_cup import lock_cup
from bot.host.cups.organising import require_organiser
from bot.host.games import Games
from bot.model.cups import Cup, Entrant, Format, Match, Out, Outcome, Phase
from bot.model.errors import Refused
from rules.errors import quote
from rules.phrases import _

_OPPOSITE = {Outcome.WIN: Outcome.LOSS, Outcome.DRAW: Outcome.DRAW, Outcome.LOSS: Outcome.WIN}


def entrant_called(cup: Cup, text: str) -> Entrant:
    """By name, or by a mention."""
    typed, mention = (
        clean_name(text, 100).strip("\u2068\u2069"),
        re.fullmatch(r"<?@?!?([0-9]{1,20})>?", text.strip()),
    )
    everyone = [entrant for entrant in cup.entrants.values() if entrant.user_id]
    found = (
        [each for each in everyone if mention and each.user_id == int(mention[1])]
        or [each for each in everyone if each.name == typed]
        or [each for each in everyone if each.name.casefold() == typed.removeprefix("@").casefold()]
    )
    if len(found) != 1:
        raise Refused(
            _("I cannot tell which player of the cup {text} is. Pick one from the list.", text=quote(text))
        )
    return found[0]


def _check_ruling(cup: Cup, actor: Actor) -> None:
    require_watcher(cup, actor)
    require_organiser(actor)
    if cup.phase == Phase.CANCELLED:
        raise Refused(_("{cup} was cancelled.", cup=cup.name))


def check_disqualify(cup: Cup, actor: Actor, player: str) -> Entrant:
    _check_ruling(cup, actor)
    entrant, own = entrant_called(cup, player), cup.entrant_of(actor.user_id)
    if entrant.out == Out.DISQUALIFIED:
        raise Refused(_("{player} is already disqualified.", player=entrant.name))
    if own and own.seed and not own.gone and own != entrant:
        raise Refused(_("You are playing in this cup, so that is for an organiser who is not."))
    return entrant


async def disqualify(games: Games, actor: Actor, cup_id: int, player: str) -> tuple[Cup, Entrant]:
    async with lock_cup(games, cup_id) as locked:
        entrant = check_disqualify(locked.cup, actor, player)
        await take_out(locked, entrant, Out.DISQUALIFIED)
        if not locked.cup.open:
            locked.crown()
    return locked.cup, entrant


async def correct(
    games: Games,
    actor: Actor,
    cup_id: int,
    player: str,
    stage: int | None,
    outcome: Outcome | None,
    score: int | None,
) -> tuple[Cup, Match]:
    """It changes the cup's standings. The game's own record and its ratings stay as they were played."""
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        _check_ruling(cup, actor)
        entrant, own = entrant_called(cup, player), cup.entrant_of(actor.user_id)
        if own and own.seed and not own.gone:
            raise Refused(_("You are playing in this cup, so that is for an organiser who is not."))
        match = _corrected(cup, _correctable(cup, entrant, stage), entrant.number, outcome, score)
        cup.put(match)
        for side in match.sides:
            if side.outcome != Outcome.FORFEIT and (back := cup.entrants[side.player]).out == Out.ABSENT:
                cup.entrants[side.player] = replace(back, out=Out.NONE)
        locked.refresh_posts()
        if not cup.open:
            locked.crown()
    return cup, match


def _correctable(cup: Cup, entrant: Entrant, stage: int | None) -> Match:
    found = [m for m in cup.matches if entrant.number in m.players and m.decided and stage in (None, m.stage)]
    if not found:
        raise Refused(
            _("{player} has no such result to correct. A stage has to be over first.", player=entrant.name)
        )
    match = found[-1]
    if cup.is_knockout(cup.stage) and match.stage < cup.stage:
        raise Refused(
            _("The bracket has gone on from stage {stage}, so its results stand.", stage=match.stage)
        )
    if len(match.sides) < 2 and cup.format != Format.MARATHON:
        raise Refused(_("That was a bye, which has no result to correct."))
    return match


def _corrected(cup: Cup, match: Match, player: int, outcome: Outcome | None, score: int | None) -> Match:
    if outcome is None and score is None:
        raise Refused(_("Give a result, a score, or both."))
    if outcome and cup.format == Format.MARATHON:
        raise Refused(_("A marathon has only scores. Give a score, and leave out the result."))
    if outcome == Outcome.DRAW and cup.is_knockout(match.stage):
        raise Refused(_("A knockout has no draws."))
    if score is not None:
        sides = (
            replace(s, score=score, outcome=Outcome.SCORED) if s.player == player else s for s in match.sides
        )
        match = replace(match, sides=tuple(sides))
        match = match if cup.format == Format.MARATHON else outcomes.judged(cup, match)
    if outcome:
        sides = (
            replace(s, outcome=outcome if s.player == player else _OPPOSITE[outcome]) for s in match.sides
        )
        match = replace(match, sides=tuple(sides))
    return replace(match, corrected=True)
